/* The digests are of Bouncy Castle's outputs. The larger FrodoKEM keys do not fit a suite's RAM. */
#include <cortexpq/frodo.h>
#include <cortexpq/keccak.h>
#include <cortexpq/progress.h>
#include <cortexpq/saber.h>

#include "check.h"

#define MAX_SEED_BYTES   128
#define MAX_SHARED_BYTES 32

/* To fit, `wire` holds the public key and then the ciphertext, and `key` either kind of key. */
static uint8_t wire[CPQ_FRODO640AES_CIPHERTEXT_BYTES];
static _Alignas(8) uint8_t key[CPQ_FRODO640AES_SECRET_KEY_BYTES];
static uint8_t seeds[MAX_SEED_BYTES];

/* `expected` is SHA3-256 of the public key, secret key, ciphertext and shared secret. */
static void check_kem(const struct cpq_kem *kem, size_t public_key_offset, const char *expected)
{
    uint8_t sent[MAX_SHARED_BYTES];
    uint8_t received[MAX_SHARED_BYTES];
    uint8_t digest[CPQ_SHA3_256_BYTES];
    struct cpq_keccak outputs;

    for (size_t i = 0; i < sizeof(seeds); i++) {
        seeds[i] = (uint8_t)i;
    }
    cpq_sha3_256_init(&outputs);
    CHECK_EQUAL(kem->keygen(wire, key, seeds), CPQ_OK);
    cpq_keccak_absorb(&outputs, wire, kem->public_key_bytes);
    cpq_keccak_absorb(&outputs, key, kem->secret_key_bytes);
    CHECK_EQUAL(kem->encaps(wire, sent, key + public_key_offset, seeds + kem->keygen_seed_bytes),
                CPQ_OK);
    cpq_keccak_absorb(&outputs, wire, kem->ciphertext_bytes);
    cpq_keccak_absorb(&outputs, sent, kem->shared_secret_bytes);
    cpq_keccak_squeeze(digest, sizeof(digest), &outputs);
    CHECK_HEX(digest, expected);

    CHECK_EQUAL(kem->decaps(received, wire, key), CPQ_OK);
    CHECK_BYTES(received, sent, kem->shared_secret_bytes);

    /* So small a change leaves the message as it was: only the comparison can notice it. */
    wire[1] ^= 4;
    CHECK_EQUAL(kem->decaps(received, wire, key), CPQ_OK);
    CHECK(memcmp(received, sent, kem->shared_secret_bytes) != 0);
    wire[1] ^= 4;

    memset(key, 0, sizeof(key));
    kem->ephemeral.generate(key, seeds, NULL);
    kem->ephemeral.decaps(received, wire, key);
    CHECK_BYTES(received, sent, kem->shared_secret_bytes);
}

static void count_call(void *calls)
{
    ++*(size_t *)calls;
}

SUITE(frodo_saber);

TEST(frodo_saber, test_frodo640aes)
{
    check_kem(&cpq_frodo640aes, 16,
              "829b6c495f33a51d166eda5f2409925b26c6908df3d63065ce417ba9dd4a9969");
}

TEST(frodo_saber, test_frodo640shake)
{
    check_kem(&cpq_frodo640shake, 16,
              "94cbd1cc46839709d25253ff29535b5c21833a8d415f6c97c69f19d281409f4e");
}

TEST(frodo_saber, test_frodo_reports_progress_for_every_eight_rows)
{
    size_t generating = 0;
    size_t decapsulating = 0;
    uint8_t shared[MAX_SHARED_BYTES];

    cpq_on_progress(count_call, &generating);
    cpq_frodo640aes.ephemeral.generate(key, seeds, NULL);
    cpq_on_progress(count_call, &decapsulating);
    cpq_frodo640aes.ephemeral.decaps(shared, wire, key);
    cpq_on_progress(NULL, NULL);
    CHECK(generating >= 640 / 8);
    CHECK(decapsulating >= 640 / 8);
}

TEST(frodo_saber, test_lightsaber)
{
    check_kem(&cpq_lightsaber, 832,
              "c31aaf1d37d839829322c6ae5c37b844745e19a90b30d8fd6044958f95177744");
}

TEST(frodo_saber, test_saber)
{
    check_kem(&cpq_saber, 1248, "4daa5f0443069b61a246e83bd19aa61abdee4ec9c9a4bf982ba93f41855f8fa1");
}

TEST(frodo_saber, test_firesaber)
{
    check_kem(&cpq_firesaber, 1664,
              "8fce57a9d053c56e0edc65635ffe4af24c11cb3f006184ea68ef3ad580275dbe");
}
