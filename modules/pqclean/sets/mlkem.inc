/* ML-KEM for one parameter set: PQClean's functions, with the checks and wiping that they lack. */
#include UPSTREAM_KEM_H

#include "fips202.h"

#include <cortexpq/kemeleon.h>
#include <cortexpq/secret.h>

#include <stdbool.h>
#include <string.h>

enum {
    PACKED_BYTES = KYBER_POLYBYTES,
    ENCODED_BYTES = 391,
    HIDE_SEED_BYTES = 34,
    RHO_BYTES = 32,
    HASH_BYTES = 32,
    /* A secret key is s, the public key (t, then rho), that key's hash, and z. */
    PUBLIC_KEY_OFFSET = KYBER_K * PACKED_BYTES,
    RHO_OFFSET = PUBLIC_KEY_OFFSET + KYBER_K * PACKED_BYTES,
    HASH_OFFSET = RHO_OFFSET + RHO_BYTES,
    /* Decapsulation goes deepest: a matrix, four vectors, three polynomials, a ciphertext, hashing.
     */
    UPSTREAM_STACK_BYTES =
        512 * (KYBER_K * KYBER_K + 4 * KYBER_K + 3) + SET_CIPHERTEXT_BYTES + 1536,
};

struct ephemeral_key {
    _Alignas(8) uint8_t secret_key[SET_SECRET_KEY_BYTES];
    /* Takes PQClean's second copy of the public key first, which is a little longer. */
    uint8_t hidden[SET_PUBLIC_KEY_BYTES];
};

_Static_assert(SET_PUBLIC_KEY_BYTES >= KYBER_K * ENCODED_BYTES, "room for the hidden key");

/* Overwrites what the call just before it left on the stack. */
__attribute__((noinline)) static void wipe_upstream_stack(void)
{
    uint32_t stack[UPSTREAM_STACK_BYTES / sizeof(uint32_t)];

    cpq_wipe(stack, sizeof(stack));
}

/* FIPS 203, 7.2. The key may come from a password, so only the verdict is public. */
static bool public_key_is_reduced(const uint8_t *public_key)
{
    uint32_t too_large = 0;

    for (size_t i = 0; i < (size_t)KYBER_K * PACKED_BYTES; i += 3) {
        uint32_t even = public_key[i] | (public_key[i + 1] & 0x0FU) << 8;
        uint32_t odd = public_key[i + 1] >> 4 | (uint32_t)public_key[i + 2] << 4;

        too_large |= (KYBER_Q - 1 - even) | (KYBER_Q - 1 - odd);
    }
    too_large >>= 31;
    cpq_declassify(&too_large, sizeof(too_large));
    return too_large == 0;
}

/* FIPS 203, 7.3. The caller learns the verdict, so it is public. */
static bool secret_key_is_consistent(const uint8_t *secret_key)
{
    uint8_t hash[HASH_BYTES];

    sha3_256(hash, secret_key + PUBLIC_KEY_OFFSET, SET_PUBLIC_KEY_BYTES);
    uint32_t equal = cpq_equal_mask(hash, secret_key + HASH_OFFSET, sizeof(hash));
    cpq_wipe(hash, sizeof(hash));
    cpq_declassify(&equal, sizeof(equal));
    return equal != 0;
}

static int keygen(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed)
{
    UPSTREAM_SEEDED_KEYGEN(public_key, secret_key, seed);
    wipe_upstream_stack();
    return CPQ_OK;
}

static int encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                  const uint8_t *seed)
{
    if (!public_key_is_reduced(public_key)) {
        return CPQ_ERROR_KEY;
    }
    UPSTREAM_SEEDED_ENCAPS(ciphertext, shared_secret, public_key, seed);
    wipe_upstream_stack();
    return CPQ_OK;
}

static int decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key)
{
    if (!secret_key_is_consistent(secret_key)) {
        return CPQ_ERROR_KEY;
    }
    UPSTREAM_DECAPS(shared_secret, ciphertext, secret_key);
    wipe_upstream_stack();
    return CPQ_OK;
}

static void generate(void *block, const uint8_t *seed, const uint8_t *hide_seed)
{
    struct ephemeral_key *key = block;

    keygen(key->hidden, key->secret_key, seed);
    if (hide_seed == NULL) {
        return;
    }
    for (size_t i = 0; i < KYBER_K; i++) {
        cpq_kemeleon_encode(key->hidden + i * ENCODED_BYTES,
                            key->secret_key + PUBLIC_KEY_OFFSET + i * PACKED_BYTES,
                            hide_seed + i * HIDE_SEED_BYTES);
    }
}

/* The key never left its block, so it needs no check. */
static void decaps_ephemeral(uint8_t *shared_secret, const uint8_t *ciphertext, void *block)
{
    const struct ephemeral_key *key = block;

    UPSTREAM_DECAPS(shared_secret, ciphertext, key->secret_key);
    wipe_upstream_stack();
}

static void reveal(uint8_t *public_key, const uint8_t *hidden, const uint8_t *rho)
{
    for (size_t i = 0; i < KYBER_K; i++) {
        cpq_kemeleon_decode(public_key + i * PACKED_BYTES, hidden + i * ENCODED_BYTES);
    }
    memcpy(public_key + SET_PUBLIC_KEY_BYTES - RHO_BYTES, rho, RHO_BYTES);
}

const struct cpq_kem SET_DESCRIPTOR = {
    .name = SET_NAME,
    .public_key_bytes = SET_PUBLIC_KEY_BYTES,
    .secret_key_bytes = SET_SECRET_KEY_BYTES,
    .ciphertext_bytes = SET_CIPHERTEXT_BYTES,
    .shared_secret_bytes = SET_SHARED_BYTES,
    .keygen_seed_bytes = 64,
    .encaps_seed_bytes = 32,
    .keygen = keygen,
    .encaps = encaps,
    .decaps = decaps,
    .ephemeral.key_bytes = sizeof(struct ephemeral_key),
    .ephemeral.hide_seed_bytes = (size_t)KYBER_K * HIDE_SEED_BYTES,
    .ephemeral.hidden_offset = offsetof(struct ephemeral_key, hidden),
    .ephemeral.hidden_bytes = (size_t)KYBER_K * ENCODED_BYTES,
    .ephemeral.rho_offset = RHO_OFFSET,
    .ephemeral.rho_bytes = RHO_BYTES,
    .ephemeral.generate = generate,
    .ephemeral.decaps = decaps_ephemeral,
    .ephemeral.reveal = reveal,
};
