#include "words448.h"

#include <cortexpq/secret.h>

#include <string.h>

void cpq_words_load(uint32_t *out, size_t count, const uint8_t *in, size_t length)
{
    memset(out, 0, count * sizeof *out);
    for (size_t i = 0; i < length; i++) {
        out[i / 4] |= (uint32_t)in[i] << (8 * (i % 4));
    }
}

void cpq_words_store(uint8_t *out, const uint32_t in[WORDS448])
{
    for (size_t i = 0; i < WORDS448 * sizeof *in; i++) {
        out[i] = (uint8_t)(in[i / 4] >> (8 * (i % 4)));
    }
}

uint32_t cpq_words_subtract(uint32_t out[WORDS448], const uint32_t a[WORDS448],
                            const uint32_t b[WORDS448])
{
    uint32_t borrow = 0;

    for (size_t i = 0; i < WORDS448; i++) {
        uint64_t difference = (uint64_t)a[i] - b[i] - borrow;

        out[i] = (uint32_t)difference;
        borrow = (uint32_t)(difference >> 63);
    }
    return borrow;
}

void cpq_words_reduce_once(uint32_t value[WORDS448], const uint32_t modulus[WORDS448])
{
    uint32_t reduced[WORDS448];
    uint32_t borrow = cpq_words_subtract(reduced, value, modulus);

    cpq_words_copy_if(value, reduced, borrow - 1);
}

void cpq_words_copy_if(uint32_t out[WORDS448], const uint32_t in[WORDS448], uint32_t mask)
{
    mask = cpq_opaque(mask);
    for (size_t i = 0; i < WORDS448; i++) {
        out[i] ^= mask & (out[i] ^ in[i]);
    }
}

uint32_t cpq_words_multiply_add(uint32_t *sum, const uint32_t *a, size_t count, uint32_t factor)
{
    const uint32_t factor_low = factor & 0xffff;
    const uint32_t factor_high = factor >> 16;
    uint32_t carry = 0;

    /* Each line is one product of 16-bit digits plus two digits, which is below 2^32. */
    for (size_t i = 0; i < count; i++) {
        uint32_t a_low = a[i] & 0xffff;
        uint32_t a_high = a[i] >> 16;
        uint32_t low = (a_low * factor_low) + (sum[i] & 0xffff) + (carry & 0xffff);
        uint32_t cross = (a_low * factor_high) + (low >> 16) + (carry >> 16);
        uint32_t middle = (a_high * factor_low) + (sum[i] >> 16) + (cross & 0xffff);

        carry = (a_high * factor_high) + (middle >> 16) + (cross >> 16);
        sum[i] = (low & 0xffff) | (middle << 16);
    }
    return carry;
}
