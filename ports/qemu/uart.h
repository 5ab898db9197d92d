/* The first serial port of each machine. */
#ifndef PORT_QEMU_UART_H
#define PORT_QEMU_UART_H

#include <stdbool.h>
#include <stdint.h>

/* Gives the number of the interrupt that a received byte raises. */
unsigned uart_start(void);
void uart_put(uint8_t byte);
/* False if no byte waits. The interrupt is then low until one comes. */
bool uart_get(uint8_t *byte);

#endif
