/*
 * The NTT in portable C; ntt_m4.S has the same structure. Layers 1 to 3 and layers 5 to 7 each work
 * on eight coefficients at a time, held in registers.
 */
#include "modular.h"
#include "poly.h"
#include "words.h"

INLINE void load_eight(int32_t x[8], const int16_t *from, size_t stride)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        x[i] = from[i * stride];
    }
}

INLINE void store_eight(int16_t *to, const int32_t x[8], size_t stride)
{
#pragma GCC unroll 8
    for (size_t i = 0; i < 8; i++) {
        to[i * stride] = (int16_t)x[i];
    }
}

/* Both outputs grow by at most 1664 over `low`. */
INLINE void butterfly(int32_t *low, int32_t *high, uint32_t twiddle)
{
    int32_t product = multiply(*high, twiddle);

    *high = *low - product;
    *low += product;
}

/* `low` at most doubles, and `high` is reduced. */
INLINE void inverse_butterfly(int32_t *low, int32_t *high, uint32_t twiddle)
{
    int32_t difference = *high - *low;

    *low += *high;
    *high = multiply(difference, twiddle);
}

INLINE void three_layers(int16_t *coefficients, size_t stride, const uint32_t twiddles[8])
{
    int32_t x[8];

    load_eight(x, coefficients, stride);
    butterfly(&x[0], &x[4], twiddles[1]);
    butterfly(&x[1], &x[5], twiddles[1]);
    butterfly(&x[2], &x[6], twiddles[1]);
    butterfly(&x[3], &x[7], twiddles[1]);
    butterfly(&x[0], &x[2], twiddles[2]);
    butterfly(&x[1], &x[3], twiddles[2]);
    butterfly(&x[4], &x[6], twiddles[3]);
    butterfly(&x[5], &x[7], twiddles[3]);
    butterfly(&x[0], &x[1], twiddles[4]);
    butterfly(&x[2], &x[3], twiddles[5]);
    butterfly(&x[4], &x[5], twiddles[6]);
    butterfly(&x[6], &x[7], twiddles[7]);
    store_eight(coefficients, x, stride);
}

INLINE void two_inverse_layers(int32_t x[8], const uint32_t twiddles[8])
{
    inverse_butterfly(&x[0], &x[1], twiddles[7]);
    inverse_butterfly(&x[2], &x[3], twiddles[6]);
    inverse_butterfly(&x[4], &x[5], twiddles[5]);
    inverse_butterfly(&x[6], &x[7], twiddles[4]);
    inverse_butterfly(&x[0], &x[2], twiddles[3]);
    inverse_butterfly(&x[1], &x[3], twiddles[3]);
    inverse_butterfly(&x[4], &x[6], twiddles[2]);
    inverse_butterfly(&x[5], &x[7], twiddles[2]);
}

/* Layer 4 or its inverse, on a block of 32 coefficients. */
INLINE void middle_layer(int16_t *block, uint32_t twiddle,
                         void (*step)(int32_t *low, int32_t *high, uint32_t twiddle))
{
    for (size_t i = 0; i < 16; i++) {
        int32_t low = block[i];
        int32_t high = block[i + 16];

        step(&low, &high, twiddle);
        block[i] = (int16_t)low;
        block[i + 16] = (int16_t)high;
    }
}

void cpq_mlkem_ntt(struct poly *poly)
{
    int16_t *coefficients = poly->coefficients;

    for (size_t i = 0; i < 32; i++) {
        three_layers(coefficients + i, 32, cpq_mlkem_twiddles[0]);
    }
    for (size_t block = 0; block < 8; block++) {
        middle_layer(coefficients + 32 * block, cpq_mlkem_twiddles[1 + 2 * block][0], butterfly);
    }
    /* Each run of 16 coefficients is two sets of eight: the even ones and the odd ones. */
    for (size_t set = 0; set < 32; set++) {
        three_layers(coefficients + 16 * (set / 2) + set % 2, 2, cpq_mlkem_twiddles[1 + set / 2]);
    }
}

/* Stored sums reach 16 * 1664 after four layers. The last three stay in 32-bit registers. */
void cpq_mlkem_inverse_ntt(struct poly *poly)
{
    int16_t *coefficients = poly->coefficients;
    int32_t x[8];

    for (size_t set = 0; set < 32; set++) {
        int16_t *first = coefficients + 16 * (set / 2) + set % 2;
        const uint32_t *twiddles = cpq_mlkem_twiddles[16 - set / 2];

        load_eight(x, first, 2);
        two_inverse_layers(x, twiddles);
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            inverse_butterfly(&x[i], &x[i + 4], twiddles[1]);
        }
        store_eight(first, x, 2);
    }
    for (size_t block = 0; block < 8; block++) {
        middle_layer(coefficients + 32 * block, cpq_mlkem_twiddles[16 - 2 * block][0],
                     inverse_butterfly);
    }
    for (size_t set = 0; set < 32; set++) {
        load_eight(x, coefficients + set, 32);
        two_inverse_layers(x, cpq_mlkem_twiddles[0]);
#pragma GCC unroll 4
        for (size_t i = 0; i < 4; i++) {
            inverse_butterfly(&x[i], &x[i + 4], MLKEM_LAST_DIFFERENCE);
            x[i] = multiply(x[i], MLKEM_LAST_SUM);
        }
        store_eight(coefficients + set, x, 32);
    }
}
