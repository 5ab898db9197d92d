/* USART1 of the STM32F405. QEMU needs no clocks or pins. */
#include "uart.h"

#include "memory.h"

#define STATUS  REGISTER(0x40011000)
#define DATA    REGISTER(0x40011004)
#define CONTROL REGISTER(0x4001100C)

#define RECEIVER_FULL           0x20U
#define TRANSMITTER_EMPTY       0x80U
#define BOTH_WAYS_AND_INTERRUPT 0x202CU
#define INTERRUPT               37

unsigned uart_start(void)
{
    CONTROL = BOTH_WAYS_AND_INTERRUPT;
    return INTERRUPT;
}

void uart_put(uint8_t byte)
{
    while ((STATUS & TRANSMITTER_EMPTY) == 0) {
    }
    DATA = byte;
}

bool uart_get(uint8_t *byte)
{
    if ((STATUS & RECEIVER_FULL) == 0) {
        return false;
    }
    *byte = (uint8_t)DATA;
    return true;
}
