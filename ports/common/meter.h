/* Measures the time and the stack that code takes. The host measures neither. */
#ifndef PORT_METER_H
#define PORT_METER_H

#include <stdint.h>

#define METER_ARGUMENTS 10

struct meter_reading {
    uint64_t value;
    /* A 25 MHz counter that wraps, and a 100 Hz one that tells how often it did. */
    uint64_t ticks;
    uint64_t centiseconds;
    uint64_t stack_bytes;
};

typedef uintptr_t meter_function(uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t, uintptr_t,
                                 uintptr_t, uintptr_t, uintptr_t, uintptr_t);

void meter_call(struct meter_reading *reading, meter_function *function,
                const uintptr_t arguments[METER_ARGUMENTS]);

/* The most stack used since the last call, in bytes. */
uint32_t meter_take_stack_peak(void);

#endif
