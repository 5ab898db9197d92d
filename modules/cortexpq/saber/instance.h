/*
 * The descriptor of one parameter set. Each set has its own entry points, so that it takes only
 * the stack that its own rank needs. The including file defines the parameters and sizes.
 * An ephemeral key is simply the secret key.
 */
#include <cortexpq/saber.h>
#include <string.h>

#include "internal.h"

#define PUBLIC_KEY_OFFSET (RANK * SABER_Q_POLY_BYTES)

static void generate_ephemeral(void *key, const uint8_t *seed, const uint8_t *hide_seed)
{
    struct saber_poly vector[RANK];

    (void)hide_seed;
    cpq_saber_keygen(key, seed, &(struct saber){RANK, NOISE_BITS, HINT_BITS, vector});
}

static int keygen(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed)
{
    generate_ephemeral(secret_key, seed, NULL);
    memcpy(public_key, secret_key + PUBLIC_KEY_OFFSET, PUBLIC_KEY_BYTES);
    return CPQ_OK;
}

static int encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                  const uint8_t *seed)
{
    struct saber_poly vector[RANK];

    cpq_saber_encaps(ciphertext, shared_secret, public_key, seed,
                     &(struct saber){RANK, NOISE_BITS, HINT_BITS, vector});
    return CPQ_OK;
}

static int decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key)
{
    struct saber_poly vector[RANK];

    cpq_saber_decaps(shared_secret, ciphertext, secret_key,
                     &(struct saber){RANK, NOISE_BITS, HINT_BITS, vector});
    return CPQ_OK;
}

static void decaps_ephemeral(uint8_t *shared_secret, const uint8_t *ciphertext, void *key)
{
    decaps(shared_secret, ciphertext, key);
}

static void reveal(uint8_t *public_key, const uint8_t *hidden, const uint8_t *rho)
{
    memcpy(public_key, hidden, HIDDEN_BYTES);
    memcpy(public_key + HIDDEN_BYTES, rho, SABER_SEED_BYTES);
}

/* clang-format off */
#define SABER_DESCRIPTOR(set_name) {                              \
    .name = (set_name),                                           \
    .public_key_bytes = PUBLIC_KEY_BYTES,                         \
    .secret_key_bytes = SECRET_KEY_BYTES,                         \
    .ciphertext_bytes = CIPHERTEXT_BYTES,                         \
    .shared_secret_bytes = SABER_SEED_BYTES,                      \
    .keygen_seed_bytes = 3 * SABER_SEED_BYTES,                    \
    .encaps_seed_bytes = SABER_SEED_BYTES,                        \
    .keygen = keygen,                                             \
    .encaps = encaps,                                             \
    .decaps = decaps,                                             \
    .ephemeral.key_bytes = KEY_BYTES,                             \
    .ephemeral.hidden_offset = PUBLIC_KEY_OFFSET,                 \
    .ephemeral.hidden_bytes = HIDDEN_BYTES,                       \
    .ephemeral.rho_offset = PUBLIC_KEY_OFFSET + HIDDEN_BYTES,     \
    .ephemeral.rho_bytes = SABER_SEED_BYTES,                      \
    .ephemeral.generate = generate_ephemeral,                     \
    .ephemeral.decaps = decaps_ephemeral,                         \
    .ephemeral.reveal = reveal,                                   \
}
/* clang-format on */
