/*
 * tile.h with the dual 16-bit multiplier. Only the low half of each sum counts, so neither the
 * signs of the factors nor overflow matter.
 */
#include "tile.h"

#define ROW_BYTES  (2 * FRODO_TILE_COLUMNS)
#define PAIR_BYTES 32

    .syntax unified
    .thumb

/* cpq_frodo_tile_times_wide(sums, tile, wide, width): one row of the tile per outer turn. */

entries .req r0
tile    .req r1
wide    .req r2
left    .req r3
first   .req r12
second  .req lr

/* Adds `entries` times the next two rows of a column pair to those rows' sums. */
.macro two_rows sum_a, sum_b, offset
    ldr     first, [wide, #\offset]
    ldr     second, [wide, #\offset + 4]
    smlad   \sum_a, entries, first, \sum_a
    smlad   \sum_b, entries, second, \sum_b
.endm

/* Applies ldrh or strh to the eight sums at r0. */
.macro each_sum operation
    .set offset, 0
    .irp sum, r4, r5, r6, r7, r8, r9, r10, r11
    \operation \sum, [r0, #offset]
    .set offset, offset + 2
    .endr
.endm

    .section .text.cpq_frodo_tile_times_wide, "ax", %progbits
    .global cpq_frodo_tile_times_wide
    .type cpq_frodo_tile_times_wide, %function
cpq_frodo_tile_times_wide:
    push    {r4-r11, lr}
    add     r12, r0, #8 * 16
    push    {r0-r3, r12}                @ the arguments for this row, and the end of the sums
1:  each_sum ldrh
2:
    .irp pair, 0, 1, 2, 3
    ldr     entries, [tile, #4 * \pair]
    two_rows r4, r5, PAIR_BYTES * \pair
    two_rows r6, r7, PAIR_BYTES * \pair + 8
    two_rows r8, r9, PAIR_BYTES * \pair + 16
    two_rows r10, r11, PAIR_BYTES * \pair + 24
    .endr
    adds    tile, #16
    adds    wide, #4 * PAIR_BYTES
    subs    left, #8
    bne     2b

    ldm     sp, {r0-r3, r12}
    each_sum strh
    adds    r0, #16
    adds    tile, #ROW_BYTES
    strd    r0, tile, [sp]
    cmp     r0, r12
    bne     1b
    add     sp, #20
    pop     {r4-r11, pc}
    .size cpq_frodo_tile_times_wide, . - cpq_frodo_tile_times_wide

    .unreq entries
    .unreq tile
    .unreq wide
    .unreq left

/*
 * cpq_frodo_square_times_tile(wide, square, tile, width): two columns of the tile per turn.
 * r4 to r7 hold the even column and r8 to r11 the odd one, two rows in each register.
 */

wide     .req r0
square   .req r1
tile     .req r2
tile_end .req r3
even_sum .req r2
odd_sum  .req r3

.macro transpose even, odd, row
    ldr     first, [tile, #ROW_BYTES * \row]
    ldr     second, [tile, #ROW_BYTES * (\row + 1)]
    pkhbt   \even, first, second, lsl #16
    pkhtb   \odd, second, first, asr #16
.endm

/* Adds the products with four entries of the square's row, which start at `offset`. */
.macro four_terms even_a, even_b, odd_a, odd_b, offset
    ldr     first, [square, #\offset]
    ldr     second, [square, #\offset + PAIR_BYTES]
    smlad   even_sum, first, \even_a, even_sum
    smlad   odd_sum, first, \odd_a, odd_sum
    smlad   even_sum, second, \even_b, even_sum
    smlad   odd_sum, second, \odd_b, odd_sum
.endm

    .section .text.cpq_frodo_square_times_tile, "ax", %progbits
    .global cpq_frodo_square_times_tile
    .type cpq_frodo_square_times_tile, %function
cpq_frodo_square_times_tile:
    add     tile_end, tile, r3, lsl #1
    push    {tile, tile_end, r4-r11, lr}
1:  transpose r4, r8, 0
    transpose r5, r9, 2
    transpose r6, r10, 4
    transpose r7, r11, 6
    adds    tile, #4
    str     tile, [sp]

    .irp k, 0, 1, 2, 3, 4, 5, 6, 7
    ldrh    even_sum, [wide, #4 * \k]
    ldrh    odd_sum, [wide, #4 * \k + 2]
    four_terms r4, r5, r8, r9, 4 * \k
    four_terms r6, r7, r10, r11, 4 * \k + 2 * PAIR_BYTES
    strh    even_sum, [wide, #4 * \k]
    strh    odd_sum, [wide, #4 * \k + 2]
    .endr

    adds    wide, #PAIR_BYTES
    ldrd    tile, tile_end, [sp]
    cmp     tile, tile_end
    bne     1b
    pop     {r2-r11, pc}
    .size cpq_frodo_square_times_tile, . - cpq_frodo_square_times_tile
