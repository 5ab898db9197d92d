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

/*
 * Horner's rule, from the last coefficient to the first. Each pass over the number takes four
 * steps, each with its own carry, which starts as the coefficient and stays below 2^12.
 */
static void cpq_kemeleon_append_digits(uint16_t *number, const uint8_t *packed)
{
    const uint32_t q = cpq_opaque(Q); /* one multiply, rather than shifts and adds */
    size_t limbs = FILLER_LIMBS;

    for (size_t offset = CPQ_KEMELEON_PACKED_BYTES; offset > 0; offset -= 6) {
        const uint8_t *bytes = packed + offset - 6;
        uint32_t carry0 = bytes[0] | (bytes[1] & 0xfU) << 8;
        uint32_t carry1 = bytes[1] >> 4 | (uint32_t)bytes[2] << 4;
        uint32_t carry2 = bytes[3] | (bytes[4] & 0xfU) << 8;
        uint32_t carry3 = bytes[4] >> 4 | (uint32_t)bytes[5] << 4;

        limbs += 3;
        for (size_t i = 0; i < limbs; i++) {
            carry3 += number[i] * q;
            carry2 += (carry3 & 0xffffU) * q;
            carry1 += (carry2 & 0xffffU) * q;
            carry0 += (carry1 & 0xffffU) * q;
            number[i] = (uint16_t)carry0;
            carry3 >>= 16;
            carry2 >>= 16;
            carry1 >>= 16;
            carry0 >>= 16;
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
