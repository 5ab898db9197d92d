#include "check.h"

#include <cortexpq/keccak.h>
#include <pqclean/mlkem.h>
#include <pqclean/random.h>

#define SECRET_BYTES 32

static uint8_t public_key[PQCLEAN_MLKEM1024_PUBLIC_KEY_BYTES];
static uint8_t secret_key[PQCLEAN_MLKEM1024_SECRET_KEY_BYTES];
static uint8_t ciphertext[PQCLEAN_MLKEM1024_CIPHERTEXT_BYTES];
static uint8_t sent[SECRET_BYTES];
static uint8_t received[SECRET_BYTES];

static int squeeze(void *state, uint8_t *out, size_t length)
{
    cpq_keccak_squeeze(out, length, state);
    return 0;
}

static int fail_after_filling(void *context, uint8_t *out, size_t length)
{
    (void)context;
    memset(out, 1, length);
    return -1;
}

static bool is_zero(const uint8_t *bytes, size_t length)
{
    return bytes[0] == 0 && memcmp(bytes, bytes + 1, length - 1) == 0;
}

/* Makes a key pair and encapsulates to it, with SHAKE-128 of the KEM's name as randomness. */
static void start(const struct cpq_kem *kem)
{
    struct cpq_keccak state;
    const struct pqclean_random random = {squeeze, &state};

    cpq_shake128_init(&state);
    cpq_keccak_absorb(&state, (const uint8_t *)kem->name, strlen(kem->name));
    CHECK_EQUAL(pqclean_keygen(public_key, secret_key, kem, &random), CPQ_OK);
    CHECK_EQUAL(pqclean_encaps(ciphertext, sent, public_key, kem, &random), CPQ_OK);
}

/* tests/primitives/test_pqclean_mlkem.py works the same digests out with kyber-py. */
static void check_known_answer(const struct cpq_kem *kem, const char *expected)
{
    struct cpq_keccak outputs;
    uint8_t digest[CPQ_SHA3_256_BYTES];

    start(kem);
    CHECK_EQUAL(kem->decaps(received, ciphertext, secret_key), CPQ_OK);
    CHECK_BYTES(received, sent, SECRET_BYTES);
    ciphertext[0] ^= 1;
    CHECK_EQUAL(kem->decaps(received, ciphertext, secret_key), CPQ_OK);

    cpq_sha3_256_init(&outputs);
    cpq_keccak_absorb(&outputs, secret_key, kem->secret_key_bytes);
    cpq_keccak_absorb(&outputs, sent, SECRET_BYTES);
    cpq_keccak_absorb(&outputs, received, SECRET_BYTES);
    cpq_keccak_squeeze(digest, sizeof(digest), &outputs);
    CHECK_HEX(digest, expected);
}

SUITE(pqclean);

TEST(pqclean, test_known_answer_512)
{
    check_known_answer(&pqclean_mlkem512,
                       "866304224c2c7de40e8c21f0532b05e9e8698f6de48de7a395146e2a38296e7d");
}

TEST(pqclean, test_known_answer_768)
{
    check_known_answer(&pqclean_mlkem768,
                       "cc68039d17d4ca4c86592a6c717fa08e94f996d78e9b544cca67316c74700105");
}

TEST(pqclean, test_known_answer_1024)
{
    check_known_answer(&pqclean_mlkem1024,
                       "5ca422be11b0914697e5ec18fd5817d347af269b297cf61885d9fbcb23cb62bd");
}

TEST(pqclean, test_failed_randomness_stops_without_output)
{
    const struct cpq_kem *kem = &pqclean_mlkem512;
    const struct pqclean_random broken = {fail_after_filling, NULL};

    memset(public_key, 0, sizeof(public_key));
    memset(secret_key, 0, sizeof(secret_key));
    memset(ciphertext, 0, sizeof(ciphertext));
    memset(sent, 0, sizeof(sent));
    CHECK_EQUAL(pqclean_keygen(public_key, secret_key, kem, &broken), CPQ_ERROR_RANDOM);
    CHECK_EQUAL(pqclean_encaps(ciphertext, sent, public_key, kem, &broken), CPQ_ERROR_RANDOM);
    CHECK(is_zero(public_key, sizeof(public_key)) && is_zero(secret_key, sizeof(secret_key)));
    CHECK(is_zero(ciphertext, sizeof(ciphertext)) && is_zero(sent, sizeof(sent)));
}

TEST(pqclean, test_key_checks)
{
    const struct cpq_kem *kem = &pqclean_mlkem512;
    const uint8_t seed[32] = {0};
    uint8_t *last_coefficient = public_key + kem->public_key_bytes - 32 - 2;

    start(kem);
    last_coefficient[0] &= 0x0F;
    last_coefficient[1] = 3328 >> 4;
    CHECK_EQUAL(kem->encaps(ciphertext, sent, public_key, seed), CPQ_OK);
    last_coefficient[0] |= 0x10;
    CHECK_EQUAL(kem->encaps(ciphertext, sent, public_key, seed), CPQ_ERROR_KEY);

    secret_key[kem->secret_key_bytes - 33] ^= 1;
    CHECK_EQUAL(kem->decaps(received, ciphertext, secret_key), CPQ_ERROR_KEY);
}

TEST(pqclean, test_a_hidden_key_is_revealed_and_decapsulates)
{
    static _Alignas(8) uint8_t block[PQCLEAN_MLKEM1024_KEY_BYTES];
    const struct cpq_kem *kem = &pqclean_mlkem1024;
    const struct cpq_kem_ephemeral *ephemeral = &kem->ephemeral;
    uint8_t seeds[4 * 34];

    CHECK_EQUAL(ephemeral->key_bytes, sizeof(block));
    CHECK_EQUAL(ephemeral->hidden_bytes, PQCLEAN_MLKEM1024_HIDDEN_BYTES);
    memset(seeds, 0x5A, sizeof(seeds));
    ephemeral->generate(block, seeds, seeds);
    ephemeral->reveal(public_key, block + ephemeral->hidden_offset, block + ephemeral->rho_offset);
    CHECK_EQUAL(kem->encaps(ciphertext, sent, public_key, seeds), CPQ_OK);
    ephemeral->decaps(received, ciphertext, block);
    CHECK_BYTES(received, sent, SECRET_BYTES);
}
