/* UART0 of the LM3S6965, a PL011. */
#include "uart.h"

#include "memory.h"

#define DATA           REGISTER(0x4000C000)
#define FLAGS          REGISTER(0x4000C018)
#define LINE_CONTROL   REGISTER(0x4000C02C)
#define CONTROL        REGISTER(0x4000C030)
#define INTERRUPT_MASK REGISTER(0x4000C038)

#define RECEIVER_EMPTY       0x10U
#define TRANSMITTER_FULL     0x20U
#define EIGHT_BITS_WITH_FIFO 0x70U
#define ENABLE_BOTH_WAYS     0x301U
#define ON_DATA_OR_TIMEOUT   0x50U
#define INTERRUPT            5

unsigned uart_start(void)
{
    LINE_CONTROL = EIGHT_BITS_WITH_FIFO;
    INTERRUPT_MASK = ON_DATA_OR_TIMEOUT;
    CONTROL = ENABLE_BOTH_WAYS;
    return INTERRUPT;
}

void uart_put(uint8_t byte)
{
    while ((FLAGS & TRANSMITTER_FULL) != 0) {
    }
    DATA = byte;
}

bool uart_get(uint8_t *byte)
{
    if ((FLAGS & RECEIVER_EMPTY) != 0) {
        return false;
    }
    *byte = (uint8_t)DATA;
    return true;
}
