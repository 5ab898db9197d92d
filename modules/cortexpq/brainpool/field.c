#include "field.h"

#include "prime.h"

#include <cortexpq/secret.h>

const struct bp256 cpq_bp256_prime = {{BP256_PRIME_WORDS}};
const struct bp256 cpq_bp256_one = {{0xe091ac89, 0xdfecb7e2, 0x2ad9dfd7, 0x91c409dc, 0x627c728d,
                                     0xc199f56f, 0x5e115643, 0x5604a824}};

/* Fermat's a^(p - 2). The exponent is public, and p's lowest word is above 2. */
void cpq_bp256_invert(struct bp256 *out, const struct bp256 *a)
{
    *out = cpq_bp256_one;
    for (int i = BP256_WORDS - 1; i >= 0; i--) {
        uint32_t exponent = cpq_bp256_prime.word[i] - (i == 0 ? 2 : 0);

        for (uint32_t bit = 1U << 31; bit != 0; bit >>= 1) {
            cpq_bp256_multiply(out, out, out);
            if ((exponent & bit) != 0) {
                cpq_bp256_multiply(out, out, a);
            }
        }
    }
}

void cpq_bp256_from_bytes(struct bp256 *out, const uint8_t in[32])
{
    for (int i = BP256_WORDS - 1; i >= 0; i--, in += 4) {
        out->word[i] = (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
    }
}

void cpq_bp256_to_bytes(uint8_t out[32], const struct bp256 *a)
{
    for (unsigned i = 0; i < 32; i++) {
        out[31 - i] = (uint8_t)(a->word[i / 4] >> 8 * (i % 4));
    }
}

uint32_t cpq_bp256_below_mask(const struct bp256 *a, const struct bp256 *bound)
{
    uint32_t borrow = 0;

    for (int i = 0; i < BP256_WORDS; i++) {
        borrow = (uint32_t)(((uint64_t)a->word[i] - bound->word[i] - borrow) >> 63);
    }
    return cpq_opaque(0 - borrow);
}

uint32_t cpq_bp256_zero_mask(const struct bp256 *a)
{
    static const struct bp256 smallest_positive = {{1}};

    return cpq_bp256_below_mask(a, &smallest_positive);
}
