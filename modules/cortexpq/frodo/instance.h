/*
 * The descriptor of one parameter set. Each set has its own entry points, so that it takes only
 * the stack that its own n needs. The including file defines the parameters and sizes.
 */
#include <cortexpq/frodo.h>
#include <string.h>

#include "internal.h"

static int keygen(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed)
{
    struct frodo_column_pair wide[FRODO_WIDE_PAIRS(N)];

    cpq_frodo_keygen(public_key, secret_key, seed, &(struct frodo){&LEVEL, &EXPANDER, wide});
    return CPQ_OK;
}

static int encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                  const uint8_t *seed)
{
    struct frodo_column_pair wide[FRODO_WIDE_PAIRS(N)];

    cpq_frodo_encaps(ciphertext, shared_secret, public_key, seed,
                     &(struct frodo){&LEVEL, &EXPANDER, wide});
    return CPQ_OK;
}

static int decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key)
{
    struct frodo_column_pair wide[FRODO_WIDE_PAIRS(N)];

    cpq_frodo_decaps(shared_secret, ciphertext, secret_key,
                     &(struct frodo){&LEVEL, &EXPANDER, wide});
    return CPQ_OK;
}

static void generate_ephemeral(void *key, const uint8_t *seed, const uint8_t *hide_seed)
{
    struct frodo_column_pair wide[FRODO_WIDE_PAIRS(N)];

    (void)hide_seed;
    cpq_frodo_generate_ephemeral(key, seed, &(struct frodo){&LEVEL, &EXPANDER, wide});
}

static void decaps_ephemeral(uint8_t *shared_secret, const uint8_t *ciphertext, void *key)
{
    struct frodo_column_pair wide[FRODO_WIDE_PAIRS(N)];

    cpq_frodo_decaps_ephemeral(shared_secret, ciphertext, key,
                               &(struct frodo){&LEVEL, &EXPANDER, wide});
}

static void reveal(uint8_t *public_key, const uint8_t *hidden, const uint8_t *rho)
{
    memcpy(public_key, rho, FRODO_RHO_BYTES);
    memcpy(public_key + FRODO_RHO_BYTES, hidden, HIDDEN_BYTES);
}

/* clang-format off */
#define FRODO_DESCRIPTOR(set_name) {                              \
    .name = (set_name),                                           \
    .public_key_bytes = PUBLIC_KEY_BYTES,                         \
    .secret_key_bytes = SECRET_KEY_BYTES,                         \
    .ciphertext_bytes = CIPHERTEXT_BYTES,                         \
    .shared_secret_bytes = SECRET_BYTES,                          \
    .keygen_seed_bytes = 2 * SECRET_BYTES + FRODO_RHO_BYTES,      \
    .encaps_seed_bytes = SECRET_BYTES,                            \
    .keygen = keygen,                                             \
    .encaps = encaps,                                             \
    .decaps = decaps,                                             \
    .ephemeral.key_bytes = KEY_BYTES,                             \
    .ephemeral.hidden_offset = FRODO_RHO_BYTES,                   \
    .ephemeral.hidden_bytes = HIDDEN_BYTES,                       \
    .ephemeral.rho_offset = 0,                                    \
    .ephemeral.rho_bytes = FRODO_RHO_BYTES,                       \
    .ephemeral.generate = generate_ephemeral,                     \
    .ephemeral.decaps = decaps_ephemeral,                         \
    .ephemeral.reveal = reveal,                                   \
}
/* clang-format on */
