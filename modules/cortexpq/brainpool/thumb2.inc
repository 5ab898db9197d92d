/* Shared by the assembly files. A number in the making lies in r4 to r11, lowest word first. */
#include "prime.h"

    .syntax unified
    .thumb

result  .req r0
top     .req lr

.macro function name
    .section .text.\name, "ax", %progbits
    .balign 4
    .global \name
    .type \name, %function
\name:
.endm

.macro end_function name
    .ltorg
    .size \name, . - \name
.endm
