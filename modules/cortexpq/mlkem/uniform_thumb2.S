/*
 * int16_t *cpq_mlkem_accept_groups(int16_t *out, const uint8_t *in, const uint8_t *in_end)
 *
 * Rejection sampling on one or more groups of 12 public bytes, which hold eight candidates each.
 * `out` must have room for them all. Returns its new end. Out: -q <= x < q.
 */
#include "modular.h"

    .syntax unified
    .thumb

out       .req r0
in        .req r1
in_end    .req r2
candidate .req r3
word      .req r12
q         .req lr

.macro keep_if_below_q
    it      lo
    strhlo  candidate, [out], #2
.endm

.macro try_field shift
    ubfx    candidate, word, #\shift, #12
    cmp     candidate, q
    keep_if_below_q
.endm

/* One instruction extracts and compares the top field, and leaves the same residue less q. */
.macro try_top_field
    rsbs    candidate, q, word, lsr #20
    keep_if_below_q
.endm

    .section .text.cpq_mlkem_accept_groups, "ax", %progbits
    .global cpq_mlkem_accept_groups
    .type cpq_mlkem_accept_groups, %function
cpq_mlkem_accept_groups:
    push    {lr}
    movw    q, #MLKEM_Q
1:  ldr     word, [in], #12
    try_field 0
    try_field 12
    .irp offset, 2, 5, 8
    ldr     word, [in, #\offset - 12]
    try_field 8
    try_top_field
    .endr
    cmp     in, in_end
    bne     1b
    pop     {pc}
    .size cpq_mlkem_accept_groups, . - cpq_mlkem_accept_groups
