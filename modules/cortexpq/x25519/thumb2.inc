/*
 * Shared by the assembly files.
 *
 * A field operation's "core" takes field.h's arguments in r0 to r2, and may change every register
 * but r0. A ladder step calls many of them and saves the caller's registers only once.
 */
    .syntax unified
    .thumb

.macro function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .global \name
    .type \name, %function
\name:
.endm

.macro end_function name
    .size \name, . - \name
.endm
