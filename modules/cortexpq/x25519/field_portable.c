/*
 * The field's basic operations in C. No product exceeds 32 bits, because the Cortex-M3's long
 * multiplies take a time that depends on their operands.
 */
#include "field.h"

#include <stddef.h>

#define DIGITS 16 /* Of 16 bits, in an element. */

static void split(uint16_t digits[DIGITS], const struct f25519 *a)
{
    for (size_t i = 0; i < F25519_WORDS; i++) {
        digits[2 * i] = (uint16_t)a->word[i];
        digits[2 * i + 1] = (uint16_t)(a->word[i] >> 16);
    }
}

void cpq_f25519_multiply(struct f25519 *out, const struct f25519 *a, const struct f25519 *b)
{
    uint16_t a_digits[DIGITS];
    uint16_t b_digits[DIGITS];
    uint16_t product[2 * DIGITS] = {0};

    split(a_digits, a);
    split(b_digits, b);
    for (size_t i = 0; i < DIGITS; i++) {
        uint32_t sum = 0; /* At most (2^16 - 1)^2 + 2 (2^16 - 1) = 2^32 - 1. */

#pragma GCC unroll 16
        for (size_t j = 0; j < DIGITS; j++) {
            sum = (uint32_t)a_digits[j] * b_digits[i] + product[i + j] + (sum >> 16);
            product[i + j] = (uint16_t)sum;
        }
        product[i + DIGITS] = (uint16_t)(sum >> 16);
    }

    /* 2^256 = 38 and 2^255 = 19. Folding the top digit first leaves room for the last carry. */
    uint32_t top = product[DIGITS - 1] + 38U * product[2 * DIGITS - 1];
    uint32_t carry = 19 * (top >> 15);

    product[DIGITS - 1] = top & 0x7fff;
    product[2 * DIGITS - 1] = 0;
    for (size_t i = 0; i < F25519_WORDS; i++) {
        uint32_t low = product[2 * i] + 38U * product[DIGITS + 2 * i] + carry;
        uint32_t high = product[2 * i + 1] + 38U * product[DIGITS + 2 * i + 1] + (low >> 16);

        out->word[i] = (low & 0xffff) | high << 16;
        carry = high >> 16;
    }
}

void cpq_f25519_square(struct f25519 *out, const struct f25519 *a)
{
    cpq_f25519_multiply(out, a, a);
}

void cpq_f25519_subtract(struct f25519 *out, const struct f25519 *a, const struct f25519 *b)
{
    uint32_t borrow = 0;

    for (size_t i = 0; i < F25519_WORDS; i++) {
        uint64_t difference = (uint64_t)a->word[i] - b->word[i] - borrow;

        out->word[i] = (uint32_t)difference;
        borrow = (uint32_t)(difference >> 63);
    }

    /* A borrow added 2^256 = 38. As b is tight, taking 38 off cannot borrow again. */
    borrow *= 38;
    for (size_t i = 0; i < F25519_WORDS; i++) {
        uint64_t difference = (uint64_t)out->word[i] - borrow;

        out->word[i] = (uint32_t)difference;
        borrow = (uint32_t)(difference >> 63);
    }
}
