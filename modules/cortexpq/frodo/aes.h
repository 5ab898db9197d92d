/*
 * AES-128 by table look-ups, for FrodoKEM's public matrix alone: its addresses depend on the key
 * and the data. A block is four columns, each a little-endian word.
 */
#ifndef CORTEXPQ_FRODO_AES_H
#define CORTEXPQ_FRODO_AES_H

#include <stdint.h>

struct frodo_aes {
    /* The column (2 s, s, s, 3 s) for s = SubBytes(index). In RAM, which has no wait states. */
    uint32_t table[256];
    uint32_t round_keys[11][4];
};

void cpq_frodo_aes_init(struct frodo_aes *aes, const uint8_t key[16]);

/* The state after round 2 for a block that is zero but for its first column. */
void cpq_frodo_aes_start(uint32_t state[4], uint32_t first_column, const struct frodo_aes *aes);

/* Rounds 3 to 10 on the state left ^ right. `out` is 16 bytes, aligned to 4. */
void cpq_frodo_aes_finish(void *out, const uint32_t left[4], const uint32_t right[4],
                          const struct frodo_aes *aes);

#endif
