/*
 * ring.h with 32-bit products alone, because the Cortex-M3's long multiplies take a time that
 * depends on their operands.
 */
#include "ring.h"

#include <cortexpq/secret.h>
#include <stddef.h>

#define LIMB_BITS 12

/* Any x, to within 0.504 Q of zero. 40914 is 2^40 / Q. */
static inline int32_t reduce(int32_t x)
{
    int32_t quotient = ((x >> 16) * 40914 + (1 << 23)) >> 24;

    return (int32_t)((uint32_t)x - (uint32_t)quotient * SABER_Q);
}

/* Any x times a constant, to within 2.25 Q of zero: the quotient drops the carries of its parts. */
static inline int32_t multiply(int32_t x, struct saber_factor factor)
{
    int32_t quotient = (x >> 16) * (factor.ratio >> 16) + 1 +
                       (((x >> 16) * (factor.ratio & 0xffff)) >> 16) +
                       (((x & 0xffff) * (factor.ratio >> 16)) >> 16);

    return (int32_t)((uint32_t)x * (uint32_t)factor.value - (uint32_t)quotient * SABER_Q);
}

/* Two layers reach 4096 (1 + 72 + 72^2 + 72^3) < 58 Q, and four more 67 Q; 2^31 is 79.9 Q. */
void cpq_saber_transform(struct saber_poly *poly)
{
    for (int32_t *x = poly->at; x < poly->at + SABER_N / 4; x++) {
        int32_t even_plus = x[0] + SABER_FOURTH_ROOT * x[128];
        int32_t even_minus = x[0] - SABER_FOURTH_ROOT * x[128];
        int32_t odd_plus = SABER_EIGHTH_ROOT * (x[64] + SABER_FOURTH_ROOT * x[192]);
        int32_t odd_minus = SABER_EIGHTH_ROOT * (x[192] + SABER_FOURTH_ROOT * x[64]);

        x[0] = even_plus + odd_plus;
        x[64] = even_plus - odd_plus;
        x[128] = even_minus + odd_minus;
        x[192] = even_minus - odd_minus;
    }

    size_t node = 4;

    for (size_t half = 32; half >= 4; half /= 2) {
        for (int32_t *x = poly->at; x < poly->at + SABER_N; x += 2 * half) {
            const struct saber_factor zeta = cpq_saber_zetas[node++];

            for (size_t i = 0; i < half; i++) {
                int32_t product = multiply(x[i + half], zeta);

                x[i + half] = x[i] - product;
                x[i] += product;
            }
        }
    }
}

/* A value within 0.504 Q of zero, as two limbs that are both below 2^12 in magnitude. */
struct limbs {
    int32_t high;
    int32_t low;
};

static inline struct limbs split(int32_t x)
{
    int32_t reduced = reduce(x);

    return (struct limbs){reduced >> LIMB_BITS, reduced & ((1 << LIMB_BITS) - 1)};
}

/* Each product adds less than 2 * 2.25 Q + 2^26 = 7 Q to a coefficient. */
void cpq_saber_multiply_add(struct saber_poly *sum, const struct saber_poly *term,
                            const struct saber_poly *secret)
{
    const struct saber_factor one_limb = SABER_FACTOR(1 << LIMB_BITS);
    const struct saber_factor two_limbs = SABER_FACTOR((1 << (2 * LIMB_BITS)) - SABER_Q);
    struct {
        struct limbs a[4];
        struct limbs b[7]; /* b[3 + i] goes with x^i, and x^-i is x^(4 - i) times the root */
    } block;

    for (size_t first = 0; first < SABER_N; first += 4) {
        const struct saber_factor zeta = cpq_saber_zetas[32 + first / 8];
        const int32_t sign = first % 8 == 0 ? 1 : -1;

        for (size_t i = 0; i < 4; i++) {
            block.a[i] = split(term->at[first + i]);
            block.b[3 + i] = split(secret->at[first + i]);
        }
        for (size_t i = 1; i < 4; i++) {
            block.b[i - 1] = split(sign * multiply(secret->at[first + i], zeta));
        }
        for (size_t k = 0; k < 4; k++) {
            int32_t high = 0;
            int32_t middle = 0;
            int32_t low = 0;

#pragma GCC unroll 4
            for (size_t i = 0; i < 4; i++) {
                const struct limbs a = block.a[i];
                const struct limbs b = block.b[3 + k - i];

                high += a.high * b.high;
                middle += a.high * b.low + a.low * b.high;
                low += a.low * b.low;
            }
            sum->at[first + k] += multiply(high, two_limbs) + multiply(middle, one_limb) + low;
        }
    }
    cpq_wipe(&block, sizeof(block));
}

/* Sums double in each layer: 28 Q to 56 Q, which is reduced, then 2.25 Q to 72 Q. */
void cpq_saber_transform_back(struct saber_poly *sum)
{
    const struct saber_factor one_64th = SABER_FACTOR(-(SABER_Q - 1) / 64);
    size_t node = 63; /* within a layer, the mirrored node has the negated inverse of a root */

    for (size_t half = 4; half < SABER_N; half *= 2) {
        for (int32_t *x = sum->at; x < sum->at + SABER_N; x += 2 * half) {
            const struct saber_factor zeta = cpq_saber_zetas[node--];

            for (size_t i = 0; i < half; i++) {
                int32_t total = x[i] + x[i + half];

                x[i + half] = multiply(x[i + half] - x[i], zeta);
                x[i] = half == 4 ? reduce(total) : total;
            }
        }
    }
    /* Within 0.504 Q of zero, only the true value, which is below 0.469 Q, has this residue. */
    for (size_t i = 0; i < SABER_N; i++) {
        sum->at[i] = reduce(multiply(sum->at[i], one_64th));
    }
}
