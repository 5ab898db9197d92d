/* What the sponge needs from a permutation, which keeps its lanes in any bit order it likes. */
#ifndef CORTEXPQ_KECCAK_LANES_H
#define CORTEXPQ_KECCAK_LANES_H

#include <stddef.h>
#include <stdint.h>

#define LANE_BYTES 8

void cpq_keccak_clear(uint64_t lanes[25]);
void cpq_keccak_f1600(uint64_t lanes[25]);

/* Both move `count` whole lanes, at least one, as little-endian bytes with any alignment. */
void cpq_keccak_xor_lanes(uint64_t *lanes, const uint8_t *in, size_t count);
void cpq_keccak_read_lanes(uint8_t *out, const uint64_t *lanes, size_t count);

/* Flips bit 63, which ends the padding. */
static inline void flip_top_bit(uint64_t *lane)
{
    /* Interleaving leaves this bit where it is: last in the second word. */
    *lane ^= UINT64_C(1) << 63;
}

#endif
