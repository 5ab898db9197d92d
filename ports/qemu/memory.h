/* The addresses that image.ld defines, and access to device registers. */
#ifndef PORT_QEMU_MEMORY_H
#define PORT_QEMU_MEMORY_H

#include <stdint.h>

#define REGISTER(address) (*(volatile uint32_t *)(address))

extern uint32_t stack_bottom[], stack_top[];
extern uint8_t data_in_flash[], data_start[], data_end[], free_ram_start[];
extern void (*const constructors_start[])(void);
extern void (*const constructors_end[])(void);

#endif
