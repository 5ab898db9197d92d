/*
 * What fits 64 KB, where no public key does. The secret key's digest is that of PQClean's key for
 * the seed. The other answers are those of tests/primitives/mceliece_model.py.
 */
#include "check.h"

#include <cortexpq/keccak.h>
#include <cortexpq/mceliece.h>

static const struct cpq_mceliece *const smallest = &cpq_mceliece348864;

static union {
    struct {
        uint32_t scratch[40960 / 4];
        uint8_t secret_key[6492];
        uint8_t chunk[3200];
    } keygen;
    struct {
        uint8_t chunk_hashes[2720];
        uint8_t chunk[3072];
    } encaps;
    struct {
        uint32_t scratch[27648 / 4];
        uint8_t secret_key[14120];
        uint8_t errors[8192 / 8];
    } decaps;
} memory;

static const uint8_t *digest(const uint8_t *in, size_t length)
{
    static uint8_t out[CPQ_SHA3_256_BYTES];
    struct cpq_keccak state;

    cpq_sha3_256_init(&state);
    cpq_keccak_absorb(&state, in, length);
    cpq_keccak_squeeze(out, sizeof out, &state);
    return out;
}

static void fill(uint8_t *out, size_t length, uint8_t label)
{
    struct cpq_keccak state;

    cpq_shake256_init(&state);
    cpq_keccak_absorb(&state, &label, 1);
    cpq_keccak_squeeze(out, length, &state);
}

static void check_secret(const uint8_t *shared, const struct cpq_mceliece *set, uint8_t accepted,
                         const uint8_t *preimage, const uint8_t *ciphertext)
{
    uint8_t expected[CPQ_MCELIECE_SHARED_BYTES];
    struct cpq_keccak state;

    cpq_shake256_init(&state);
    cpq_keccak_absorb(&state, &accepted, 1);
    cpq_keccak_absorb(&state, preimage, set->length / 8);
    cpq_keccak_absorb(&state, ciphertext, set->ciphertext_bytes);
    cpq_keccak_squeeze(expected, sizeof expected, &state);
    CHECK_BYTES(shared, expected, sizeof expected);
}

SUITE(mceliece);

TEST(mceliece, test_known_key_decapsulates)
{
    uint8_t *secret_key = memory.keygen.secret_key;
    uint8_t seed[CPQ_MCELIECE_SEED_BYTES];
    uint8_t ciphertext[96];
    uint8_t shared[CPQ_MCELIECE_SHARED_BYTES];

    memset(seed, 3, sizeof seed);
    cpq_mceliece_expand_secret_key(secret_key, smallest, seed, memory.keygen.scratch);
    CHECK_HEX(digest(secret_key, smallest->secret_key_bytes),
              "5736b016b5620089bc5c4f920d944560983b46d0d6a58d619cd5d6929ecc0c5a");

    check_from_hex(ciphertext, "4be26cc19f90e070d4c628e2248dffdceb21b76f51900860b772d789c5304882"
                               "c930f775c718a5d67244d756af97ce4fa52c13083fc3518bbee70d52e88910aa"
                               "2dd1e653e24617d7de7ee45bc0d73eb5abe3b0c4cf5dcf91e3451167efebfd5c");
    CHECK_EQUAL(
        cpq_mceliece_decapsulate(shared, smallest, ciphertext, secret_key, memory.keygen.scratch),
        CPQ_MCELIECE_OK);
    CHECK_HEX(shared, "a2fe6981336788530f5484aa1b17acc625792b24341a696ec889655a31ae491e");
}

TEST(mceliece, test_known_masked_chunk_and_a_false_key)
{
    struct cpq_mceliece_keygen state;
    uint8_t random[CPQ_MCELIECE_ATTEMPT_RANDOM_BYTES];
    uint8_t *chunk = memory.keygen.chunk;

    memset(random, 3, sizeof random);
    cpq_mceliece_keygen_begin(&state, smallest, memory.keygen.scratch);
    CHECK_EQUAL(cpq_mceliece_keygen_attempt(&state, random), CPQ_MCELIECE_OK);
    CHECK_EQUAL(cpq_mceliece_keygen_masked_chunk(chunk, &state, smallest->masked_chunks - 1),
                CPQ_MCELIECE_OK);
    CHECK_HEX(digest(chunk, smallest->masked_chunk_bytes),
              "7ffc6e8c22b25346456fb29e5615701495f2da4b8e148e2bc44c93687dfdfb3c");

    CHECK_EQUAL(cpq_mceliece_keygen_check_chunk(&state, 0, chunk), CPQ_MCELIECE_WRONG_CHUNK);
    CHECK_EQUAL(cpq_mceliece_keygen_masked_chunk(chunk, &state, 0), CPQ_MCELIECE_OUT_OF_ORDER);
}

/* Any matrix will do as a public key. */
TEST(mceliece, test_known_streamed_encapsulation)
{
    static const uint8_t seed[CPQ_MCELIECE_SEED_BYTES] = {0};
    struct cpq_mceliece_encaps state;
    uint8_t *hashes = memory.encaps.chunk_hashes;
    uint8_t *chunk = memory.encaps.chunk;
    uint8_t key_hash[CPQ_MCELIECE_HASH_BYTES];
    uint8_t ciphertext[96];
    uint8_t shared[CPQ_MCELIECE_SHARED_BYTES];

    for (size_t i = 0; i < smallest->key_chunks; i++) {
        fill(chunk, smallest->key_chunk_bytes, (uint8_t)i);
        memcpy(hashes + i * sizeof key_hash, digest(chunk, smallest->key_chunk_bytes),
               sizeof key_hash);
    }
    check_from_hex(key_hash, "8b69d14d303da1e2e746e3934d730ec70a91f39df801bb73b39ae603038b4a40");
    CHECK_EQUAL(cpq_mceliece_encaps_begin(&state, smallest, key_hash, hashes, seed),
                CPQ_MCELIECE_OK);
    for (uint32_t i = 0; i < smallest->key_chunks; i++) {
        fill(chunk, smallest->key_chunk_bytes, (uint8_t)i);
        CHECK_EQUAL(cpq_mceliece_encaps_chunk(&state, i, chunk), CPQ_MCELIECE_OK);
    }
    CHECK_EQUAL(cpq_mceliece_encaps_finish(ciphertext, shared, &state), CPQ_MCELIECE_OK);
    CHECK_HEX(shared, "241f58b0a05593343b506d36e93977f3006f9b6364c3a8c68b39a910c0d15e27");
}

/*
 * Any control bits make a permutation, and F(y) is irreducible, so together they are a secret key.
 * Errors within the first mt positions are their own ciphertext, whatever the public key.
 */
static void check_decoding(const struct cpq_mceliece *set)
{
    uint8_t *secret_key = memory.decaps.secret_key;
    uint8_t *goppa = secret_key + CPQ_MCELIECE_SEED_BYTES + 8;
    uint8_t *errors = memory.decaps.errors;
    uint8_t shared[CPQ_MCELIECE_SHARED_BYTES];

    fill(secret_key, set->secret_key_bytes, 0);
    memset(goppa, 0, 2 * (size_t)set->errors);
    for (size_t term = 0; term < sizeof set->modulus / sizeof *set->modulus; term++) {
        goppa[2 * (size_t)set->modulus[term].degree] |= set->modulus[term].coefficient;
    }
    memset(errors, 0, sizeof memory.decaps.errors);
    for (uint32_t i = 1; i <= set->errors; i++) {
        errors[11 * i / 8] |= (uint8_t)(1U << 11 * i % 8);
    }
    CHECK_EQUAL(cpq_mceliece_decapsulate(shared, set, errors, secret_key, memory.decaps.scratch),
                CPQ_MCELIECE_OK);
    check_secret(shared, set, 1, errors, errors);

    errors[0] |= 1;
    CHECK_EQUAL(cpq_mceliece_decapsulate(shared, set, errors, secret_key, memory.decaps.scratch),
                CPQ_MCELIECE_OK);
    check_secret(shared, set, 0, secret_key + set->secret_key_bytes - set->length / 8, errors);
}

TEST(mceliece, test_every_set_corrects_t_errors_and_rejects_one_more)
{
    check_decoding(&cpq_mceliece348864);
    check_decoding(&cpq_mceliece460896);
    check_decoding(&cpq_mceliece6688128);
    check_decoding(&cpq_mceliece6960119);
    check_decoding(&cpq_mceliece8192128);
}
