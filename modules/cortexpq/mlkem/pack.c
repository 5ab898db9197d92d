/* Polynomials to bytes. Eight fields of `bits` bits fill `bits` bytes: a group. */
#include "modular.h"
#include "poly.h"
#include "words.h"

#define GROUP 8

/* Writes field(coefficient, bits), which must fit `bits` bits, for each coefficient. */
INLINE void write_fields(uint8_t *out, const struct poly *poly, size_t bits,
                         uint32_t (*field)(int32_t coefficient, size_t bits))
{
    const int16_t *end = poly->coefficients + MLKEM_N;

    for (const int16_t *group = poly->coefficients; group != end; group += GROUP, out += bits) {
        uint32_t word = 0;

#pragma GCC unroll 8
        for (size_t i = 0; i < GROUP; i++) {
            uint32_t value = field(group[i], bits);
            size_t shift = i * bits % 32;

            word |= value << shift;
            if (shift + bits >= 32) {
                store_word(out + i * bits / 32 * 4, word);
                word = value >> (32 - shift);
            }
        }
        store_up_to_word(out + bits / 4 * 4, word, bits % 4);
    }
}

INLINE uint32_t residue(int32_t coefficient, size_t bits)
{
    uint32_t centred = (uint32_t)multiply(coefficient, MLKEM_TIMES_ONE);

    (void)bits;
    return centred + (cpq_opaque(centred >> 31) * MLKEM_Q);
}

/*
 * The top bits of the fraction coefficient / q, rounded. The multiplier is 0.41 too small, which
 * changes no result within the bounds in poly.h; the tests try every value.
 */
INLINE uint32_t compressed(int32_t coefficient, size_t bits)
{
    uint32_t fraction = (uint32_t)coefficient * cpq_opaque(MLKEM_TIMES_ONE);

    return (fraction + cpq_opaque(1U << (31 - bits))) >> (32 - bits);
}

void cpq_mlkem_pack(uint8_t out[MLKEM_PACKED_BYTES], const struct poly *poly)
{
    write_fields(out, poly, 12, residue);
}

void cpq_mlkem_compress(uint8_t *out, const struct poly *poly, size_t bits)
{
    if (bits == 1) {
        write_fields(out, poly, 1, compressed);
    } else if (bits == 4) {
        write_fields(out, poly, 4, compressed);
    } else if (bits == 5) {
        write_fields(out, poly, 5, compressed);
    } else if (bits == 10) {
        write_fields(out, poly, 10, compressed);
    } else {
        write_fields(out, poly, 11, compressed);
    }
}
