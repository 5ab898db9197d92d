/* The field's basic operations in C. With H = 2^224, they reduce by H^2 = H + 1. */
#include "field448.h"

#include <cortexpq/secret.h>

#include <string.h>

#define HALF (WORDS448 / 2)

/* Adds excess * (H + 1), for an excess between -2^31 and 2^31. Returns what is carried out. */
static int32_t add_excess(struct field448 *value, int32_t excess)
{
    int64_t carry = 0;

    for (size_t start = 0; start < WORDS448; start += HALF) {
        carry += excess;
#pragma GCC unroll 7
        for (size_t i = 0; i < HALF; i++) {
            carry += value->word[start + i];
            value->word[start + i] = (uint32_t)carry;
            carry >>= 32;
        }
    }
    return (int32_t)carry;
}

/*
 * Reduces value + excess * 2^448. If the first pass wraps, it leaves a value within 2^256 of the
 * end that it came in by, so the second cannot.
 */
static void fold(struct field448 *value, int32_t excess)
{
    add_excess(value, add_excess(value, excess));
}

void cpq_field448_add(struct field448 *out, const struct field448 *a, const struct field448 *b)
{
    uint64_t carry = 0;

    for (size_t i = 0; i < WORDS448; i++) {
        carry += (uint64_t)a->word[i] + b->word[i];
        out->word[i] = (uint32_t)carry;
        carry >>= 32;
    }
    fold(out, (int32_t)carry);
}

void cpq_field448_sub(struct field448 *out, const struct field448 *a, const struct field448 *b)
{
    fold(out, -(int32_t)cpq_words_subtract(out->word, a->word, b->word));
}

void cpq_field448_add_scaled(struct field448 *out, const struct field448 *a,
                             const struct field448 *b, uint32_t factor)
{
    struct field448 sum = *a;

    fold(&sum, (int32_t)cpq_words_multiply_add(sum.word, b->word, WORDS448, factor));
    *out = sum;
}

/* q0 + q1 H + q2 H^2 + q3 H^3 = (q0 + q2 + q3) + (q1 + q2 + 2 q3) H, which is below 5 H^2. */
static void reduce(struct field448 *out, const uint32_t product[2 * WORDS448])
{
    const uint32_t *q2 = product + WORDS448;
    const uint32_t *q3 = q2 + HALF;
    uint64_t carry = 0;

    for (size_t i = 0; i < HALF; i++) {
        carry += (uint64_t)product[i] + q2[i] + q3[i];
        out->word[i] = (uint32_t)carry;
        carry >>= 32;
    }
    for (size_t i = 0; i < HALF; i++) {
        /* If it sees the doubling, GCC makes it a long multiply. */
        carry += (uint64_t)product[HALF + i] + q2[i] + q3[i] + cpq_opaque(q3[i]);
        out->word[HALF + i] = (uint32_t)carry;
        carry >>= 32;
    }
    fold(out, (int32_t)carry);
}

void cpq_field448_mul(struct field448 *out, const struct field448 *a, const struct field448 *b)
{
    uint32_t product[2 * WORDS448];

    memset(product, 0, sizeof a->word);
    for (size_t i = 0; i < WORDS448; i++) {
        product[WORDS448 + i] = cpq_words_multiply_add(product + i, a->word, WORDS448, b->word[i]);
    }
    reduce(out, product);
}

void cpq_field448_square(struct field448 *out, const struct field448 *a)
{
    /*
     * Row i is word i times the number made of word i and twice the words below it. Doubling may
     * carry a bit into word i's place, so that bit's product starts the row's top word.
     */
    uint32_t product[2 * WORDS448];
    uint32_t row[WORDS448];
    uint32_t doubling_carry = 0;

    for (size_t i = 0; i < WORDS448; i++) {
        uint32_t word = a->word[i];

        row[i] = word;
        product[2 * i] = word & (0U - doubling_carry);
        product[(2 * i) + 1] = cpq_words_multiply_add(product + i, row, i + 1, word);
        row[i] = (word << 1) | doubling_carry;
        doubling_carry = word >> 31;
    }
    reduce(out, product);
}
