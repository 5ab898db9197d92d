#include "field.h"
#include "prime.h"

#include <cortexpq/secret.h>

/* a * b + addend + *carry, which fits 64 bits. The high word becomes the carry. */
static inline uint32_t multiply_words(uint32_t *carry, uint32_t a, uint32_t b, uint32_t addend)
{
#if UINTPTR_MAX > UINT32_MAX
    uint64_t product = (uint64_t)a * b;
#else
    /* The M3's long multiplies end early for small values, so use halves that stay 32-bit. */
    uint32_t low = cpq_opaque((a & 0xffff) * (b & 0xffff));
    uint32_t left = cpq_opaque((a >> 16) * (b & 0xffff) + (low >> 16));
    uint32_t right = cpq_opaque((a & 0xffff) * (b >> 16) + (left & 0xffff));
    uint32_t high = cpq_opaque((a >> 16) * (b >> 16) + (left >> 16) + (right >> 16));
    uint64_t product = (uint64_t)high << 32 | right << 16 | (low & 0xffff);
#endif
    uint64_t sum = product + addend + *carry;

    *carry = (uint32_t)(sum >> 32);
    return (uint32_t)sum;
}

/* Adds a * factor to the sum's eight words, and gives the ninth. */
static uint32_t add_row(struct bp256 *sum, const struct bp256 *a, uint32_t factor)
{
    uint32_t carry = 0;

#pragma GCC unroll 8
    for (int i = 0; i < BP256_WORDS; i++) {
        sum->word[i] = multiply_words(&carry, a->word[i], factor, sum->word[i]);
    }
    return carry;
}

/*
 * For each word of b: add its multiple of a, add the multiple of p that clears the lowest word, and
 * drop that word. Between rounds, top and sum together are below 2p.
 */
void cpq_bp256_multiply(struct bp256 *out, const struct bp256 *a, const struct bp256 *b)
{
    struct bp256 sum = {{0}};
    uint64_t top = 0;

    for (int round = 0; round < BP256_WORDS; round++) {
        top += add_row(&sum, a, b->word[round]);
        top += add_row(&sum, &cpq_bp256_prime, sum.word[0] * BP256_MONTGOMERY_FACTOR);
#pragma GCC unroll 8
        for (int i = 1; i < BP256_WORDS; i++) {
            sum.word[i - 1] = cpq_opaque(sum.word[i]);
        }
        sum.word[BP256_WORDS - 1] = (uint32_t)top;
        top >>= 32;
    }
    cpq_bp256_reduce(out, &sum, (uint32_t)top);
}
