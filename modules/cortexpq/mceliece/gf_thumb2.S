/*
 * Bitsliced multiplication in GF(2^12) and GF(2^13), for the Cortex-M3 and later:
 *
 *     void multiply(struct gf_slice *out, const struct gf_slice *left, const struct gf_slice *right)
 *
 * Schoolbook multiplication of polynomials whose coefficients are planes. Six planes of `left`
 * stay in registers while `right` streams past them, and the five columns of the product that are
 * still growing stay in registers too. That uses all fourteen. Finished columns go to the stack,
 * and `out` is written last, so it may be an input.
 */
    .syntax unified
    .thumb

right   .req r0
factor  .req r1 /* the current plane of right */
left0   .req r2
left1   .req r3
left2   .req r4
left3   .req r5
left4   .req r6
left5   .req r7
sum0    .req r8
sum1    .req r9
sum2    .req r10
sum3    .req r11
sum4    .req r12
term    .req lr

/* The frame: 25 columns of the product, then the saved arguments and registers. */
    .equ COLUMNS_BYTES, 4 * 25
    .equ SAVED_OUT, COLUMNS_BYTES
    .equ SAVED_LEFT, COLUMNS_BYTES + 4

.macro enter name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
    .balign 4
\name:
    push {r0, r1, r4-r11, lr}
    sub sp, #COLUMNS_BYTES
    mov right, r2
    ldm r1, {left0-left5}
.endm

.macro leave name
    add sp, #COLUMNS_BYTES + 8
    pop {r4-r11, pc}
    .size \name, . - \name
.endm

/* sum += plane * factor, or sum = plane * factor if it is fresh. */
.macro accumulate sum, plane, fresh
    .if \fresh
    and \sum, \plane, factor
    .else
    and term, \plane, factor
    eor \sum, term
    .endif
.endm

/*
 * Adds left[base .. base + 5] * right[j ..] to the product, one plane of right at a time. s0 to s4
 * hold columns base + j and up. Each step finishes s0 and reuses it for the next column up.
 * Columns below `written` already have a value on the stack.
 */
.macro strip bits, base, written, j, s0, s1, s2, s3, s4
    accumulate \s1, left1, (\base+\j==0)
    accumulate \s2, left2, (\base+\j==0)
    accumulate \s3, left3, (\base+\j==0)
    accumulate \s4, left4, (\base+\j==0)
    accumulate \s0, left0, (\base+\j==0)
    str \s0, [sp, #4 * (\base + \j)]
    .if \base + \j + 5 < \written
    and term, left5, factor
    ldr \s0, [sp, #4 * (\base + \j + 5)]
    ldr factor, [right, #4 * (\j + 1)]
    eor \s0, term
    .else
    and \s0, left5, factor
    .if \j + 1 < \bits
    ldr factor, [right, #4 * (\j + 1)]
    .endif
    .endif
    .if \j + 1 < \bits
    strip \bits, \base, \written, (\j+1), \s1, \s2, \s3, \s4, \s0
    .else
    strd \s1, \s2, [sp, #4 * (\base + \bits)]
    strd \s3, \s4, [sp, #4 * (\base + \bits + 2)]
    str \s0, [sp, #4 * (\base + \bits + 4)]
    .endif
.endm

/* Columns 0 to bits + 10 = left[0 .. 11] * right. */
.macro twelve_planes bits
    ldr factor, [right]
    strip \bits, 0, 0, 0, sum0, sum1, sum2, sum3, sum4
    ldr term, [sp, #SAVED_LEFT]
    ldr factor, [right]
    add term, #4 * 6
    ldm term, {left0-left5}
    add term, sp, #4 * 6
    ldm term, {sum0-sum4}
    strip \bits, 6, (\bits+5), 0, sum0, sum1, sum2, sum3, sum4
.endm

/* In the reduction, high0 and up are the columns from z^bits on. */
out     .req r0
high0   .req r1
high1   .req r2
high2   .req r3
high3   .req r4
high4   .req r5
high5   .req r6
high6   .req r7
high7   .req r8
high8   .req r9
high9   .req r10
high10  .req r11
high11  .req r12

/* out[k] = column k + the high columns that fold onto it. */
.macro fold k, highs:vararg
    ldr term, [sp, #4 * \k]
    .irp high, \highs
    eor term, \high
    .endr
    str term, [out, #4 * \k]
.endm

/* z^12 = z^3 + 1 */
    enter cpq_gf12_multiply_slices
    twelve_planes 12
    add term, sp, #4 * 12
    ldm term, {high0-high10}
    ldr out, [sp, #SAVED_OUT]
    eor high0, high9 /* the top two columns fold onto high ones first */
    eor high1, high10
    fold 0, high0
    fold 1, high1
    fold 2, high2
    fold 3, high3, high0
    fold 4, high4, high1
    fold 5, high5, high2
    fold 6, high6, high3
    fold 7, high7, high4
    fold 8, high8, high5
    fold 9, high9, high6
    fold 10, high10, high7
    fold 11, high8
    mov term, #0
    str term, [out, #4 * 12]
    leave cpq_gf12_multiply_slices

/* z^13 = z^4 + z^3 + z + 1 */
    enter cpq_gf13_multiply_slices
    twelve_planes 13

    /* The thirteenth plane of left adds to columns 12 and up. high11 holds it until last. */
    ldr term, [sp, #SAVED_LEFT]
    ldr high11, [term, #4 * 12]
    ldr term, [right]
    ldr high0, [sp, #4 * 12]
    and term, high11
    eor high0, term
    str high0, [sp, #4 * 12]
    add term, sp, #4 * 13
    ldm term, {high0-high10}
    .set plane, 1
    .irp high, high0, high1, high2, high3, high4, high5, high6, high7, high8, high9, high10
    ldr term, [right, #4 * plane]
    and term, high11
    eor \high, term
    .set plane, plane + 1
    .endr
    ldr term, [right, #4 * 12]
    ldr out, [sp, #SAVED_OUT]
    and high11, term

    eor high2, high11 /* the top three columns fold onto high ones first */
    eor high1, high11
    eor high1, high10
    eor high0, high10
    eor high0, high9
    fold 0, high0
    fold 1, high1, high0
    fold 2, high2, high1
    fold 3, high3, high2, high0
    fold 4, high4, high3, high1, high0
    fold 5, high5, high4, high2, high1
    fold 6, high6, high5, high3, high2
    fold 7, high7, high6, high4, high3
    fold 8, high8, high7, high5, high4
    fold 9, high9, high8, high6, high5
    fold 10, high10, high9, high7, high6
    fold 11, high11, high10, high8, high7
    fold 12, high11, high9, high8
    leave cpq_gf13_multiply_slices
