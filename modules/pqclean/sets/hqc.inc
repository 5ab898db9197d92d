/* HQC for one parameter set. A seed is the bytes that PQClean draws, in the order drawn. */
#include UPSTREAM_PARAMETERS_H

#include "tape.h"

enum {
    KEYGEN_SEED_BYTES = SEED_BYTES + VEC_K_SIZE_BYTES + SEED_BYTES,
    ENCAPS_SEED_BYTES = VEC_K_SIZE_BYTES + SALT_SIZE_BYTES,
};

static int keygen(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed)
{
    struct pqclean_tape tape;

    pqclean_tape_insert(&tape, seed, KEYGEN_SEED_BYTES);
    UPSTREAM_KEYGEN(public_key, secret_key);
    pqclean_tape_eject();
    return CPQ_OK;
}

static int encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                  const uint8_t *seed)
{
    struct pqclean_tape tape;

    pqclean_tape_insert(&tape, seed, ENCAPS_SEED_BYTES);
    UPSTREAM_ENCAPS(ciphertext, shared_secret, public_key);
    pqclean_tape_eject();
    return CPQ_OK;
}

static int decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key)
{
    /* PQClean's result tells whether it rejected, which implicit rejection is meant to hide. */
    (void)UPSTREAM_DECAPS(shared_secret, ciphertext, secret_key);
    return CPQ_OK;
}

const struct cpq_kem SET_DESCRIPTOR = {
    .name = SET_NAME,
    .public_key_bytes = SET_PUBLIC_KEY_BYTES,
    .secret_key_bytes = SET_SECRET_KEY_BYTES,
    .ciphertext_bytes = SET_CIPHERTEXT_BYTES,
    .shared_secret_bytes = SET_SHARED_BYTES,
    .keygen_seed_bytes = KEYGEN_SEED_BYTES,
    .encaps_seed_bytes = ENCAPS_SEED_BYTES,
    .keygen = keygen,
    .encaps = encaps,
    .decaps = decaps,
};
