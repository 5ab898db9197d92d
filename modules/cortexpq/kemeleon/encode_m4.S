/*
 * void cpq_kemeleon_append_digits(uint16_t number[208], const uint8_t packed[384])
 *
 * number = number * q^256 + sum(a[i] * q^i), by Horner's rule in base q^8, which fits three words.
 * In: number < 2^133, word-aligned; 0 <= a[i] < q. The Cortex-M4's UMAAL takes constant time.
 */
    .syntax unified
    .thumb

#define Q         3329
#define Q_SQUARED (Q * Q)
/* q^8 */
#define BASE_WORD0 0xaa7c6801
#define BASE_WORD1 0xa19edb86
#define BASE_WORD2 0x30bd03eb

number  .req r0
packed  .req r1     /* the end of the coefficients that are still to come */
length  .req r2     /* in bytes, at least that of the number after this pass */
next    .req r3
end     .req r4
carry0  .req r5
carry1  .req r6
carry2  .req r7
carry3  .req r8
base0   .req r9
base1   .req r10
base2   .req r11
word0   .req r12
word1   .req lr

/* Before a pass, its registers serve to work out the digit. */
q         .req r3
q_squared .req r4

/* out = a[i] + q * a[i + 1], from the 24 bits at bit `shift` of the word at `offset`. */
.macro load_pair out, offset, shift
    ldr     \out, [packed, #\offset]
    ubfx    word1, \out, #\shift + 12, #12
    ubfx    \out, \out, #\shift, #12
    mla     \out, word1, q, \out
.endm

/* Stores the low word of word * base + (c0, c1, c2) and leaves the rest in (c1, c2, c3). */
.macro multiply_word word, c0, c1, c2, c3
    mov     \c3, #0
    umaal   \c0, \c3, \word, base0
    umaal   \c1, \c3, \word, base1
    umaal   \c2, \c3, \word, base2
    str     \c0, [next], #4
.endm

    .section .text.cpq_kemeleon_append_digits, "ax", %progbits
    .global cpq_kemeleon_append_digits
    .type cpq_kemeleon_append_digits, %function
cpq_kemeleon_append_digits:
    push    {r4-r11, lr}
    ldr     base0, =BASE_WORD0
    ldr     base1, =BASE_WORD1
    ldr     base2, =BASE_WORD2
    add     packed, #384
    movs    length, #20

.Lpass:
    /* The carries start as the digit: eight coefficients, by Horner's rule in base q^2. */
    subs    packed, #12
    movw    q, #Q
    ldr     q_squared, =Q_SQUARED
    load_pair word0, 8, 8
    load_pair carry3, 6, 0
    movs    carry2, #0
    umlal   carry3, carry2, word0, q_squared    /* (carry3, carry2) < q^4 */
    load_pair word0, 3, 0
    movs    carry1, #0
    umlal   word0, carry1, carry3, q_squared
    mov     carry3, #0
    umlal   carry1, carry3, carry2, q_squared   /* (word0, carry1, carry3) < q^6 */
    load_pair carry0, 0, 0
    mov     word1, #0
    umlal   carry0, word1, word0, q_squared
    movs    carry2, #0
    umlal   word1, carry2, carry1, q_squared
    mla     carry2, carry3, q_squared, carry2
    mov     carry1, word1                       /* (carry0, carry1, carry2) < q^8 */

    adds    length, #12
    mov     next, number
    add     end, number, length
.Lfour_words:
    ldrd    word0, word1, [next]
    multiply_word word0, carry0, carry1, carry2, carry3
    multiply_word word1, carry1, carry2, carry3, carry0
    ldrd    word0, word1, [next]
    multiply_word word0, carry2, carry3, carry0, carry1
    multiply_word word1, carry3, carry0, carry1, carry2
    cmp     next, end
    blo     .Lfour_words

    cmp     length, #20 + 384
    bne     .Lpass
    pop     {r4-r11, pc}
    .ltorg
    .size cpq_kemeleon_append_digits, . - cpq_kemeleon_append_digits
