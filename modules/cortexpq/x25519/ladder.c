/* In a file of its own, so that it stays a function that a leakage test can name as its window. */
#include "ladder.h"

void cpq_x25519_ladder(struct ladder25519 *ladder, const uint8_t *scalar, unsigned bits)
{
    uint32_t previous = 0;

    while (bits-- > 0) {
        uint32_t bit = scalar[bits / 8] >> (bits % 8) & 1;

        cpq_x25519_ladder_step(ladder, bit ^ previous);
        previous = bit;
    }
}
