#include "field.h"

#include <cortexpq/secret.h>

/* a + (b & mask) modulo 2^256. Gives the carry. */
static uint32_t add_words(struct bp256 *out, const struct bp256 *a, const struct bp256 *b,
                          uint32_t mask)
{
    uint64_t sum = 0;

    for (int i = 0; i < BP256_WORDS; i++) {
        sum = (sum >> 32) + a->word[i] + (b->word[i] & mask);
        out->word[i] = (uint32_t)sum;
    }
    return (uint32_t)(sum >> 32);
}

/* a - b modulo 2^256. Gives the borrow. */
static uint32_t subtract_words(struct bp256 *out, const struct bp256 *a, const struct bp256 *b)
{
    uint32_t borrow = 0;

    for (int i = 0; i < BP256_WORDS; i++) {
        uint64_t difference = (uint64_t)a->word[i] - b->word[i] - borrow;

        out->word[i] = (uint32_t)difference;
        borrow = (uint32_t)(difference >> 63);
    }
    return borrow;
}

void cpq_bp256_reduce(struct bp256 *out, const struct bp256 *a, uint32_t top)
{
    uint32_t negative = top - subtract_words(out, a, &cpq_bp256_prime);

    add_words(out, out, &cpq_bp256_prime, cpq_opaque(negative));
}

void cpq_bp256_add(struct bp256 *out, const struct bp256 *a, const struct bp256 *b)
{
    cpq_bp256_reduce(out, out, add_words(out, a, b, UINT32_MAX));
}

void cpq_bp256_subtract(struct bp256 *out, const struct bp256 *a, const struct bp256 *b)
{
    uint32_t negative = 0 - subtract_words(out, a, b);

    add_words(out, out, &cpq_bp256_prime, cpq_opaque(negative));
}
