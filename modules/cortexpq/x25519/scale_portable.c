/* Multiplication by a small number, with no product beyond 32 bits. The Cortex-M3 uses it too. */
#include "field.h"

#include <stddef.h>

/* a + b * factor + carry, for a factor below 2^20 and a carry below 2^26, in digits of 11 bits. */
static uint32_t scale_word(uint32_t a, uint32_t b, uint32_t factor, uint32_t *carry)
{
    uint32_t low = (a & 0x7ff) + (b & 0x7ff) * factor + *carry;
    uint32_t middle = (a >> 11 & 0x7ff) + (b >> 11 & 0x7ff) * factor + (low >> 11);
    uint32_t high = (a >> 22) + (b >> 22) * factor + (middle >> 11);

    *carry = high >> 10;
    return (low & 0x7ff) | (middle & 0x7ff) << 11 | high << 22;
}

void cpq_f25519_add_scaled(struct f25519 *out, const struct f25519 *a, const struct f25519 *b,
                           uint32_t factor)
{
    const size_t last = F25519_WORDS - 1;
    uint32_t carry = 0;
    uint32_t top = scale_word(a->word[last], b->word[last], factor, &carry);

    carry = 19 * (carry << 1 | top >> 31);
    for (size_t i = 0; i < last; i++) {
        out->word[i] = scale_word(a->word[i], b->word[i], factor, &carry);
    }
    out->word[last] = (top & 0x7fffffff) + carry;
}
