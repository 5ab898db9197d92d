#include "benes.h"

#include <stdbool.h>

/* Swaps lanes less than 32 apart. Each word has 16 control bits. */
static void swap_within_words(uint32_t *vector, unsigned words, const uint8_t *control,
                              unsigned distance)
{
    for (size_t w = 0; w < words; w++) {
        uint32_t swaps = load16(control + 2 * w);

        /* Spread the control bits over the lower lane of each pair. */
#pragma GCC unroll 4
        for (unsigned gap = 4; gap > 0; gap--) {
            if (1U << gap > distance) {
                swaps = (swaps | swaps << (1U << (gap - 1))) & lower_lanes(gap - 1);
            }
        }
        uint32_t change = (vector[w] ^ vector[w] >> distance) & swaps;
        vector[w] ^= change | change << distance;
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

/* The layers mirror each other, so the inverse only takes their control bits in reverse. */
static void apply_network(uint32_t *vector, const uint8_t *control, unsigned bits, bool inverse)
{
    unsigned words = (1U << bits) / 32;
    unsigned last = 2 * bits - 2;

    for (unsigned step = 0, distance = 1; step <= last; step++) {
        const uint8_t *layer = control + (inverse ? last - step : step) * BENES_LAYER_BYTES(bits);

        if (distance < 32) {
            swap_within_words(vector, words, layer, distance);
        } else {
            swap_between_words(vector, words, layer, distance / 32);
        }
        distance = step < last / 2 ? distance * 2 : distance / 2;
    }
}

void cpq_benes_to_code_order(uint32_t *vector, const uint8_t *control, unsigned bits)
{
    apply_network(vector, control, bits, false);
}

void cpq_benes_to_field_order(uint32_t *vector, const uint8_t *control, unsigned bits)
{
    apply_network(vector, control, bits, true);
}
