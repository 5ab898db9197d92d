/* Bytes to polynomials. Eight fields of `bits` bits fill `bits` bytes: a group. */
#include "modular.h"
#include "poly.h"
#include "words.h"

#define GROUP 8

/* Replaces each coefficient with update(coefficient, its field, bits). */
INLINE void read_fields(struct poly *poly, const uint8_t *in, size_t bits,
                        int32_t (*update)(int32_t coefficient, uint32_t field, size_t bits))
{
    const int16_t *end = poly->coefficients + MLKEM_N;

    for (int16_t *group = poly->coefficients; group != end; group += GROUP, in += bits) {
        uint32_t word = load_up_to_word(in, bits);

#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++) {
            size_t shift = i * bits % 32;
            size_t next = i * bits / 32 * 4 + 4;
            uint32_t value = word >> shift;

            if (shift + bits >= 32 && next < bits) {
                word = load_up_to_word(in + next, bits - next);
                value |= word << (32 - shift);
            }
            group[i] = (int16_t)update(group[i], value & ((1U << bits) - 1), bits);
        }
    }
}

INLINE int32_t unchanged(int32_t coefficient, uint32_t field, size_t bits)
{
    (void)coefficient;
    (void)bits;
    return (int32_t)field;
}

INLINE int32_t decompressed(int32_t coefficient, uint32_t field, size_t bits)
{
    (void)coefficient;
    return ((int32_t)field * opaque_q() + (int32_t)cpq_opaque(1U << (bits - 1))) >> bits;
}

INLINE int32_t minus_decompressed(int32_t coefficient, uint32_t field, size_t bits)
{
    return coefficient - decompressed(0, field, bits);
}

INLINE int32_t plus_message_bit(int32_t coefficient, uint32_t field, size_t bits)
{
    (void)bits;
    /* A compiler that knew the field to be one bit could branch on it. */
    return coefficient + (int32_t)(cpq_opaque(field) * cpq_opaque((MLKEM_Q + 1) / 2));
}

void cpq_mlkem_unpack(struct poly *poly, const uint8_t in[MLKEM_PACKED_BYTES])
{
    read_fields(poly, in, 12, unchanged);
}

void cpq_mlkem_decompress(struct poly *poly, const uint8_t *in, size_t bits)
{
    if (bits == 10) {
        read_fields(poly, in, 10, decompressed);
    } else {
        read_fields(poly, in, 11, decompressed);
    }
}

void cpq_mlkem_subtract_decompressed(struct poly *poly, const uint8_t *in, size_t bits)
{
    if (bits == 4) {
        read_fields(poly, in, 4, minus_decompressed);
    } else {
        read_fields(poly, in, 5, minus_decompressed);
    }
}

void cpq_mlkem_add_message(struct poly *poly, const uint8_t message[MLKEM_SEED_BYTES])
{
    read_fields(poly, message, 1, plus_message_bit);
}
