/*
 * ring.h for the Cortex-M4, whose long multiplies take one cycle whatever their operands.
 *
 * A transform is two passes of three layers, each on eight coefficients in registers. A product
 * with a constant w is Barrett's: x w - round(x ratio / 2^32) Q, within (1/2 + |x| / 2^33) Q of
 * zero. The FPU's registers hold only constants and pointers.
 */
#include "ring.h"

#define RATIO(value)  (((value) * 0x200000000 / SABER_Q + 1) / 2)
#define MINUS_Q_INVERSE -1063645185 /* modulo 2^32 */
#define FACTOR_BYTES  8
#define POLY_BYTES    (4 * SABER_N)

    .syntax unified
    .thumb

poly     .req r0
x0       .req r1
x1       .req r2
x2       .req r3
x3       .req r4
x4       .req r5
x5       .req r6
x6       .req r7
x7       .req r8
w        .req r9
ratio    .req r10
quotient .req r11
modulus  .req r12
end      .req lr

.macro constant register, value
    movw    \register, #(\value) & 0xffff
    movt    \register, #((\value) >> 16) & 0xffff
.endm

/* Applies ldr or str to eight coefficients that are `stride` bytes apart. */
.macro each_coefficient operation, stride
    .set offset, 0
    .irp x, x0, x1, x2, x3, x4, x5, x6, x7
    \operation \x, [poly, #offset]
    .set offset, offset + \stride
    .endr
.endm

/* With a node's offset into the table in x0: it goes to d1, its children to d2 and d3, theirs to d4 to d7. */
.macro load_subtree
    ldr     x1, =cpq_saber_zetas
    add     x1, x0
    vldm    x1, {d1}
    add     x1, x0
    vldm    x1, {d2-d3}
    add     x1, x1, x0, lsl #1
    vldm    x1, {d4-d7}
.endm

.macro multiply x
    smmulr  quotient, \x, ratio
    mul     \x, \x, w
    mls     \x, quotient, modulus, \x
.endm

/* (a, b) becomes (a + w b, a - w b). The subtraction rides on the multiplication. */
.macro butterfly a, b
    smmulr  quotient, \b, ratio
    mls     \b, \b, w, \a
    mla     \b, quotient, modulus, \b
    rsb     \a, \b, \a, lsl #1
.endm

/* (a, b) becomes (a + b, w (b - a)). */
.macro butterfly_back a, b
    sub     \b, \b, \a
    add     \a, \b, \a, lsl #1
    multiply \b
.endm

/* One node of the tree: `operation` with the root in `zeta` on each pair of registers. */
.macro node operation, zeta, pairs:vararg
    vmov    w, ratio, \zeta
    each_pair \operation, \pairs
.endm

.macro each_pair operation, a, b, rest:vararg
    \operation \a, \b
    .ifnb \rest
    each_pair \operation, \rest
    .endif
.endm

.macro third_layer
    node    butterfly, d4, x0, x1
    node    butterfly, d5, x2, x3
    node    butterfly, d6, x4, x5
    node    butterfly, d7, x6, x7
.endm

/* a + b y + c y^2 + d y^3 at y = 72, -72, 72^3 and -72^3, with w = 72 and ratio = 72^2. */
.macro first_two_layers a, b, c, d
    mls     \c, \c, ratio, \a
    rsb     \a, \c, \a, lsl #1
    mla     quotient, \d, ratio, \b
    mla     \d, \b, ratio, \d
    mls     \b, quotient, w, \a
    rsb     \a, \b, \a, lsl #1
    mls     \d, \d, w, \c
    rsb     \c, \d, \c, lsl #1
.endm

/* Two layers reach 57.7 Q and each other adds 0.7 Q: below 61 Q. A secret stays below 2.2 Q. */
    .section .text.cpq_saber_transform, "ax", %progbits
    .global cpq_saber_transform
    .type cpq_saber_transform, %function
cpq_saber_transform:
    push    {r4-r11, lr}
    constant modulus, SABER_Q
    movs    x0, #FACTOR_BYTES
    load_subtree
    add     end, poly, #POLY_BYTES / 8
1:  each_coefficient ldr, (POLY_BYTES/8)
    movw    w, #SABER_EIGHTH_ROOT
    movw    ratio, #SABER_FOURTH_ROOT
    first_two_layers x0, x2, x4, x6
    first_two_layers x1, x3, x5, x7
    third_layer
    each_coefficient str, (POLY_BYTES/8)
    adds    poly, #4
    cmp     poly, end
    bne     1b

    subs    poly, #POLY_BYTES / 8
    movs    x0, #8 * FACTOR_BYTES       @ nodes 8 to 15 have 32 coefficients each
2:  vmov    s0, x0
    load_subtree
    add     end, poly, #16
3:  each_coefficient ldr, 16
    node    butterfly, d1, x0, x4, x1, x5, x2, x6, x3, x7
    node    butterfly, d2, x0, x2, x1, x3
    node    butterfly, d3, x4, x6, x5, x7
    third_layer
    each_coefficient str, 16
    adds    poly, #4
    cmp     poly, end
    bne     3b
    adds    poly, #POLY_BYTES / 8 - 16
    vmov    x0, s0
    adds    x0, #FACTOR_BYTES
    cmp     x0, #16 * FACTOR_BYTES
    bne     2b
    pop     {r4-r11, pc}
    .ltorg
    .size cpq_saber_transform, . - cpq_saber_transform

/*
 * From 16 Q to 0.52 Q by reduction, then to 4.2 Q by three layers. A root's inverse is minus the
 * root of the mirrored node.
 */
.macro three_layers_back
    movw    ratio, #RATIO(1)
    .irp x, x0, x1, x2, x3, x4, x5, x6, x7
    smmulr  quotient, \x, ratio
    mls     \x, quotient, modulus, \x
    .endr
    node    butterfly_back, d7, x0, x1
    node    butterfly_back, d6, x2, x3
    node    butterfly_back, d5, x4, x5
    node    butterfly_back, d4, x6, x7
    node    butterfly_back, d3, x0, x2, x1, x3
    node    butterfly_back, d2, x4, x6, x5, x7
    node    butterfly_back, d1, x0, x4, x1, x5, x2, x6, x3, x7
.endm

/* Undoes the layers' factor of 64 and Montgomery's 2^-32. It is below Q / 2 as it stands. */
#define SCALE ((1 << 26) % SABER_Q)

/* The last product is within 0.514 Q of zero, where only the true value has its residue. */
    .section .text.cpq_saber_transform_back, "ax", %progbits
    .global cpq_saber_transform_back
    .type cpq_saber_transform_back, %function
cpq_saber_transform_back:
    push    {r4-r11, lr}
    constant modulus, SABER_Q
    movs    x0, #15 * FACTOR_BYTES
1:  vmov    s0, x0
    load_subtree
    add     end, poly, #16
2:  each_coefficient ldr, 16
    three_layers_back
    each_coefficient str, 16
    adds    poly, #4
    cmp     poly, end
    bne     2b
    adds    poly, #POLY_BYTES / 8 - 16
    vmov    x0, s0
    subs    x0, #FACTOR_BYTES
    cmp     x0, #7 * FACTOR_BYTES
    bne     1b

    sub     poly, #POLY_BYTES
    movs    x0, #FACTOR_BYTES
    load_subtree
    constant w, SCALE
    constant ratio, RATIO(SCALE)
    vmov    d0, w, ratio
    add     end, poly, #POLY_BYTES / 8
3:  each_coefficient ldr, (POLY_BYTES/8)
    three_layers_back
    vmov    w, ratio, d0
    .irp x, x0, x1, x2, x3, x4, x5, x6, x7
    multiply \x
    .endr
    each_coefficient str, (POLY_BYTES/8)
    adds    poly, #4
    cmp     poly, end
    bne     3b
    pop     {r4-r11, pc}
    .ltorg
    .size cpq_saber_transform_back, . - cpq_saber_transform_back

/* cpq_saber_multiply_add(sum, term, secret): 64 products modulo x^4 -+ zeta, two per turn. */

sum       .req r0
low       .req r9
high      .req r10
scratch   .req r11
inverse   .req lr
term_at   .req s2
secret_at .req s3
zeta_at   .req s4
sum_end   .req s5

/*
 * Adds (x0 a + x1 b + x2 c + x3 d) / 2^32 to the next coefficient of the sum, by Montgomery's
 * reduction: at most 4 * 61 Q * 2.2 Q / 2^32 + Q / 2 < 4 Q.
 */
.macro coefficient index, a, b, c, d
    smull   low, high, x0, \a
    smlal   low, high, x1, \b
    smlal   low, high, x2, \c
    smlal   low, high, x3, \d
    mul     scratch, low, inverse
    smlal   low, high, scratch, modulus
    ldr     scratch, [sum, #4 * \index]
    add     high, scratch
    str     high, [sum, #4 * \index]
.endm

/* A coefficient of the secret wraps around x^4 = sign * zeta. */
.macro wrap x, sign
    vmov    w, ratio, d0
    .if \sign > 0
    multiply \x
    .else
    smmulr  quotient, \x, ratio
    mul     quotient, quotient, modulus
    mls     \x, \x, w, quotient
    .endif
.endm

.macro block first, sign
    vmov    low, high, term_at, secret_at
    ldm     low!, {x0, x1, x2, x3}
    ldm     high!, {x4, x5, x6, x7}
    vmov    term_at, secret_at, low, high
    coefficient (\first+3), x7, x6, x5, x4
    wrap    x7, \sign
    coefficient (\first+2), x6, x5, x4, x7
    wrap    x6, \sign
    coefficient (\first+1), x5, x4, x7, x6
    wrap    x5, \sign
    coefficient \first, x4, x7, x6, x5
.endm

    .section .text.cpq_saber_multiply_add, "ax", %progbits
    .global cpq_saber_multiply_add
    .type cpq_saber_multiply_add, %function
cpq_saber_multiply_add:
    push    {r4-r11, lr}
    vmov    term_at, secret_at, r1, r2
    constant modulus, SABER_Q
    constant inverse, MINUS_Q_INVERSE
    add     high, sum, #POLY_BYTES
    vmov    sum_end, high
    ldr     low, =cpq_saber_zetas + 32 * FACTOR_BYTES
1:  vldm    low!, {d0}
    vmov    zeta_at, low
    block   0, 1
    block   4, -1
    adds    sum, #32
    vmov    low, high, zeta_at, sum_end
    cmp     sum, high
    bne     1b
    pop     {r4-r11, pc}
    .ltorg
    .size cpq_saber_multiply_add, . - cpq_saber_multiply_add
