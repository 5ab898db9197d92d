/*
 * Between bytes and coefficients. Eight fields of b bits fill b bytes, so the helpers take eight at
 * a time, and are inlined so that a constant width turns every shift and offset into a constant.
 */
#include <string.h>

#include "internal.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "fields are read a word at a time");

#define INLINE static inline __attribute__((always_inline))

#define H1 (1U << (SABER_Q_BITS - SABER_P_BITS - 1))

/* A word that starts with field `index` of eight and holds all of it. `bits` is 4 to 13. */
INLINE uint32_t from_field(const uint8_t *group, unsigned index, unsigned bits)
{
    const unsigned wanted = index * bits / 8;
    const unsigned offset = wanted + 4 <= bits ? wanted : bits - 4;
    uint32_t word;

    memcpy(&word, group + offset, sizeof(word));
    return word >> (index * bits - 8 * offset);
}

INLINE void unpack(struct saber_poly *poly, const uint8_t *in, unsigned bits)
{
    for (int32_t *x = poly->at; x < poly->at + SABER_N; x += 8, in += bits) {
#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            x[i] = (int32_t)(from_field(in, i, bits) << (32 - bits)) >> (32 - bits);
        }
    }
}

/* Packs (coefficient + addend) >> shift. */
INLINE void pack(uint8_t *out, const struct saber_poly *poly, uint32_t addend, unsigned shift,
                 unsigned bits)
{
    for (const int32_t *x = poly->at; x < poly->at + SABER_N; x += 8) {
        uint32_t window = 0;
        unsigned held = 0;

#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++) {
            window |= ((((uint32_t)x[i] + addend) >> shift) & ((1U << bits) - 1)) << held;
            held += bits;
            if (held >= 16) {
                memcpy(out, &(uint16_t){(uint16_t)window}, 2);
                out += 2;
                window >>= 16;
                held -= 16;
            }
        }
        if (held != 0) {
            *out++ = (uint8_t)window;
        }
    }
}

/* Each coefficient is the weight of its field's low half minus that of the high half. */
INLINE void sample(struct saber_poly *poly, const uint8_t *in, unsigned bits)
{
    const unsigned half = bits / 2;
    const uint32_t half_mask = (1U << half) - 1;
    const unsigned together = bits <= 8 ? 4 : 2; /* fields that from_field() brings whole */
    const uint32_t lowest_bits = (UINT32_MAX >> (32 - together * bits)) / half_mask;

    for (int32_t *x = poly->at; x < poly->at + SABER_N; x += 8, in += bits) {
        uint32_t weights = 0;

#pragma GCC unroll 8
        for (unsigned i = 0; i < 8; i++, weights >>= bits) {
            if (i % together == 0) {
                const uint32_t word = from_field(in, i, bits);

                weights = 0;
#pragma GCC unroll 5
                for (unsigned bit = 0; bit < half; bit++) {
                    weights += (word >> bit) & lowest_bits;
                }
            }
            x[i] = (int32_t)(weights & half_mask) - (int32_t)((weights >> half) & half_mask);
        }
    }
}

void cpq_saber_unpack_q(struct saber_poly *poly, const uint8_t *in)
{
    unpack(poly, in, SABER_Q_BITS);
}

void cpq_saber_unpack_p(struct saber_poly *poly, const uint8_t *in)
{
    unpack(poly, in, SABER_P_BITS);
}

void cpq_saber_pack_q(uint8_t *out, const struct saber_poly *poly)
{
    pack(out, poly, 0, 0, SABER_Q_BITS);
}

void cpq_saber_round_to_p(uint8_t *out, const struct saber_poly *poly)
{
    pack(out, poly, H1, SABER_Q_BITS - SABER_P_BITS, SABER_P_BITS);
}

/* The results lie within [-noise_bits / 2, noise_bits / 2]. */
void cpq_saber_sample(struct saber_poly *poly, const uint8_t *in, unsigned noise_bits)
{
    if (noise_bits == 6) {
        sample(poly, in, 6);
    } else if (noise_bits == 8) {
        sample(poly, in, 8);
    } else {
        sample(poly, in, 10);
    }
}

/* c_m: the top bits, modulo p, of v' + h1 - m p / 2. */
void cpq_saber_make_hint(uint8_t *hint, const struct saber_poly *poly, const uint8_t *message,
                         unsigned hint_bits)
{
    uint32_t window = 0;
    unsigned held = 0;

    for (size_t i = 0; i < SABER_N; i++) {
        uint32_t bit = (uint32_t)message[i / 8] >> (i % 8);
        uint32_t top_aligned = (((uint32_t)poly->at[i] + H1) << (32 - SABER_P_BITS)) ^ (bit << 31);

        window |= top_aligned >> (32 - hint_bits) << held;
        held += hint_bits;
        if (held >= 8) {
            *hint++ = (uint8_t)window;
            window >>= 8;
            held -= 8;
        }
    }
}

/* m: the top bit, modulo p, of v + h2 - c_m p / T. */
void cpq_saber_use_hint(uint8_t *message, const struct saber_poly *poly, const uint8_t *hint,
                        unsigned hint_bits)
{
    const unsigned scale = SABER_P_BITS - hint_bits;
    const uint32_t h2 = (1U << (SABER_P_BITS - 2)) - (1U << (scale - 1)) + H1;
    uint32_t window = 0;
    unsigned held = 0;

    for (const int32_t *x = poly->at; x < poly->at + SABER_N; x += 8) {
        uint32_t byte = 0;

        for (unsigned i = 0; i < 8; i++) {
            if (held < hint_bits) {
                window |= (uint32_t)*hint++ << held;
                held += 8;
            }
            /* The later fields in the window are multiples of p here. */
            byte |= ((((uint32_t)x[i] + h2 - (window << scale)) >> (SABER_P_BITS - 1)) & 1) << i;
            window >>= hint_bits;
            held -= hint_bits;
        }
        *message++ = (uint8_t)byte;
    }
}
