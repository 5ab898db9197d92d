/*
 * The NTT and its inverse on the Cortex-M4. poly.h states the bounds and modular.h the reduction.
 *
 * A register holds two neighbouring coefficients, which always meet the same twiddle. One pass does
 * layers 1 to 3 on words 64 bytes apart; the other does layers 4 to 7 on blocks of 16 words.
 */
#include "modular.h"

    .syntax unified
    .thumb

#define ROW_BYTES 32 /* of cpq_mlkem_twiddles */

poly     .req r0
twiddles .req r1
x0       .req r2
x1       .req r3
x2       .req r4
x3       .req r5
x4       .req r6
x5       .req r7
x6       .req r8
x7       .req r9
twiddle  .req r10
q        .req r11
rounding .req r12
scratch  .req lr

/* out = both halves of `in` times the twiddle, within 1664. Destroys `in` and `spare`. */
.macro multiply out, in, spare
    smulwb  \spare, twiddle, \in
    smulwt  \in, twiddle, \in
    smlabb  \spare, \spare, q, rounding
    smlabb  \in, \in, q, rounding
    pkhtb   \out, \in, \spare, asr #16
.endm

/* Both outputs grow by at most 1664 over `low`. */
.macro butterfly low, high
    multiply scratch, \high, scratch
    ssub16  \high, \low, scratch
    sadd16  \low, \low, scratch
.endm

/* `low` at most doubles, and `high` is reduced. */
.macro inverse_butterfly low, high
    ssub16  scratch, \high, \low
    sadd16  \low, \low, \high
    multiply \high, scratch, \high
.endm

.macro load_twiddle index
    ldr     twiddle, [twiddles, #4 * \index]
.endm

/* One layer of butterflies on x0 to x7, with the loaded twiddle or those at the given indices. */
.macro four_apart step
    \step   x0, x4
    \step   x1, x5
    \step   x2, x6
    \step   x3, x7
.endm

.macro two_apart step, first, second
    load_twiddle \first
    \step   x0, x2
    \step   x1, x3
    load_twiddle \second
    \step   x4, x6
    \step   x5, x7
.endm

.macro one_apart step, first, second, third, fourth
    load_twiddle \first
    \step   x0, x1
    load_twiddle \second
    \step   x2, x3
    load_twiddle \third
    \step   x4, x5
    load_twiddle \fourth
    \step   x6, x7
.endm

.macro three_layers
    load_twiddle 1
    four_apart butterfly
    two_apart butterfly, 2, 3
    one_apart butterfly, 4, 5, 6, 7
.endm

.macro two_inverse_layers
    one_apart inverse_butterfly, 7, 6, 5, 4
    two_apart inverse_butterfly, 3, 2
.endm

/* Loads or stores x1 to x7 at a stride of 64 bytes. */
.macro strided transfer
    .irp i, 1, 2, 3, 4, 5, 6, 7
    \transfer x\i, [poly, #64 * \i]
    .endr
.endm

/* No register is free for a counter, so loops compare `poly` with an end kept on the stack. */
.macro set_end bytes
    add     scratch, poly, #\bytes
    str     scratch, [sp]
.endm

.macro until_end label
    ldr     scratch, [sp]
    cmp     poly, scratch
    bne     \label
.endm

.macro enter name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
\name:
    push    {r3-r11, lr}    /* r3's slot holds the end */
    movw    q, #MLKEM_Q
    movw    rounding, #MLKEM_ROUNDING
.endm

.macro leave name
    pop     {r3-r11, pc}
    .ltorg
    .size \name, . - \name
.endm

/* void cpq_mlkem_ntt(struct poly *poly) */
enter cpq_mlkem_ntt
    ldr     twiddles, =cpq_mlkem_twiddles
    set_end 64
.Llayers_1_to_3:
    ldr     x0, [poly]
    strided ldr
    three_layers
    strided str
    str     x0, [poly], #4
    until_end .Llayers_1_to_3

    subs    poly, #64
    set_end 512
.Llayer_4:
    /* The block's low half stays in registers, and its high half waits in memory. */
    adds    twiddles, #ROW_BYTES
    load_twiddle 0
    add     scratch, poly, #32
    ldm     scratch, {x0-x7}
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    multiply x\i, x\i, scratch
    .endr
    .irp i, 0, 1, 2, 3, 4, 5, 6, 7
    ldr     twiddle, [poly, #4 * \i]
    ssub16  scratch, twiddle, x\i
    sadd16  x\i, twiddle, x\i
    str     scratch, [poly, #32 + 4 * \i]
    .endr
.Llayers_5_to_7:
    three_layers
    stm     poly!, {x0-x7}
    /* The table is aligned to two rows, and a low half has an odd row. */
    tst     twiddles, #ROW_BYTES
    beq     .Lblock_done
    adds    twiddles, #ROW_BYTES
    ldm     poly, {x0-x7}
    b       .Llayers_5_to_7
.Lblock_done:
    until_end .Llayer_4
leave cpq_mlkem_ntt

/* void cpq_mlkem_inverse_ntt(struct poly *poly). Bounds here are in units of 1664; 19 fit. */
enter cpq_mlkem_inverse_ntt
    ldr     twiddles, =cpq_mlkem_twiddles + 16 * ROW_BYTES
    set_end 512
.Linverse_layers_7_to_5:
    ldm     poly, {x0-x7}
    two_inverse_layers
    load_twiddle 1
    four_apart inverse_butterfly    /* x0 to x7 are within 8, 4, 2, 2, 1, 1, 1, 1 */
    tst     twiddles, #ROW_BYTES    /* here a high half has an odd row */
    bne     .Linverse_layer_4
    stm     poly!, {x0-x7}
    subs    twiddles, #ROW_BYTES
    b       .Linverse_layers_7_to_5

.Linverse_layer_4:
    /* The high half is in registers. Sums go back to the low half, and the largest are reduced. */
    .irp i, 4, 5, 6, 7
    ldr     twiddle, [poly, #4 * \i - 32]
    sadd16  scratch, x\i, twiddle
    ssub16  x\i, x\i, twiddle
    str     scratch, [poly, #4 * \i - 32]
    .endr
    load_twiddle 0
    .irp i, 4, 5, 6, 7
    multiply x\i, x\i, scratch
    .endr
    strd    x4, x5, [poly, #16]
    strd    x6, x7, [poly, #24]
    ldrd    x4, x5, [poly, #-32]
    ldrd    x6, x7, [poly, #-24]
    inverse_butterfly x4, x0        /* within 16 */
    inverse_butterfly x5, x1        /* 8 */
    inverse_butterfly x6, x2        /* 4 */
    inverse_butterfly x7, x3        /* 4 */
    stm     poly, {x0-x3}
    ldr     twiddle, =MLKEM_TIMES_ONE
    .irp i, 4, 5, 6, 7
    multiply x\i, x\i, scratch
    .endr
    strd    x4, x5, [poly, #-32]
    strd    x6, x7, [poly, #-24]
    adds    poly, #32
    subs    twiddles, #ROW_BYTES
    until_end .Linverse_layers_7_to_5

    /* All are now within 2, so the last three layers reach 16. */
    sub     poly, #512
    set_end 64
.Linverse_layers_3_to_1:
    ldr     x0, [poly]
    strided ldr
    two_inverse_layers
    ldr     twiddle, =MLKEM_LAST_DIFFERENCE
    four_apart inverse_butterfly
    ldr     twiddle, =MLKEM_LAST_SUM
    .irp i, 0, 1, 2, 3
    multiply x\i, x\i, scratch
    .endr
    strided str
    str     x0, [poly], #4
    until_end .Linverse_layers_3_to_1
leave cpq_mlkem_inverse_ntt
