#include "kem.h"

#define RANK 3

static const struct mlkem_parameters parameters = {
    .rank = RANK, .eta1 = 2, .u_bits = 10, .v_bits = 4};

static int keygen(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed)
{
    struct poly scratch[2 * RANK];

    return cpq_mlkem_keygen(public_key, secret_key, seed, &parameters, scratch);
}

static int encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                  const uint8_t *seed)
{
    struct poly scratch[2 * RANK];

    return cpq_mlkem_encaps(ciphertext, shared_secret, public_key, seed, &parameters, scratch);
}

static int decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key)
{
    struct poly scratch[2 * RANK];

    return cpq_mlkem_decaps(shared_secret, ciphertext, secret_key, &parameters, scratch);
}

static void ephemeral_generate(void *key, const uint8_t *seed, const uint8_t *hide_seed)
{
    cpq_mlkem_ephemeral_generate(key, seed, hide_seed, &parameters);
}

static void ephemeral_decaps(uint8_t *shared_secret, const uint8_t *ciphertext, void *key)
{
    cpq_mlkem_ephemeral_decaps(shared_secret, ciphertext, key, &parameters);
}

static void reveal(uint8_t *public_key, const uint8_t *hidden, const uint8_t *rho)
{
    cpq_mlkem_reveal(public_key, hidden, rho, &parameters);
}

const struct cpq_kem cpq_mlkem768 = {
    .name = "mlkem768",
    .public_key_bytes = CPQ_MLKEM768_PUBLIC_KEY_BYTES,
    .secret_key_bytes = CPQ_MLKEM768_SECRET_KEY_BYTES,
    .ciphertext_bytes = CPQ_MLKEM768_CIPHERTEXT_BYTES,
    .shared_secret_bytes = CPQ_MLKEM_SHARED_SECRET_BYTES,
    .keygen_seed_bytes = CPQ_MLKEM_KEYGEN_SEED_BYTES,
    .encaps_seed_bytes = CPQ_MLKEM_ENCAPS_SEED_BYTES,
    .keygen = keygen,
    .encaps = encaps,
    .decaps = decaps,
    .ephemeral =
        {
            .key_bytes = CPQ_MLKEM768_KEY_BYTES,
            .hide_seed_bytes = (size_t)RANK * CPQ_KEMELEON_SEED_BYTES,
            .hidden_offset = MLKEM_HIDDEN_OFFSET,
            .hidden_bytes = CPQ_MLKEM768_HIDDEN_BYTES,
            .rho_offset = MLKEM_RHO_OFFSET(RANK),
            .rho_bytes = MLKEM_SEED_BYTES,
            .generate = ephemeral_generate,
            .decaps = ephemeral_decaps,
            .reveal = reveal,
        },
};
