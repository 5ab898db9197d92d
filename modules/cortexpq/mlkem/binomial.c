/* Centred binomial noise: each coefficient is the sum of eta bits minus the sum of eta more. */
#include "poly.h"
#include "words.h"

void cpq_mlkem_add_binomial2(struct poly *poly, const uint8_t *random)
{
    for (size_t i = 0; i < MLKEM_N / 8; i++) {
        uint32_t bits = load_word(random + 4 * i);
        uint32_t sums = bits - (bits >> 1 & 0x55555555U);
        /* Eight signed 4-bit differences. The top bit of each takes its borrow. */
        uint32_t noise = (sums & 0x33333333U) + 0x88888888U - (sums >> 2 & 0x33333333U);

        noise ^= 0x88888888U;
#pragma GCC unroll 8
        for (size_t j = 0; j < 8; j++) {
            int16_t *coefficient = &poly->coefficients[8 * i + j];

            *coefficient = (int16_t)(*coefficient + ((int32_t)(noise << (28 - 4 * j)) >> 28));
        }
    }
}

void cpq_mlkem_add_binomial3(struct poly *poly, const uint8_t *random)
{
    for (size_t i = 0; i < MLKEM_N / 4; i++) {
        uint32_t bits = load_up_to_word(random + 3 * i, 3);
        uint32_t sums = (bits & 0x249249U) + (bits >> 1 & 0x249249U) + (bits >> 2 & 0x249249U);
        /* Four signed 6-bit differences, made the same way. */
        uint32_t noise = (sums & 0x1c71c7U) + 0x820820U - (sums >> 3 & 0x1c71c7U);

        noise ^= 0x820820U;
#pragma GCC unroll 4
        for (size_t j = 0; j < 4; j++) {
            int16_t *coefficient = &poly->coefficients[4 * i + j];

            *coefficient = (int16_t)(*coefficient + ((int32_t)(noise << (26 - 6 * j)) >> 26));
        }
    }
}
