#include "modular.h"
#include "poly.h"
#include "words.h"

/*
 * Sums (a0 + a1 X)(b0 + b1 X) modulo X^2 - gamma over the vectors, and reduces once at the end.
 * The largest sum is 8 * 14977^2, under the 2 * 10^9 that MLKEM_TIMES_F allows.
 */
INLINE void dot(struct poly *row, const struct poly *vector, size_t rank)
{
    for (size_t pair = 0; pair < MLKEM_N / 2; pair++) {
        int32_t constant = 0;
        int32_t linear = 0;
        int32_t square = 0;

#pragma GCC unroll 4
        for (size_t i = 0; i < rank; i++) {
            const int16_t *a = row[i].coefficients + 2 * pair;
            const int16_t *b = vector[i].coefficients + 2 * pair;

            constant += a[0] * b[0];
            linear += a[0] * b[1] + a[1] * b[0];
            square += a[1] * b[1];
        }
        constant += multiply(square, MLKEM_TIMES_F) * cpq_mlkem_gammas[pair];
        row->coefficients[2 * pair] = (int16_t)multiply(constant, MLKEM_TIMES_F);
        row->coefficients[2 * pair + 1] = (int16_t)multiply(linear, MLKEM_TIMES_F);
    }
}

void cpq_mlkem_dot(struct poly *row, const struct poly *vector, size_t rank)
{
    if (rank == 2) {
        dot(row, vector, 2);
    } else if (rank == 3) {
        dot(row, vector, 3);
    } else {
        dot(row, vector, 4);
    }
}
