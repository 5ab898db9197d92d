#include "modular.h"
#include "poly.h"

/*
 * Sums (a0 + a1 X)(b0 + b1 X) modulo X^2 - gamma over the vectors, and reduces once at the end.
 * The largest sum is 8 * 14977^2, under the 2 * 10^9 that MLKEM_TIMES_F allows.
 */
static inline void dot_pair(struct poly *row, const struct poly *vector, size_t rank, size_t index,
                            uint32_t gamma)
{
    int32_t constant = 0;
    int32_t linear = 0;
    int32_t square = 0;

    for (size_t i = 0; i < rank; i++) {
        const int16_t *a = row[i].coefficients + index;
        const int16_t *b = vector[i].coefficients + index;

        constant += a[0] * b[0];
        linear += a[0] * b[1] + a[1] * b[0];
        square += a[1] * b[1];
    }
    uint32_t fraction = (uint32_t)constant * MLKEM_TIMES_F;

    fraction += (uint32_t)multiply(square, MLKEM_TIMES_F) * gamma;
    row->coefficients[index] = (int16_t)residue_of_fraction(fraction);
    row->coefficients[index + 1] = (int16_t)multiply(linear, MLKEM_TIMES_F);
}

void cpq_mlkem_dot(struct poly *row, const struct poly *vector, size_t rank)
{
    /* The gammas are the twiddles of the NTT's last layer and their negatives. */
    for (size_t i = 0; i < MLKEM_N / 4; i++) {
        uint32_t gamma = cpq_mlkem_twiddles[1 + i / 4][4 + i % 4];

        dot_pair(row, vector, rank, 4 * i, gamma);
        dot_pair(row, vector, rank, 4 * i + 2, 0U - gamma);
    }
}
