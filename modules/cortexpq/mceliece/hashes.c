#include "hashes.h"

void cpq_mceliece_start_shake(struct cpq_keccak *state, uint8_t domain, const uint8_t *in,
                              size_t length)
{
    cpq_shake256_init(state);
    cpq_keccak_absorb(state, &domain, 1);
    cpq_keccak_absorb(state, in, length);
}

void cpq_mceliece_digest(uint8_t out[CPQ_MCELIECE_HASH_BYTES], const uint8_t *in, size_t length)
{
    struct cpq_keccak state;

    cpq_sha3_256_init(&state);
    cpq_keccak_absorb(&state, in, length);
    cpq_keccak_squeeze(out, CPQ_MCELIECE_HASH_BYTES, &state);
}
