/*
 * Multiplication modulo 2^255 - 19 on the Cortex-M3, whose long multiplies are not constant-time.
 * field.h has the bounds.
 *
 * Write a = E + 2^16 O, where E has the low half of each word and O the high half, and b likewise.
 * E or O times a 16-bit digit is eight products that do not overlap, so one chain of ADCS adds them,
 * and MUL leaves the flags alone: two instructions for each product. Then
 *
 *     a b = (E E' + 2^32 O O') + 2^16 (E O' + O E') = straight + 2^16 crossed.
 */
#include "thumb2.inc"

#define WINDOW r4, r5, r6, r7, r8, r9, r10, r11

cursor      .req r1     /* Walks LOW. The current word of b is 32 bytes further on. */
end         .req r2
digit       .req r3
overflow    .req r12    /* The window's ninth word, between an even row and an odd one. */

/* The stack frame: eight words each, then the output's address and the return address. */
.set ODD, 0
.set EVEN, 32
.set HIGH, 64           /* The upper half of 2^16 crossed. */
.set LOW, 96            /* Words that have left the window. */
.set B, 128
.set FRAME, 160

/* Takes b in the window, and a's address in r1. */
.macro open_frame
    push    {r0, lr}
    push    {WINDOW}
    sub     sp, #B - HIGH
    ldm     r1, {WINDOW}
    push_low_halves r8, r9, r10, r11
    push_low_halves r4, r5, r6, r7
.irp word, WINDOW
    lsrs    \word, #16
.endr
    push    {WINDOW}
    add     cursor, sp, #LOW
    add     end, sp, #B
.irp word, WINDOW, overflow
    movs    \word, #0
.endr
.endm

.macro push_low_halves w0, w1, w2, w3
    uxth    r0, \w0
    uxth    r1, \w1
    uxth    r2, \w2
    uxth    r3, \w3
    push    {r0-r3}
.endm

/* out = in + `digit` times two words of the frame. `first` is ADDS or ADCS. */
.macro two_products first, out0, out1, in0, in1, offset
    ldrd    r0, lr, [sp, #\offset]
    mul     r0, r0, digit
    mul     lr, lr, digit
    \first  \out0, \in0, r0
    adcs    \out1, \in1, lr
.endm

/* window += E * the digit at `at` */
.macro even_row at
    ldrh    digit, [cursor, #\at]
    two_products adds, r4, r5, r4, r5, EVEN
    two_products adcs, r6, r7, r6, r7, EVEN + 8
    two_products adcs, r8, r9, r8, r9, EVEN + 16
    two_products adcs, r10, r11, r10, r11, EVEN + 24
    mov     overflow, #0
    adc     overflow, overflow, #0
.endm

/*
 * window = (window without its lowest word) + O * the digit at `at`. The lowest word is stored and
 * the cursor moves on. The top word is at most (2^16 - 1)^2 + 2, so nothing overflows.
 */
.macro odd_row at
    ldrh    digit, [cursor, #\at]
    stm     cursor!, {r4}
    two_products adds, r4, r5, r5, r6, ODD
    two_products adcs, r6, r7, r7, r8, ODD + 8
    two_products adcs, r8, r9, r9, r10, ODD + 16
    two_products adcs, r10, r11, r11, overflow, ODD + 24
.endm

/* Shifts a list of words left, most significant first. The last one only gives its top bits. */
.macro shift_words bits, word, lower, rest:vararg
    lsls    \word, #\bits
    orr     \word, \word, \lower, lsr #32 - \bits
.ifnb \rest
    shift_words \bits, \lower, \rest
.endif
.endm

/*
 * LOW holds a zero and words 0 to 6 of the crossed sum, and the window and `overflow` hold the
 * rest. Shifts it, and leaves its upper half in HIGH and its lower half in the window.
 */
.macro shift_crossed bits
    shift_words \bits, overflow, r11, r10, r9, r8, r7, r6, r5, r4
    add     cursor, sp, #HIGH
    stm     cursor!, {r5-r11, overflow}
    mov     r11, r4
    ldm     cursor, {r3-r10}
    shift_words \bits, r11, r10, r9, r8, r7, r6, r5, r4, r3
.endm

function cpq_f25519_multiply_core
    ldm     r2, {WINDOW}
    open_frame
1:  odd_row 32
    even_row 32 - 4 + 2
    cmp     cursor, end
    bne     1b
    shift_crossed 16
    b       add_straight_and_reduce
end_function cpq_f25519_multiply_core

/* Here the crossed sum is 2 O E, which takes half the rows. */
function cpq_f25519_square_core
    ldm     r1, {WINDOW}
    open_frame
1:  odd_row 32
    cmp     cursor, end
    bne     1b
    shift_crossed 17
    b       add_straight_and_reduce
end_function cpq_f25519_square_core

k38     .req r0
carry   .req r1         /* In its upper half. */

/* word = 38 * word + the word of LOW at `offset` + carry, one half at a time. */
.macro fold_word word, offset
    ldrh    r2, [sp, #LOW + \offset]
.if \offset < 28
    ldrh    r3, [sp, #LOW + \offset + 2]
    lsr     r12, \word, #16
    mla     r3, r12, k38, r3
.else
    ubfx    r3, lr, #0, #15
.endif
    uxth    \word, \word
    mla     \word, \word, k38, r2
    add     \word, \word, carry, lsr #16
    add     carry, r3, \word, lsr #16
    bfi     \word, carry, #16, #16
.endm

    .section .text.cpq_f25519_add_straight_and_reduce, "ax", %progbits
    .balign 4
    .type add_straight_and_reduce, %function
add_straight_and_reduce:
1:  even_row 32
    odd_row 32 + 2
    cmp     cursor, end
    bne     1b

    add     r12, sp, #HIGH
    ldm     r12!, {r0-r3}
    adds    r4, r0
    adcs    r5, r1
    adcs    r6, r2
    adcs    r7, r3
    ldm     r12, {r0-r3}
    adcs    r8, r0
    adcs    r9, r1
    adcs    r10, r2
    adcs    r11, r3

    /* 2^256 = 38 and 2^255 = 19. The top digit is folded first, in lr, so one pass is enough. */
    movs    k38, #38
    ldrh    r3, [sp, #LOW + 30]
    lsr     r12, r11, #16
    mla     lr, r12, k38, r3
    lsr     carry, lr, #15
    muls    carry, k38
    lsls    carry, #15
.set offset, 0
.irp word, WINDOW
    fold_word \word, offset
.set offset, offset + 4
.endr

    add     sp, #FRAME
    pop     {r0, lr}
    stm     r0, {WINDOW}
    bx      lr
end_function add_straight_and_reduce
