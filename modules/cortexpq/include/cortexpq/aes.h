/*
 * AES-128 and AES-256 (FIPS 197), one block at a time. No look-up depends on the key or the data.
 * Buffers need no alignment, and `out` may be `in`. The caller wipes the state.
 */
#ifndef CORTEXPQ_AES_H
#define CORTEXPQ_AES_H

#include <stddef.h>
#include <stdint.h>

#define CPQ_AES_BLOCK_BYTES 16

/* The fields are private. One state serves both directions. */
struct cpq_aes {
    uint32_t round_keys[15 * 4];
    uint32_t rounds;
};

/* `key_bytes` is 16 or 32. */
void cpq_aes_init(struct cpq_aes *state, const uint8_t *key, size_t key_bytes);

void cpq_aes_encrypt(uint8_t out[CPQ_AES_BLOCK_BYTES], const uint8_t in[CPQ_AES_BLOCK_BYTES],
                     const struct cpq_aes *state);
void cpq_aes_decrypt(uint8_t out[CPQ_AES_BLOCK_BYTES], const uint8_t in[CPQ_AES_BLOCK_BYTES],
                     const struct cpq_aes *state);

#endif
