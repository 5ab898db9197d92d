/* Between bytes and matrix entries, eight at a time. Entries count modulo q = 2^modulus_bits. */
#include "internal.h"

/* Frodo.Pack: most significant bit first. */
void cpq_frodo_pack(uint8_t *out, const uint16_t entries[8], const struct frodo_level *level)
{
    const unsigned bits = level->modulus_bits;
    uint32_t window = 0;
    unsigned held = 0;

    for (size_t i = 0; i < 8; i++) {
        window = window << bits | (entries[i] & ((1U << bits) - 1));
        for (held += bits; held >= 8; held -= 8) {
            *out++ = (uint8_t)(window >> (held - 8));
        }
    }
}

/* Frodo.Unpack, but bits above the modulus are not cleared. */
void cpq_frodo_unpack(uint16_t entries[8], const uint8_t *in, const struct frodo_level *level)
{
    const unsigned bits = level->modulus_bits;
    uint32_t window = 0;
    unsigned held = 0;

    for (size_t i = 0; i < 8; i++) {
        for (; held < bits; held += 8) {
            window = window << 8 | *in++;
        }
        held -= bits;
        entries[i] = (uint16_t)(window >> held);
    }
}

/* Frodo.Sample: the results lie within [-12, 12], in two's complement. */
void cpq_frodo_sample(uint16_t entries[8], struct cpq_keccak *noise,
                      const struct frodo_level *level)
{
    cpq_keccak_squeeze((uint8_t *)entries, 8 * sizeof(entries[0]), noise);
    for (size_t i = 0; i < 8; i++) {
        uint32_t uniform = entries[i] >> 1;
        uint32_t negative = entries[i] & 1U;
        uint32_t magnitude = 0;

        for (size_t z = 0; z < level->noise_threshold_count; z++) {
            magnitude += (level->noise_thresholds[z] - uniform) >> 31;
        }
        entries[i] = (uint16_t)((magnitude ^ -negative) + negative);
    }
}

/* Frodo.Encode of B bytes: B bits go to the top of each entry, least significant first. */
void cpq_frodo_add_message(uint16_t entries[8], const uint8_t *message,
                           const struct frodo_level *level)
{
    const size_t bits = level->secret_bytes / 8;
    uint32_t word = 0;

    for (size_t i = 0; i < bits; i++) {
        word |= (uint32_t)message[i] << (8 * i);
    }
    for (size_t i = 0; i < 8; i++) {
        entries[i] += (uint16_t)(word >> (bits * i) << (level->modulus_bits - bits));
    }
}

/* Frodo.Decode, to B bytes. */
void cpq_frodo_round_message(uint8_t *message, const uint16_t entries[8],
                             const struct frodo_level *level)
{
    const size_t bits = level->secret_bytes / 8;
    const size_t dropped = level->modulus_bits - bits;
    uint32_t word = 0;

    for (size_t i = 0; i < 8; i++) {
        uint32_t rounded = (entries[i] + (1U << (dropped - 1))) >> dropped;

        word |= (rounded & ((1U << bits) - 1)) << (bits * i);
    }
    for (size_t i = 0; i < bits; i++) {
        message[i] = (uint8_t)(word >> (8 * i));
    }
}
