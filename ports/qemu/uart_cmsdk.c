/* UART0 of the MPS2. */
#include "uart.h"

#include "memory.h"

#define DATA            REGISTER(0x40004000)
#define STATE           REGISTER(0x40004004)
#define CONTROL         REGISTER(0x40004008)
#define INTERRUPT_CLEAR REGISTER(0x4000400C)
#define BAUD_DIVIDER    REGISTER(0x40004010)

#define TRANSMITTER_FULL        0x1U
#define RECEIVER_FULL           0x2U
#define BOTH_WAYS_AND_INTERRUPT 0xBU
#define SMALLEST_DIVIDER        16
#define INTERRUPT               0

unsigned uart_start(void)
{
    BAUD_DIVIDER = SMALLEST_DIVIDER;
    CONTROL = BOTH_WAYS_AND_INTERRUPT;
    /* QEMU looks for input again only after a read. */
    (void)DATA;
    return INTERRUPT;
}

void uart_put(uint8_t byte)
{
    while ((STATE & TRANSMITTER_FULL) != 0) {
    }
    DATA = byte;
}

bool uart_get(uint8_t *byte)
{
    INTERRUPT_CLEAR = RECEIVER_FULL;
    if ((STATE & RECEIVER_FULL) == 0) {
        return false;
    }
    *byte = (uint8_t)DATA;
    return true;
}
