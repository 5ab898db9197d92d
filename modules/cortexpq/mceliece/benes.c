#include "benes.h"

/* Swaps lanes 2^shift apart, shift < 5. Each word has 16 control bits. */
static void swap_within_words(uint32_t *vector, unsigned words, const uint8_t *control,
                              unsigned shift)
{
    for (size_t w = 0; w < words; w++) {
        uint32_t swaps = load16(control + 2 * w);

        /* Spread the control bits over the lower lane of each pair. */
#pragma GCC unroll 4
        for (unsigned gap = 4; gap > 0; gap--) {
            if (gap > shift) {
                swaps = (swaps | swaps << (1U << (gap - 1))) & lower_lanes(gap - 1);
            }
        }
        uint32_t change = (vector[w] ^ vector[w] >> (1U << shift)) & swaps;
        vector[w] ^= change | change << (1U << shift);
    }
}

static void swap_between_words(uint32_t *vector, unsigned words, const uint8_t *control,
                               unsigned distance)
{
    for (unsigned start = 0; start < words; start += 2 * distance) {
        for (unsigned w = start; w < start + distance; w++, control += 4) {
            uint32_t change = (vector[w] ^ vector[w + distance]) & load32(control);

            vector[w] ^= change;
            vector[w + distance] ^= change;
        }
    }
}

static void apply_layer(uint32_t *vector, const uint8_t *control, unsigned bits, unsigned layer)
{
    unsigned words = (1U << bits) / 32;
    unsigned shift = layer < bits ? layer : 2 * bits - 2 - layer;

    control += layer * BENES_LAYER_BYTES(bits);
    if (shift < 5) {
        swap_within_words(vector, words, control, shift);
    } else {
        swap_between_words(vector, words, control, 1U << (shift - 5));
    }
}

void cpq_benes_to_code_order(uint32_t *vector, const uint8_t *control, unsigned bits)
{
    for (unsigned layer = 0; layer < 2 * bits - 1; layer++) {
        apply_layer(vector, control, bits, layer);
    }
}

void cpq_benes_to_field_order(uint32_t *vector, const uint8_t *control, unsigned bits)
{
    for (unsigned layer = 2 * bits - 1; layer-- > 0;) {
        apply_layer(vector, control, bits, layer);
    }
}
