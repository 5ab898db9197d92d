/*
 * SHA-256 and SHA-512 (FIPS 180-4). Input comes in any pieces, with any alignment, up to 2^61
 * bytes. A state may be copied. `final` wipes it; the caller wipes one that it abandons.
 */
#ifndef CORTEXPQ_SHA2_H
#define CORTEXPQ_SHA2_H

#include <stddef.h>
#include <stdint.h>

#define CPQ_SHA256_BYTES       32
#define CPQ_SHA256_BLOCK_BYTES 64
#define CPQ_SHA512_BYTES       64
#define CPQ_SHA512_BLOCK_BYTES 128

struct cpq_sha256 {
    uint32_t chain[8];
    uint64_t length;
    uint8_t block[CPQ_SHA256_BLOCK_BYTES];
};

struct cpq_sha512 {
    uint64_t chain[8];
    uint64_t length;
    uint8_t block[CPQ_SHA512_BLOCK_BYTES];
};

void cpq_sha256_init(struct cpq_sha256 *state);
void cpq_sha256_update(struct cpq_sha256 *state, const uint8_t *in, size_t length);
void cpq_sha256_final(uint8_t out[CPQ_SHA256_BYTES], struct cpq_sha256 *state);

void cpq_sha512_init(struct cpq_sha512 *state);
void cpq_sha512_update(struct cpq_sha512 *state, const uint8_t *in, size_t length);
void cpq_sha512_final(uint8_t out[CPQ_SHA512_BYTES], struct cpq_sha512 *state);

#endif
