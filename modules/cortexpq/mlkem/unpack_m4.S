/*
 * unpack.c on the Cortex-M4, two coefficients to a register. poly.h has the prototypes and bounds.
 * Eight fields of `bits` bits fill `bits` bytes: a group. No load leaves its group.
 */
#include "modular.h"

    .syntax unified
    .thumb

poly    .req r0
in      .req r1
bits    .req r2
end     .req r2
word    .req r3
x0      .req r4
x1      .req r5
x2      .req r6
x3      .req r7
low     .req r8
high    .req r9
factor  .req r12
half    .req lr
mask    .req lr

.macro enter name
    .section .text.\name, "ax", %progbits
    .global \name
    .type \name, %function
\name:
    push    {r4-r9, lr}
.endm

.macro store_and_repeat
    stm     poly!, {x0-x3}
    cmp     poly, end
    bne     1b
    pop     {r4-r9, pc}
.endm

/*
 * out = pair `index` of the group, decompressed. Pair 0 steps `in` over the group. `word` is loaded
 * again only when the pair ends beyond it; .Lloaded is the byte at which it starts.
 */
.macro decompress_pair out, index, width
    .set .Lstart, 2 * \width * \index
    .if \index == 0
    .set .Lloaded, 0
    ldr     word, [in], #\width
    .elseif .Lstart + 2 * \width > 8 * .Lloaded + 32
    .set .Lloaded, .Lstart / 8
    .if .Lloaded > \width - 4
    .set .Lloaded, \width - 4
    .endif
    ldr     word, [in, #.Lloaded - \width]
    .endif
    ubfx    low, word, #.Lstart - 8 * .Lloaded, #\width
    ubfx    high, word, #.Lstart - 8 * .Lloaded + \width, #\width
    mla     low, low, factor, half
    mla     high, high, factor, half
    pkhtb   \out, high, low, asr #16
.endm

/* Scales so that a decompressed field lands in the top half of its register. */
.macro start_decompressing width
    ldr     factor, =MLKEM_Q << (16 - \width)
    mov     half, #1 << 15
    add     end, poly, #512
.endm

.macro decompress width
    start_decompressing \width
1:  .irp i, 0, 1, 2, 3
    decompress_pair x\i, \i, \width
    .endr
    store_and_repeat
.endm

.macro subtract_decompressed width
    start_decompressing \width
1:  ldm     poly, {x0-x3}
    .irp i, 0, 1, 2, 3
    decompress_pair low, \i, \width
    ssub16  x\i, x\i, low
    .endr
    store_and_repeat
.endm

enter cpq_mlkem_decompress
    cmp     bits, #10
    bne     .Leleven_bits
    decompress 10
.Leleven_bits:
    decompress 11
    .ltorg
    .size cpq_mlkem_decompress, . - cpq_mlkem_decompress

enter cpq_mlkem_subtract_decompressed
    cmp     bits, #4
    bne     .Lfive_bits
    subtract_decompressed 4
.Lfive_bits:
    subtract_decompressed 5
    .ltorg
    .size cpq_mlkem_subtract_decompressed, . - cpq_mlkem_subtract_decompressed

enter cpq_mlkem_unpack
    ldr     mask, =0x0fff0fff
    add     end, poly, #512
1:  ldr     x0, [in], #12
    ldr     x1, [in, #3 - 12]
    ldr     x2, [in, #6 - 12]
    ldr     x3, [in, #8 - 12]
    .irp i, 0, 1, 2
    pkhbt   x\i, x\i, x\i, lsl #4
    ands    x\i, mask
    .endr
    lsrs    x3, #8
    pkhbt   x3, x3, x3, lsl #4
    ands    x3, mask
    store_and_repeat
    .ltorg
    .size cpq_mlkem_unpack, . - cpq_mlkem_unpack

enter cpq_mlkem_add_message
    mov     mask, #0x00010001
    movw    factor, #(MLKEM_Q + 1) / 2
    add     end, poly, #512
1:  ldrb    word, [in], #1
    ldm     poly, {x0-x3}
    orr     word, word, word, lsl #15   /* bits 2i and 2i + 1 are now 16 apart */
    .irp i, 0, 1, 2, 3
    and     low, mask, word, lsr #2 * \i
    mul     low, low, factor
    sadd16  x\i, x\i, low
    .endr
    store_and_repeat
    .size cpq_mlkem_add_message, . - cpq_mlkem_add_message
