#include "meter.h"

#include "memory.h"

#define TIMER_CONTROL REGISTER(0x40000000)
#define TIMER_VALUE   REGISTER(0x40000004)
#define TIMER_RELOAD  REGISTER(0x40000008)
#define CENTISECONDS  REGISTER(0x40028014)

#define PAINT 0xC5A3E17BU

static inline __attribute__((always_inline)) uint32_t *stack_pointer(void)
{
    uint32_t *pointer;

    __asm__ volatile("mov %0, sp" : "=r"(pointer));
    return pointer;
}

static inline __attribute__((always_inline)) uint32_t *deepest_used(void)
{
    volatile uint32_t *word = stack_bottom;

    while (*word == PAINT && word < stack_pointer()) {
        word++;
    }
    return (uint32_t *)word;
}

static inline __attribute__((always_inline)) void paint_from(volatile uint32_t *word)
{
    while (word < stack_pointer()) {
        *word++ = PAINT;
    }
}

void meter_call(struct meter_reading *reading, meter_function *function,
                const uintptr_t arguments[METER_ARGUMENTS])
{
    const uintptr_t *in = arguments;

    paint_from(deepest_used());
#ifdef CONFIG_PORT_BOARD_STM32F405
    /* This machine has no timer that follows the instruction count. */
    reading->value = function(in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9]);
#else
    TIMER_RELOAD = UINT32_MAX;
    TIMER_CONTROL = 1;
    uint32_t coarse_start = CENTISECONDS;
    uint32_t start = TIMER_VALUE;

    reading->value = function(in[0], in[1], in[2], in[3], in[4], in[5], in[6], in[7], in[8], in[9]);
    reading->ticks = start - TIMER_VALUE;
    reading->centiseconds = CENTISECONDS - coarse_start;
#endif
    reading->stack_bytes = (uintptr_t)stack_pointer() - (uintptr_t)deepest_used();
}

uint32_t meter_take_stack_peak(void)
{
    uint32_t *deepest = deepest_used();

    paint_from(deepest);
    return (uintptr_t)stack_top - (uintptr_t)deepest;
}
