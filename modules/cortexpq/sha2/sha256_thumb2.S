/*
 * SHA-256's compression function for the Cortex-M3 and later (FIPS 180-4, section 6.2.2).
 *
 * The whole schedule is written to the stack first, and the rounds then pop it. Apart, each of
 * the two loops keeps what it reuses in registers and moves the rest several words at a time.
 */
    .syntax unified
    .thumb

#define SCHEDULE_BYTES 256

/* The arguments, pushed above the schedule. */
#define CHAIN 0
#define INPUT 4
#define COUNT 8

/* While scheduling, r0-r7 hold the newest eight words. */
old0    .req r8 /* four words from about sixteen places back */
old1    .req r9
old2    .req r10
old3    .req r11
scratch .req r12
cursor  .req lr

/* During the rounds, r0-r7 hold the working variables. */
mix0      .req r8 /* these two take turns as b ^ c and as scratch */
mix1      .req r9
constant0 .req r10
constant1 .req r11
next_word .req r12

/* Loads eight big-endian words from `cursor`, which needs no alignment. */
.macro load_words first
    .set .Lindex, \first
    .irp word, r0, r1, r2, r3, r4, r5, r6, r7
        ldr \word, [cursor, #4 * .Lindex]
        .set .Lindex, .Lindex + 1
    .endr
    .irp word, r0, r1, r2, r3, r4, r5, r6, r7
        rev \word, \word
    .endr
    stm scratch!, {r0-r7}
.endm

.macro add_small_sigma sum, word, first, second, shift
    lsr scratch, \word, #\shift
    eor scratch, scratch, \word, ror #\first
    eor scratch, scratch, \word, ror #\second
    add \sum, scratch
.endm

/* W[t] replaces W[t - 8]. The arguments are named by how far back they lie. */
.macro schedule_word new, back2, back7, back15, back16
    add \new, \back7, \back16
    .ifc \back15, old0
        ldm cursor!, {old0, old1, old2, old3}
    .endif
    add_small_sigma \new, \back15, 7, 18, 3
    add_small_sigma \new, \back2, 17, 19, 10
.endm

/* The first of the three rotations is left to the addition. */
.macro add_big_sigma sum, word, spare, first, second, third
    eor \spare, \word, \word, ror #\second - \first
    eor \spare, \spare, \word, ror #\third - \first
    add \sum, \sum, \spare, ror #\first
.endm

/* Leaves the new e in d, the new a in h, and the next round's b ^ c in `spare`. */
.macro round a, b, c, d, e, f, g, h, word, constant, b_xor_c, spare
    add \h, \word
    add \h, \constant
    add_big_sigma \h, \e, \spare, 6, 11, 25
    eor \spare, \f, \g
    and \spare, \spare, \e
    eor \spare, \spare, \g /* Ch */
    add \h, \spare
    add \d, \h
    add_big_sigma \h, \a, \spare, 2, 13, 22
    eor \spare, \a, \b
    and \b_xor_c, \b_xor_c, \spare
    eor \b_xor_c, \b_xor_c, \b /* Maj */
    add \h, \b_xor_c
.endm

.macro two_rounds a, b, c, d, e, f, g, h
    pop {mix1, next_word}
    ldm cursor!, {constant0, constant1}
    round \a, \b, \c, \d, \e, \f, \g, \h, mix1, constant0, mix0, mix1
    round \h, \a, \b, \c, \d, \e, \f, \g, next_word, constant1, mix1, mix0
.endm

.macro add_to_chain first, second, third, fourth
    ldm cursor, {old0, old1, old2, old3}
    add \first, old0
    add \second, old1
    add \third, old2
    add \fourth, old3
    stm cursor!, {\first, \second, \third, \fourth}
.endm

/* void cpq_sha256_compress(void *chain_words, const uint8_t *in, size_t count) */
    .section .text.cpq_sha256_compress, "ax", %progbits
    .global cpq_sha256_compress
    .type cpq_sha256_compress, %function
    .balign 4
cpq_sha256_compress:
    push {r0-r2, r4-r11, lr}
    mov cursor, r1
.Lblock:
    sub sp, #SCHEDULE_BYTES
    mov scratch, sp
    load_words 0
    load_words 8

    ldr old3, [sp]
    add cursor, sp, #4
.Lschedule:
    schedule_word r0, r6, r1, old0, old3
    schedule_word r1, r7, r2, old1, old0
    schedule_word r2, r0, r3, old2, old1
    schedule_word r3, r1, r4, old3, old2
    schedule_word r4, r2, r5, old0, old3
    schedule_word r5, r3, r6, old1, old0
    schedule_word r6, r4, r7, old2, old1
    schedule_word r7, r5, r0, old3, old2
    add scratch, cursor, #4 * 7 /* `cursor` is at W[t - 7] for the first word made here */
    stm scratch, {r0-r7}
    add scratch, sp, #SCHEDULE_BYTES - 4 * 15
    cmp cursor, scratch
    bne .Lschedule

    ldr cursor, [sp, #SCHEDULE_BYTES + CHAIN]
    ldm cursor, {r0-r7}
    ldr cursor, =cpq_sha256_round_constants
    eor mix0, r1, r2
.Lrounds:
    two_rounds r0, r1, r2, r3, r4, r5, r6, r7
    two_rounds r6, r7, r0, r1, r2, r3, r4, r5
    two_rounds r4, r5, r6, r7, r0, r1, r2, r3
    two_rounds r2, r3, r4, r5, r6, r7, r0, r1
    ldr mix1, =cpq_sha256_round_constants + 4 * 64
    cmp cursor, mix1
    bne .Lrounds

    ldr cursor, [sp, #CHAIN]
    add_to_chain r0, r1, r2, r3
    add_to_chain r4, r5, r6, r7
    ldrd cursor, r0, [sp, #INPUT]
    add cursor, #64
    subs r0, #1
    strd cursor, r0, [sp, #INPUT]
    bne .Lblock

    /* Wipe the schedule. r0 is zero already. */
    .irp register, r1, r2, r3, r4, r5, r6, r7
        movs \register, #0
    .endr
    .rept SCHEDULE_BYTES / 32
        push {r0-r7}
    .endr
    add sp, #SCHEDULE_BYTES + 12
    pop {r4-r11, pc}
    .ltorg
    .size cpq_sha256_compress, . - cpq_sha256_compress
