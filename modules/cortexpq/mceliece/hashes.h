#ifndef CORTEXPQ_MCELIECE_HASHES_H
#define CORTEXPQ_MCELIECE_HASHES_H

#include <cortexpq/mceliece.h>

/* The first byte of each input to SHAKE256. The first three are the specification's. */
enum {
    DOMAIN_REJECTED = 0,
    DOMAIN_SESSION = 1,
    DOMAIN_KEY = 64,
    DOMAIN_MASK = 128,
    DOMAIN_ERRORS = 129,
};

/* The caller may absorb more, and wipes the state. */
void cpq_mceliece_start_shake(struct cpq_keccak *state, uint8_t domain, const uint8_t *in,
                              size_t length);

/* SHA3-256 of public data: a chunk, or the hashes of a key's chunks. */
void cpq_mceliece_digest(uint8_t out[CPQ_MCELIECE_HASH_BYTES], const uint8_t *in, size_t length);

#endif
