#include "tile.h"

void cpq_frodo_tile_times_wide(uint16_t sums[8][8], const struct frodo_tile *tile,
                               const struct frodo_column_pair *wide, size_t width)
{
    /* Four rows at once, so that each entry of `wide` that is loaded serves four products. */
    for (size_t i = 0; i < 8; i += 4) {
        for (size_t k = 0; k < 8; k++) {
            uint32_t sum[4] = {sums[i][k], sums[i + 1][k], sums[i + 2][k], sums[i + 3][k]};

            for (size_t pair = 0; pair < width / 2; pair++) {
                uint32_t even = wide[pair].row[k][0];
                uint32_t odd = wide[pair].row[k][1];

#pragma GCC unroll 4
                for (size_t r = 0; r < 4; r++) {
                    sum[r] += even * tile->row[i + r][2 * pair];
                    sum[r] += odd * tile->row[i + r][2 * pair + 1];
                }
            }
#pragma GCC unroll 4
            for (size_t r = 0; r < 4; r++) {
                sums[i + r][k] = (uint16_t)sum[r];
            }
        }
    }
}

void cpq_frodo_square_times_tile(struct frodo_column_pair *wide,
                                 const struct frodo_column_pair square[4],
                                 const struct frodo_tile *tile, size_t width)
{
    for (size_t k = 0; k < 8; k++) {
        uint32_t factor[8]; /* unrolled into registers */

#pragma GCC unroll 8
        for (size_t i = 0; i < 8; i++) {
            factor[i] = square[i / 2].row[k][i % 2];
        }
        for (size_t pair = 0; pair < width / 2; pair++) {
#pragma GCC unroll 2
            for (size_t half = 0; half < 2; half++) {
                uint32_t sum = wide[pair].row[k][half];

#pragma GCC unroll 8
                for (size_t i = 0; i < 8; i++) {
                    sum += factor[i] * tile->row[i][2 * pair + half];
                }
                wide[pair].row[k][half] = (uint16_t)sum;
            }
        }
    }
}
