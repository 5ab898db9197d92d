#include <cortexpq/kemeleon.h>
#include <cortexpq/secret.h>

#include <stddef.h>

#define Q 3329U

/* Limbs have 16 bits, because the Cortex-M3's long multiply takes variable time. */
#define SEED_LIMBS   (CPQ_KEMELEON_SEED_BYTES / 2)
#define FILLER_LIMBS 9
/* Four coefficients add under 3 limbs; the assembly rounds the total up to 104 words. */
#define NUMBER_LIMBS 208

/* floor(2^3128 / 3329^256), which has 133 bits. */
static const uint16_t filler_bound[FILLER_LIMBS] = {
    0xa0d3, 0xab95, 0x6d16, 0x0cb7, 0x1071, 0xa13b, 0xed10, 0xdbf2, 0x0017,
};

/*
 * Turns a zero `number` into floor(seed * bound / 2^272), dropping one low limb of the product for
 * each limb of the seed. A product and two limbs fit 32 bits.
 */
static void draw_filler(uint16_t *number, const uint8_t *seed)
{
    for (size_t i = 0; i < SEED_LIMBS; i++) {
        uint32_t digit = seed[2 * i] | (uint32_t)seed[2 * i + 1] << 8;
        uint32_t carry = (digit * filler_bound[0] + number[0]) >> 16;

        for (size_t j = 1; j < FILLER_LIMBS; j++) {
            carry += digit * filler_bound[j] + number[j];
            number[j - 1] = (uint16_t)carry;
            carry >>= 16;
        }
        number[FILLER_LIMBS - 1] = (uint16_t)carry;
    }
}

#ifdef CONFIG_CORTEXPQ_ASM_M4

void cpq_kemeleon_append_digits(uint16_t *number, const uint8_t *packed);

#else

/* Limb `index` of a power of q. The compiler works these out. */
#define LIMB_OF(power, index) ((uint32_t)((power) >> 16 * (index)) & 0xffffU)
#define Q2                    ((uint64_t)Q * Q)
#define Q3                    (Q2 * Q)
#define Q4                    (Q2 * Q2)

/*
 * Horner's rule in base q^4, from the last coefficients to the first. The three limbs of q^4 add up
 * to 64426, which is why a column of products and its carry fit 32 bits.
 */
static void cpq_kemeleon_append_digits(uint16_t *number, const uint8_t *packed)
{
    /* Hidden from the compiler, which would replace multiplies by longer shifts and adds. */
    const uint32_t base0 = cpq_opaque(LIMB_OF(Q4, 0));
    const uint32_t base1 = cpq_opaque(LIMB_OF(Q4, 1));
    const uint32_t base2 = cpq_opaque(LIMB_OF(Q4, 2));
    const uint16_t *end = number + FILLER_LIMBS;

    for (size_t offset = CPQ_KEMELEON_PACKED_BYTES; offset > 0; offset -= 6) {
        const uint8_t *bytes = packed + offset - 6;
        uint32_t a0 = bytes[0] | (bytes[1] & 0xfU) << 8;
        uint32_t a1 = bytes[1] >> 4 | (uint32_t)bytes[2] << 4;
        uint32_t a2 = bytes[3] | (bytes[4] & 0xfU) << 8;
        uint32_t a3 = bytes[4] >> 4 | (uint32_t)bytes[5] << 4;
        /* The carry is low + 2^16 * high, with high < 1.9 * 10^9. It starts as the new digit. */
        uint32_t low = a0 + a1 * Q + a2 * LIMB_OF(Q2, 0) + a3 * LIMB_OF(Q3, 0);
        uint32_t high = a2 * (uint32_t)(Q2 >> 16) + a3 * (uint32_t)(Q3 >> 16);

        end += 3;
        for (uint16_t *limbs = number; limbs != end; limbs += 3) {
#pragma GCC unroll 3
            for (size_t i = 0; i < 3; i++) {
                uint32_t limb = limbs[i];
                uint32_t column = limb * base0 + low;

                limbs[i] = (uint16_t)column;
                low = limb * base1 + high + (column >> 16);
                high = limb * base2;
            }
        }
    }
}

#endif

void cpq_kemeleon_encode(uint8_t out[CPQ_KEMELEON_ENCODED_BYTES],
                         const uint8_t packed[CPQ_KEMELEON_PACKED_BYTES],
                         const uint8_t seed[CPQ_KEMELEON_SEED_BYTES])
{
    _Alignas(4) uint16_t number[NUMBER_LIMBS] = {0};

    draw_filler(number, seed);
    cpq_kemeleon_append_digits(number, packed);
    for (size_t i = 0; i < CPQ_KEMELEON_ENCODED_BYTES / 2; i++) {
        out[2 * i] = (uint8_t)number[i];
        out[2 * i + 1] = (uint8_t)(number[i] >> 8);
    }
    out[CPQ_KEMELEON_ENCODED_BYTES - 1] = (uint8_t)number[CPQ_KEMELEON_ENCODED_BYTES / 2];
    cpq_wipe(number, sizeof(number));
}
