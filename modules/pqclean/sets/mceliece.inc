/* Classic McEliece for one parameter set. */
#include UPSTREAM_PARAMS_H

#include "tape.h"

#include <cortexpq/secret.h>

enum {
    KEYGEN_SEED_BYTES = 32,
    /* One attempt at an error vector: 16 bits a position, twice over if some can be too large. */
    ENCAPS_SEED_BYTES = (SYS_N == 1 << GFBITS ? 2 : 4) * SYS_T,
};

/* PQClean fails only on nonzero padding bits, which only the 6960119 sets have. */
static int padding_verdict(int upstream_result, uint8_t *shared_secret)
{
    if (upstream_result != 0) {
        cpq_wipe(shared_secret, SET_SHARED_BYTES);
        return CPQ_ERROR_KEY;
    }
    return CPQ_OK;
}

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
    int result = UPSTREAM_ENCAPS(ciphertext, shared_secret, public_key);
    pqclean_tape_eject();
    return padding_verdict(result, shared_secret);
}

static int decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key)
{
    return padding_verdict(UPSTREAM_DECAPS(shared_secret, ciphertext, secret_key), shared_secret);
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
