/*
 * Gao and Mateer's additive FFT over the whole field, and its transpose.
 *
 * Values are in field order: lane i of slice v belongs to the element whose bits are those of
 * 32 v + i reversed. There are `size` = 2^bits / 32 slices, and as many coefficients.
 */
#ifndef CORTEXPQ_MCELIECE_FFT_H
#define CORTEXPQ_MCELIECE_FFT_H

#include "gf.h"

#define FFT_MAX_LEVELS (GF_MAX_BITS - 5)
#define FFT_MAX_SIZE   (1 << FFT_MAX_LEVELS)

/* Public constants of the field. They are cheap enough to derive that they need no table. */
struct fft_plan {
    const struct cpq_gf *field;
    unsigned levels;
    unsigned size;
    /* A level's points are `scale` times the span of 1 and `basis`. */
    uint16_t scale[FFT_MAX_LEVELS];
    uint16_t basis[FFT_MAX_LEVELS][GF_MAX_BITS - 1];
};

void cpq_fft_plan(struct fft_plan *plan, const struct cpq_gf *field);

/* Evaluates a polynomial everywhere, and destroys its coefficients. degree < size */
void cpq_fft(struct gf_slice *values, uint16_t *coefficients, unsigned degree,
             const struct fft_plan *plan);

/* sums[j] = the sum of value(x) x^j over all x, for j <= degree < size. Destroys the values. */
void cpq_fft_transposed(uint16_t *sums, struct gf_slice *values, unsigned degree,
                        const struct fft_plan *plan);

#endif
