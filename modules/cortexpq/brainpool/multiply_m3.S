/*
 * Montgomery multiplication in the rounds that multiply_portable.c explains, with the sum on the
 * stack. The M3's long multiplies end early for small values, so all products are of half words.
 */
#include "thumb2.inc"

prime       .req r0
a_words     .req r1
b_words     .req r2
factor_low  .req r3
factor_high .req r4
left        .req r5
right       .req r6
low         .req r7
high        .req r8
carry       .req r9
b_end       .req r10

#define SUM_BYTES 32

/*
 * Adds factor * the number at `words` to the sum, and leaves the ninth word in `carry`. With
 * `drops`, the sum moves down a word. Each step's product, carry and sum word fit 64 bits together.
 */
.macro add_row words, drops
    lsr     factor_high, factor_low, #16
    uxth    factor_low, factor_low
.irp offset, 0, 4, 8, 12, 16, 20, 24, 28
    ldrh    left, [\words, #\offset]
    ldrh    right, [\words, #\offset + 2]
    mul     low, left, factor_low
    mul     high, right, factor_high
    muls    left, factor_high, left
    muls    right, factor_low, right
    adds    low, low, left, lsl #16
    adc     high, high, left, lsr #16
    adds    low, low, right, lsl #16
    adc     high, high, right, lsr #16
.if \offset > 0
    adds    low, low, carry
    adc     high, high, #0
.endif
    ldr     left, [sp, #\offset]
    adds    low, low, left
    adc     carry, high, #0
.if \offset >= 4 * \drops
    str     low, [sp, #\offset - 4 * \drops]
.endif
.endr
.endm

function cpq_bp256_multiply
    push    {result, r4-r11, lr}
.irp word, r4, r5, r6, r7, top
    mov     \word, #0
.endr
    push    {r4-r7}
    push    {r4-r7}
    ldr     prime, =cpq_bp256_prime
    add     b_end, b_words, #SUM_BYTES
1:
    ldr     factor_low, [b_words], #4
    add_row a_words, drops=0
    add     top, carry              /* No overflow: 2p + 2^32 p is below 2^288. */
    ldr     left, [sp]
    ldr     factor_low, =BP256_MONTGOMERY_FACTOR
    muls    factor_low, left, factor_low
    add_row prime, drops=1
    adds    carry, top
    mov     top, #0
    adc     top, #0
    str     carry, [sp, #SUM_BYTES - 4]
    cmp     b_words, b_end
    bne     1b

    pop     {r4-r11}
    pop     {result}
    b       cpq_bp256_reduce_and_return
end_function cpq_bp256_multiply
