/*
 * Saber.KEM.
 *
 *   public key  b || rho                        (the specification calls rho seed_A)
 *   secret key  s || public key || hash of the public key || z
 */
#include <cortexpq/keccak.h>
#include <cortexpq/secret.h>
#include <string.h>

#include "internal.h"

static size_t public_key_bytes(const struct saber *saber)
{
    return saber->rank * SABER_P_POLY_BYTES + SABER_SEED_BYTES;
}

/* `out` may be `in`. Not inlined, so that its state is off the stack during encryption. */
static __attribute__((noinline)) void hash(uint8_t *out, size_t out_bytes,
                                           void (*init)(struct cpq_keccak *), const uint8_t *in,
                                           size_t in_bytes)
{
    struct cpq_keccak state;

    init(&state);
    cpq_keccak_absorb(&state, in, in_bytes);
    cpq_keccak_squeeze(out, out_bytes, &state);
    cpq_wipe(&state, sizeof(state));
}

/* Each half is 32 bytes, and each pair is hashed as one string. */
struct derivation {
    uint8_t message_and_key_hash[2 * SABER_SEED_BYTES];
    uint8_t key_and_seed[2 * SABER_SEED_BYTES];
};

static void encrypt_message(struct saber_sink *sink, struct derivation *secrets,
                            const uint8_t *public_key, const struct saber *saber)
{
    hash(secrets->key_and_seed, sizeof(secrets->key_and_seed), cpq_sha3_512_init,
         secrets->message_and_key_hash, sizeof(secrets->message_and_key_hash));
    cpq_saber_encrypt(sink, public_key, secrets->message_and_key_hash,
                      secrets->key_and_seed + SABER_SEED_BYTES, saber);
}

/* Hashes the key with the ciphertext's hash, and wipes `secrets`. */
static void finish(uint8_t *shared_secret, struct derivation *secrets, const uint8_t *ciphertext,
                   const struct saber *saber)
{
    hash(secrets->key_and_seed + SABER_SEED_BYTES, SABER_SEED_BYTES, cpq_sha3_256_init, ciphertext,
         saber->rank * SABER_P_POLY_BYTES + SABER_POLY_BYTES(saber->hint_bits));
    hash(shared_secret, SABER_SEED_BYTES, cpq_sha3_256_init, secrets->key_and_seed,
         sizeof(secrets->key_and_seed));
    cpq_wipe(secrets, sizeof(*secrets));
}

void cpq_saber_keygen(uint8_t *secret_key, const uint8_t *seed, const struct saber *saber)
{
    uint8_t *public_key = secret_key + saber->rank * SABER_Q_POLY_BYTES;
    uint8_t *key_hash = public_key + public_key_bytes(saber);
    uint8_t *rho = key_hash - SABER_SEED_BYTES;

    hash(rho, SABER_SEED_BYTES, cpq_shake128_init, seed, SABER_SEED_BYTES);
    cpq_saber_make_key(public_key, secret_key, seed + SABER_SEED_BYTES, saber);
    hash(key_hash, SABER_SEED_BYTES, cpq_sha3_256_init, public_key, public_key_bytes(saber));
    memcpy(key_hash + SABER_SEED_BYTES, seed + 2 * SABER_SEED_BYTES, SABER_SEED_BYTES);
}

void cpq_saber_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                      const uint8_t *seed, const struct saber *saber)
{
    struct saber_sink sink = {.out = ciphertext};
    struct derivation secrets;

    hash(secrets.message_and_key_hash, SABER_SEED_BYTES, cpq_sha3_256_init, seed, SABER_SEED_BYTES);
    hash(secrets.message_and_key_hash + SABER_SEED_BYTES, SABER_SEED_BYTES, cpq_sha3_256_init,
         public_key, public_key_bytes(saber));
    encrypt_message(&sink, &secrets, public_key, saber);
    finish(shared_secret, &secrets, ciphertext, saber);
}

void cpq_saber_decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key,
                      const struct saber *saber)
{
    const uint8_t *public_key = secret_key + saber->rank * SABER_Q_POLY_BYTES;
    const uint8_t *key_hash = public_key + public_key_bytes(saber);
    struct saber_sink sink = {.expected = ciphertext, .matches = UINT32_MAX};
    struct derivation secrets;

    cpq_saber_decrypt(secrets.message_and_key_hash, ciphertext, secret_key, saber);
    memcpy(secrets.message_and_key_hash + SABER_SEED_BYTES, key_hash, SABER_SEED_BYTES);
    encrypt_message(&sink, &secrets, public_key, saber);
    cpq_copy_if(secrets.key_and_seed, key_hash + SABER_SEED_BYTES, SABER_SEED_BYTES, ~sink.matches);
    cpq_wipe(&sink, sizeof(sink));
    finish(shared_secret, &secrets, ciphertext, saber);
}
