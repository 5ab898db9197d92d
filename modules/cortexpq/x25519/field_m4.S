/*
 * Multiplication modulo 2^255 - 19 on the Cortex-M4. field.h has the bounds.
 *
 * UMAAL lo, hi, x, y sets hi:lo to x y + lo + hi, which cannot overflow. A product is built from
 * blocks of four words by four; t0 to t15 are its words, least significant first.
 */
#include "thumb2.inc"

/*
 * x * y, column by column. Each of the first four columns opens with a UMULL, so that no register
 * needs clearing. The low half goes through `low` to the stack at `offset`, and the high half stays
 * in h0 to h3. h3 may be y0.
 */
.macro block x0, x1, x2, x3, y0, y1, y2, y3, low, h0, h1, h2, h3, offset
    umull   \low, \h0, \x0, \y0
    str     \low, [sp, #\offset]

    umull   \low, \h1, \x1, \y0
    umaal   \low, \h0, \x0, \y1
    str     \low, [sp, #\offset + 4]

    umull   \low, \h2, \x2, \y0
    umaal   \low, \h1, \x1, \y1
    umaal   \low, \h0, \x0, \y2
    str     \low, [sp, #\offset + 8]

    umull   \low, \h3, \x3, \y0
    umaal   \low, \h2, \x2, \y1
    umaal   \low, \h1, \x1, \y2
    umaal   \low, \h0, \x0, \y3
    str     \low, [sp, #\offset + 12]

    umaal   \h0, \h1, \x3, \y1
    umaal   \h0, \h2, \x2, \y2
    umaal   \h0, \h3, \x1, \y3

    umaal   \h1, \h2, \x3, \y2
    umaal   \h1, \h3, \x2, \y3

    umaal   \h2, \h3, \x3, \y3
.endm

/* The five words w0 to w3 and `carry` become x * y + w + carry. */
.macro row x0, x1, x2, x3, y, w0, w1, w2, w3, carry
    umaal   \w0, \carry, \x0, \y
    umaal   \w1, \carry, \x1, \y
    umaal   \w2, \carry, \x2, \y
    umaal   \w3, \carry, \x3, \y
.endm

/*
 * Starts a + b * factor at the top word, so that one pass of carries is enough. `carry`:`a7` gains
 * b7 * factor. Its bits from 255 up, times 19, become the carry into word 0, and the other 31 are
 * left in b7, shifted up by one.
 */
.macro fold_top a7, b7, factor, carry
    umlal   \a7, \carry, \b7, \factor
    adds    \b7, \a7, \a7
    adc     \carry, \carry, \carry
    add     \a7, \carry, \carry, lsl #1
    add     \carry, \a7, \carry, lsl #4
.endm

/*
 * Stores low + 38 high + 2^256 carry and returns. The stack holds t0 to t7, the output's address and
 * the return address. h0 to h7 hold t8 to t15. The result passes through o0 to o7, which must rise
 * in number; o0 to o3 are free registers, and o4 to o7 are h0 to h3 in any order.
 */
.macro reduce_and_return h0, h1, h2, h3, h4, h5, h6, h7, o0, o1, o2, o3, o4, o5, o6, o7, k38, carry
    ldr     \o0, [sp, #28]
    mov     \k38, #38
    fold_top \o0, \h7, \k38, \carry
    pop     {\o0, \o1, \o2, \o3}
    row     \h0, \h1, \h2, \h3, \k38, \o0, \o1, \o2, \o3, \carry
    pop     {\o4, \o5, \o6, \o7}
    umaal   \o4, \carry, \h4, \k38
    umaal   \o5, \carry, \h5, \k38
    umaal   \o6, \carry, \h6, \k38
    add     \o7, \carry, \h7, lsr #1
    pop     {r0, lr}
    stm     r0, {\o0, \o1, \o2, \o3, \o4, \o5, \o6, \o7}
    bx      lr
.endm

/* Half of a stays in registers while b streams past, once for each half. */
#define A_HALF r3, r4, r5, r6
#define B_HALF r10, r11, r12, lr

function cpq_f25519_multiply_core
    push    {r0, lr}
    sub     sp, #32
    ldm     r1!, {A_HALF}

    /* a.low * b.high waits on the stack: four words in the place of t4 to t7, and four on top. */
    ldrd    r10, r11, [r2, #16]
    ldrd    r12, lr, [r2, #24]
    block   A_HALF, B_HALF, r0, r7, r8, r9, r10, 16
    push    {r7-r10}

    /* a.low * b.low gives t0 to t3, and a window of four words in r7 to r10. */
    ldm     r2, {B_HALF}
    block   A_HALF, B_HALF, r0, r7, r8, r9, r10, 16

    /* a.high * b slides the window up. The waiting words come in as the rows' first carries. */
    ldm     r1, {A_HALF}
    ldrd    r0, r1, [r2]
    ldrd    r11, r12, [sp, #32]
    row     A_HALF, r0, r7, r8, r9, r10, r11
    row     A_HALF, r1, r8, r9, r10, r11, r12
    strd    r7, r8, [sp, #32]                   /* t4, t5 */

    ldrd    r0, r1, [r2, #8]
    ldrd    r7, r8, [sp, #40]
    row     A_HALF, r0, r9, r10, r11, r12, r7
    row     A_HALF, r1, r10, r11, r12, r7, r8
    strd    r9, r10, [sp, #40]                  /* t6, t7 */

    ldrd    r0, r1, [r2, #16]
    pop     {r9, r10}
    row     A_HALF, r0, r11, r12, r7, r8, r9
    row     A_HALF, r1, r12, r7, r8, r9, r10

    ldrd    r0, r1, [r2, #24]
    pop     {r2, lr}
    row     A_HALF, r0, r7, r8, r9, r10, r2
    row     A_HALF, r1, r8, r9, r10, r2, lr

    movs    r1, #0
    reduce_and_return r11, r12, r7, r8, r9, r10, r2, lr, A_HALF, r7, r8, r11, r12, r0, r1
end_function cpq_f25519_multiply_core

/* low^2 + 2 low high 2^128 + high^2 2^256: three blocks, and the doubling is nearly free. */
#define LOW    r0, r1, r2, r3
#define HIGH   r4, r5, r6, r7
#define WINDOW r8, r9, r10, r11

function cpq_f25519_square_core
    push    {r0, lr}
    sub     sp, #32
    ldm     r1, {LOW, HIGH}

    /* low * high waits on the stack, as in a multiplication. */
    block   LOW, HIGH, r12, WINDOW, 16
    push    {WINDOW}

    /* low^2 gives t0 to t3. Its upper half, plus the first waiting words twice, is t4 to t7. */
    block   LOW, LOW, r12, WINDOW, 16
    ldrd    r0, r1, [sp, #32]
    ldrd    r2, r3, [sp, #40]
    mov     r12, #2
    mov     lr, #0
    row     LOW, r12, WINDOW, lr                /* lr, at most 2, goes to the reduction. */
    strd    r8, r9, [sp, #32]
    strd    r10, r11, [sp, #40]

    /* high^2 takes the other waiting words twice: as its window and as its carries. */
    ldm     sp, {WINDOW}
    pop     {r0-r3}
    row     HIGH, r4, r8, r9, r10, r11, r0
    row     HIGH, r5, r9, r10, r11, r0, r1
    row     HIGH, r6, r10, r11, r0, r1, r2
    row     HIGH, r7, r11, r0, r1, r2, r3

    reduce_and_return WINDOW, r0, r1, r2, r3, HIGH, WINDOW, r12, lr
end_function cpq_f25519_square_core

/* The sum grows in r4 to r11. r3 is the factor and r1 the carry. */
function cpq_f25519_add_scaled
    push    {r4-r11, lr}
    ldm     r1, {r4-r11}
    ldr     lr, [r2, #28]
    movs    r1, #0
    fold_top r11, lr, r3, r1
    ldm     r2!, {r11, r12}
    umaal   r4, r1, r11, r3
    umaal   r5, r1, r12, r3
    ldm     r2!, {r11, r12}
    umaal   r6, r1, r11, r3
    umaal   r7, r1, r12, r3
    ldm     r2, {r2, r11, r12}
    umaal   r8, r1, r2, r3
    umaal   r9, r1, r11, r3
    umaal   r10, r1, r12, r3
    add     r11, r1, lr, lsr #1
    stm     r0, {r4-r11}
    pop     {r4-r11, pc}
end_function cpq_f25519_add_scaled
