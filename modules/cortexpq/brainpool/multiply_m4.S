/* Montgomery multiplication with UMAAL, in the rounds that multiply_portable.c explains. */
#include "thumb2.inc"

operand .req r0
a_words .req r1
b_words .req r2
factor  .req r3
carry   .req r12

/* Adds factor * a to the listed words, and leaves the ninth in `carry`. */
.macro add_row_of_a words:vararg
    mov     carry, #0
    .set    offset, 0
.irp word, \words
    ldr     operand, [a_words, #offset]
    umaal   \word, carry, operand, factor
    .set    offset, offset + 4
.endr
.endm

/* The same with p. */
.macro add_row_of_p words:vararg
    mov     carry, #0
    .set    offset, 0
.irp word, \words
    ldr     operand, prime + offset
    umaal   \word, carry, operand, factor
    .set    offset, offset + 4
.endr
.endm

/*
 * The words are listed lowest first. The lowest is cleared and becomes the highest, so nothing
 * moves. The first row cannot overflow `top`: 2p + 2^32 p is below 2^288.
 */
.macro round lowest, others:vararg
    ldr     factor, [b_words], #4
    add_row_of_a \lowest, \others
    add     top, carry
    ldr     factor, montgomery_factor
    mul     factor, \lowest, factor
    add_row_of_p \lowest, \others
    adds    carry, top
    adc     top, \lowest, #0
    mov     \lowest, carry
.endm

function cpq_bp256_multiply
    push    {result, r4-r11, lr}
.irp word, r4, r5, r6, r7, r8, r9, r10, r11, top
    mov     \word, #0
.endr
    round   r4, r5, r6, r7, r8, r9, r10, r11
    round   r5, r6, r7, r8, r9, r10, r11, r4
    round   r6, r7, r8, r9, r10, r11, r4, r5
    round   r7, r8, r9, r10, r11, r4, r5, r6
    round   r8, r9, r10, r11, r4, r5, r6, r7
    round   r9, r10, r11, r4, r5, r6, r7, r8
    round   r10, r11, r4, r5, r6, r7, r8, r9
    round   r11, r4, r5, r6, r7, r8, r9, r10
    pop     {result}
    b       cpq_bp256_reduce_and_return

    .balign 4
prime:
    .word   BP256_PRIME_WORDS
montgomery_factor:
    .word   BP256_MONTGOMERY_FACTOR
end_function cpq_bp256_multiply
