/* The digests are of cryptography's results, or Python integers' for Elligator 2. */
#include "check.h"

#include <cortexpq/ed448.h>
#include <cortexpq/x448.h>

SUITE(curve448);

static struct cpq_keccak inputs;
static struct cpq_keccak results;
static struct cpq_keccak masks;
static uint8_t mask[CPQ_CURVE448_RANDOM_BYTES + 1];

static void start(void)
{
    cpq_shake256_init(&inputs);
    cpq_keccak_absorb(&inputs, (const uint8_t *)"curve448", 8);
    cpq_shake256_init(&results);
    cpq_shake128_init(&masks);
}

static const uint8_t *fresh_mask(void)
{
    cpq_keccak_squeeze(mask, sizeof(mask), &masks);
    return mask;
}

static void check_results(const char *expected)
{
    uint8_t digest[16];

    cpq_keccak_squeeze(digest, sizeof(digest), &results);
    CHECK_HEX(digest, expected);
}

TEST(curve448, test_x448_on_the_twist_and_the_curve)
{
    uint8_t scalar[CPQ_X448_BYTES];
    uint8_t u[CPQ_X448_BYTES];

    start();
    for (int i = 0; i < 2; i++) {
        cpq_keccak_squeeze(scalar, sizeof(scalar), &inputs);
        cpq_keccak_squeeze(u, sizeof(u), &inputs);
        cpq_x448(u, scalar, u, fresh_mask());
        cpq_keccak_absorb(&results, u, sizeof(u));
    }
    check_results("14b7933831c9515d028aa917fb15fbdf");
}

TEST(curve448, test_x448_gives_zero_for_a_point_of_order_four)
{
    const uint8_t zero[CPQ_X448_BYTES] = {0};
    uint8_t scalar[CPQ_X448_BYTES];
    uint8_t u[CPQ_X448_BYTES] = {1};

    start();
    cpq_keccak_squeeze(scalar, sizeof(scalar), &inputs);
    cpq_x448(u, scalar, u, fresh_mask());
    CHECK_BYTES(u, zero, sizeof(u));
}

TEST(curve448, test_elligator)
{
    uint8_t value[CPQ_X448_BYTES];

    start();
    for (int i = 0; i < 8; i++) {
        cpq_keccak_squeeze(value, sizeof(value), &inputs);
        cpq_elligator448(value, value);
        cpq_keccak_absorb(&results, value, sizeof(value));
    }
    check_results("3bb211af5c3fd9a363d4ea5a43aa172d");
}

TEST(curve448, test_ed448_signs_and_verifies)
{
    uint8_t seed[CPQ_ED448_SEED_BYTES];
    uint8_t public_key[CPQ_ED448_PUBLIC_KEY_BYTES];
    uint8_t secret_key[CPQ_ED448_SECRET_KEY_BYTES];
    uint8_t signature[CPQ_ED448_SIGNATURE_BYTES];
    uint8_t message[200];

    start();
    cpq_keccak_squeeze(seed, sizeof(seed), &inputs);
    cpq_keccak_squeeze(message, sizeof(message), &inputs);
    cpq_ed448_keygen(public_key, secret_key, seed, fresh_mask());
    CHECK(cpq_ed448_sign(signature, secret_key, message, sizeof(message), NULL, 0, fresh_mask()));
    cpq_keccak_absorb(&results, public_key, sizeof(public_key));
    cpq_keccak_absorb(&results, signature, sizeof(signature));
    check_results("3dc0832204f1cf89791cac8e57b4307e");

    CHECK(cpq_ed448_verify(signature, public_key, message, sizeof(message), NULL, 0));
    message[0] ^= 1;
    CHECK(!cpq_ed448_verify(signature, public_key, message, sizeof(message), NULL, 0));
}
