#include "poly.h"

#include <cortexpq/keccak.h>
#include <cortexpq/secret.h>

#define BYTES_PER_ETA (MLKEM_N / 4)

void cpq_mlkem_add_noise(struct poly *poly, const uint8_t seed[MLKEM_SEED_BYTES], size_t nonce,
                         size_t eta)
{
    const uint8_t nonce_byte = (uint8_t)nonce;
    _Alignas(4) uint8_t random[3 * BYTES_PER_ETA];
    struct cpq_keccak prf;

    cpq_shake256_init(&prf);
    cpq_keccak_absorb(&prf, seed, MLKEM_SEED_BYTES);
    cpq_keccak_absorb(&prf, &nonce_byte, 1);
    cpq_keccak_squeeze(random, eta * BYTES_PER_ETA, &prf);
    if (eta == 2) {
        cpq_mlkem_add_binomial2(poly, random);
    } else {
        cpq_mlkem_add_binomial3(poly, random);
    }
    cpq_wipe(random, eta * BYTES_PER_ETA);
    cpq_wipe(&prf, sizeof(prf));
}
