#include "bit_matrix.h"

void cpq_bit_matrix_transpose(uint32_t block[32])
{
    for (unsigned level = 0; level < 5; level++) {
        unsigned distance = 1U << level;
        uint32_t lanes = lower_lanes(level);

        for (unsigned start = 0; start < 32; start += 2 * distance) {
            for (unsigned i = start; i < start + distance; i++) {
                uint32_t change = (block[i] >> distance ^ block[i + distance]) & lanes;

                block[i] ^= change << distance;
                block[i + distance] ^= change;
            }
        }
    }
}

/* Bit c of diagonal k is the block's entry in row c and column c + k + 1, modulo 32. */
void cpq_bit_matrix_to_diagonals(uint32_t block[32])
{
    for (unsigned row = 0; row < 32; row++) {
        block[row] = rotate_right(block[row], (row + 1) % 32);
    }
    cpq_bit_matrix_transpose(block);
}

/*
 * A row times diagonal k gives 32 products that belong k + 1 columns further on. Rotating the sum
 * once for each diagonal takes them there, and costs nothing on Arm. No bit is turned into a mask.
 */
void cpq_bit_matrix_multiply_add(uint32_t *sums, const uint32_t *left, size_t rows,
                                 const uint32_t diagonals[32])
{
    for (const uint32_t *end = left + rows; left < end; left += 4, sums += 4) {
        uint32_t sum0 = sums[0], sum1 = sums[1], sum2 = sums[2], sum3 = sums[3];

#pragma GCC unroll 8
        for (unsigned k = 0; k < 32; k++) {
            sum0 = rotate_right(sum0, 1) ^ (left[0] & diagonals[k]);
            sum1 = rotate_right(sum1, 1) ^ (left[1] & diagonals[k]);
            sum2 = rotate_right(sum2, 1) ^ (left[2] & diagonals[k]);
            sum3 = rotate_right(sum3, 1) ^ (left[3] & diagonals[k]);
        }
        sums[0] = sum0;
        sums[1] = sum1;
        sums[2] = sum2;
        sums[3] = sum3;
    }
}
