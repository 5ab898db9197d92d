/*
 * Centred binomial noise on the Cortex-M4, added to a polynomial two coefficients at a time.
 *
 * void cpq_mlkem_add_binomial2(struct poly *poly, const uint8_t random[128])
 * void cpq_mlkem_add_binomial3(struct poly *poly, const uint8_t random[192])
 */
    .syntax unified
    .thumb

poly    .req r0
random  .req r1
end     .req r2
sums    .req r3     /* fields of eta bits, each the count of its own bits */
x0      .req r4
x1      .req r5
x2      .req r6
x3      .req r7
counted .req r8     /* the lowest bit of each field */
low_field .req r9   /* the lowest field of each byte or half */
plus    .req r12
minus   .req lr

/* `plus` has the nibbles of coefficients 0, 2, 1 and 3 at the bottom of its bytes. */
.macro add_four first, second
    and     minus, low_field, plus, lsr #2
    and     plus, low_field, plus
    ssub8   plus, plus, minus
    sxtab16 \first, \first, plus
    sxtab16 \second, \second, plus, ror #8
.endm

    .section .text.cpq_mlkem_add_binomial2, "ax", %progbits
    .global cpq_mlkem_add_binomial2
    .type cpq_mlkem_add_binomial2, %function
cpq_mlkem_add_binomial2:
    push    {r4-r9, lr}
    mov     counted, #0x55555555
    mov     low_field, #0x03030303
    add     end, poly, #512
1:  ldr     sums, [random], #4
    ldm     poly, {x0-x3}
    and     minus, counted, sums, lsr #1
    subs    sums, minus
    pkhbt   plus, sums, sums, lsl #12
    add_four x0, x1
    lsrs    plus, sums, #4
    pkhtb   plus, plus, sums, asr #16
    add_four x2, x3
    stm     poly!, {x0-x3}
    cmp     poly, end
    bne     1b
    pop     {r4-r9, pc}
    .size cpq_mlkem_add_binomial2, . - cpq_mlkem_add_binomial2

/* Adds coefficients 0 and 1 of `from`, which are 6 bits apart. */
.macro add_two pair, from
    pkhbt   plus, \from, \from, lsl #10
    and     minus, low_field, plus, lsr #3
    and     plus, low_field, plus
    sadd16  \pair, \pair, plus
    ssub16  \pair, \pair, minus
.endm

/* Adds the four coefficients of the 24 bits at bit `shift` of the word at `offset`. */
.macro count_and_add_four first, second, offset, shift
    ldr     plus, [random, #\offset]
    and     sums, counted, plus, lsr #\shift
    and     minus, counted, plus, lsr #\shift + 1
    add     sums, minus
    and     minus, counted, plus, lsr #\shift + 2
    add     sums, minus
    add_two \first, sums
    lsrs    sums, #12
    add_two \second, sums
.endm

    .section .text.cpq_mlkem_add_binomial3, "ax", %progbits
    .global cpq_mlkem_add_binomial3
    .type cpq_mlkem_add_binomial3, %function
cpq_mlkem_add_binomial3:
    push    {r4-r9, lr}
    ldr     counted, =0x249249
    mov     low_field, #0x00070007
    add     end, random, #192
1:  ldm     poly, {x0-x3}
    count_and_add_four x0, x1, 0, 0
    count_and_add_four x2, x3, 2, 8
    stm     poly!, {x0-x3}
    adds    random, #6
    cmp     random, end
    bne     1b
    pop     {r4-r9, pc}
    .ltorg
    .size cpq_mlkem_add_binomial3, . - cpq_mlkem_add_binomial3
