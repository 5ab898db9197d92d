/*
 * SHA-1 (FIPS 180-4), used as sha2.h describes. Collisions can be found, so it is only for
 * formats that prescribe it, such as ICAO's password from the machine-readable zone.
 */
#ifndef CORTEXPQ_SHA1_H
#define CORTEXPQ_SHA1_H

#include <stddef.h>
#include <stdint.h>

#define CPQ_SHA1_BYTES       20
#define CPQ_SHA1_BLOCK_BYTES 64

struct cpq_sha1 {
    uint32_t chain[5];
    uint64_t length;
    uint8_t block[CPQ_SHA1_BLOCK_BYTES];
};

void cpq_sha1_init(struct cpq_sha1 *state);
void cpq_sha1_update(struct cpq_sha1 *state, const uint8_t *in, size_t length);
void cpq_sha1_final(uint8_t out[CPQ_SHA1_BYTES], struct cpq_sha1 *state);

#endif
