/*
 * void cpq_mlkem_dot(struct poly *row, const struct poly *vector, size_t rank)
 *
 * dot.c on the Cortex-M4, with the same bounds and results. A word is one factor a0 + a1 X. Each
 * turn of the loop takes two words, whose moduli are X^2 - gamma and X^2 + gamma.
 */
#include "modular.h"

    .syntax unified
    .thumb

#define POLY_BYTES 512

row       .req r0   /* both point into polynomial 1, from where LDRD just reaches the others */
vector    .req r1
gammas    .req r2
q         .req r3   /* its top half counts the turns */
constant0 .req r4
linear0   .req r5
square0   .req r6
constant1 .req r7
linear1   .req r8
square1   .req r9
left0     .req r10
left1     .req r11
right0    .req r12
right1    .req lr

/* Once the sums are made, the factors' registers are free. */
times_f   .req r10
rounding  .req r11
gamma     .req r12  /* one in each half */

.macro first_products
    ldrd    left0, left1, [row], #8
    ldrd    right0, right1, [vector], #8
    .irp i, 0, 1
    smulbb  constant\i, left\i, right\i
    smuadx  linear\i, left\i, right\i
    smultt  square\i, left\i, right\i
    .endr
.endm

.macro add_products index
    ldrd    left0, left1, [row, #POLY_BYTES * (\index - 1) - 8]
    ldrd    right0, right1, [vector, #POLY_BYTES * (\index - 1) - 8]
    .irp i, 0, 1
    smlabb  constant\i, left\i, right\i, constant\i
    smladx  linear\i, left\i, right\i, linear\i
    smlatt  square\i, left\i, right\i, square\i
    .endr
.endm

/* Leaves the finished word in `constant`. `fold` picks the half of `gamma`. */
.macro reduce constant, linear, square, fold
    mul     \square, \square, times_f
    smlatb  \square, \square, q, rounding
    \fold   \constant, \square, gamma, \constant
    mul     \constant, \constant, times_f
    smlatb  \constant, \constant, q, rounding
    mul     \linear, \linear, times_f
    smlatb  \linear, \linear, q, rounding
    pkhtb   \constant, \linear, \constant, asr #16
.endm

.macro dot_loop rank
1:  first_products
    .irp index, 0, 2, 3
    .if \index < \rank
    add_products \index
    .endif
    .endr
    ldrd    times_f, rounding, .Lconstants
    ldr     gamma, [gammas], #4
    reduce  constant0, linear0, square0, smlatb
    reduce  constant1, linear1, square1, smlatt
    strd    constant0, constant1, [row, #-POLY_BYTES - 8]
    subs    q, #1 << 16
    bpl     1b
    pop     {r4-r11, pc}
.endm

    .section .text.cpq_mlkem_dot, "ax", %progbits
    .global cpq_mlkem_dot
    .type cpq_mlkem_dot, %function
cpq_mlkem_dot:
    push    {r4-r11, lr}
    cmp     r2, #3
    add     row, #POLY_BYTES
    add     vector, #POLY_BYTES
    ldr     gammas, =cpq_mlkem_gammas
    ldr     q, =63 << 16 | MLKEM_Q
    beq     .Lrank3
    bhi     .Lrank4
    dot_loop 2
.Lrank3:
    dot_loop 3
.Lrank4:
    dot_loop 4

    .balign 4
.Lconstants:
    .word   MLKEM_TIMES_F, MLKEM_ROUNDING
    .ltorg
    .size cpq_mlkem_dot, . - cpq_mlkem_dot
