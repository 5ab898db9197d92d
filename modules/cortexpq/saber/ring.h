/*
 * Exact products in Z[x] / (x^256 + 1), by a number-theoretic transform.
 *
 * Saber's own moduli are powers of two and have no such transform. But with centred coefficients,
 * an inner product never exceeds 256 * rank * 4096 * mu / 2 <= 12,582,912 < 0.469 Q, so it can be
 * computed modulo Q and read back as an integer.
 *
 * Q = 72^4 + 1 = 1409 * 19073. Both primes are 1 modulo 128, which allows six layers and leaves
 * products modulo x^4 - zeta. The first two layers multiply only by powers of 72, which are small
 * enough to need no reduction.
 */
#ifndef CORTEXPQ_SABER_RING_H
#define CORTEXPQ_SABER_RING_H

#define SABER_N           256
#define SABER_Q           26873857
#define SABER_EIGHTH_ROOT 72
#define SABER_FOURTH_ROOT (SABER_EIGHTH_ROOT * SABER_EIGHTH_ROOT)

#ifndef __ASSEMBLER__

#include <stdint.h>

struct saber_poly {
    int32_t at[SABER_N];
};

/* A constant in (-Q / 2, Q / 2), with round(2^32 value / Q) for Barrett's multiplication. */
struct saber_factor {
    int32_t value;
    int32_t ratio;
};

#define SABER_FACTOR(value)                                                                        \
    {                                                                                              \
        (value), (int32_t)(((value)*0x200000000LL / SABER_Q + ((value) < 0 ? -1 : 1)) / 2)         \
    }

extern const struct saber_factor cpq_saber_zetas[64];

/* Coefficients start within [-4096, 4096]. Only the next function can read the result. */
void cpq_saber_transform(struct saber_poly *poly);

/*
 * sum += term * secret, all transformed. The secret's coefficients were within [-5, 5]. A sum
 * starts as zero and takes at most four products.
 */
void cpq_saber_multiply_add(struct saber_poly *sum, const struct saber_poly *term,
                            const struct saber_poly *secret);

/* Turns a sum into its integer coefficients. */
void cpq_saber_transform_back(struct saber_poly *sum);

#endif
#endif
