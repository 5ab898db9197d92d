/* field.h's sums and differences for the Cortex-M3 and M4. */
#include "thumb2.inc"

source  .req r2
mask    .req lr

/* One instruction for each listed register, with the next word at `source`. */
.macro three_words first, next, masked, word0, word1, word2
.ifb \word2
    ldm     source, {r1, r3}
.else
    ldm     source!, {r1, r3, r12}
.endif
    one_word \first, \masked, \word0, r1
    one_word \next, \masked, \word1, r3
.ifnb \word2
    one_word \next, \masked, \word2, r12
.endif
.endm

.macro one_word operation, masked, word, operand
.if \masked
    and     \operand, mask
.endif
    \operation \word, \operand
.endm

/* Adds or subtracts the number at `source`, and leaves the last carry in the flags. */
.macro chain first, next, masked=0
    three_words \first, \next, \masked, r4, r5, r6
    three_words \next, \next, \masked, r7, r8, r9
    three_words \next, \next, \masked, r10, r11
.endm

/* Adds p back if the subtraction before went below zero, stores the number and returns. */
.macro finish
    ldr     source, =cpq_bp256_prime
    chain   adds, adcs, masked=1
    stm     result, {r4-r11}
    pop     {r4-r11, pc}
.endm

/*
 * A branch target, not a function: it ends one that has pushed r4 to r11 and lr. `top` is bit 256
 * of the number, which is below 2p.
 */
function cpq_bp256_reduce_and_return
    ldr     source, =cpq_bp256_prime
    chain   subs, sbcs
    sbc     mask, top, #0
    finish
end_function cpq_bp256_reduce_and_return

function cpq_bp256_reduce
    push    {r4-r11, lr}
    ldm     r1, {r4-r11}
    mov     top, r2
    b       cpq_bp256_reduce_and_return
end_function cpq_bp256_reduce

function cpq_bp256_add
    push    {r4-r11, lr}
    ldm     r1, {r4-r11}
    mov     top, #0
    chain   adds, adcs
    adc     top, #0
    b       cpq_bp256_reduce_and_return
end_function cpq_bp256_add

function cpq_bp256_subtract
    push    {r4-r11, lr}
    ldm     r1, {r4-r11}
    chain   subs, sbcs
    sbc     mask, mask, mask
    finish
end_function cpq_bp256_subtract
