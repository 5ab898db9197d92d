#include "check.h"
#include "known_answers.h"

#include <cortexpq/mldsa.h>

SUITE(mldsa);

static const uint8_t context[] = {'e', 'I', 'D'};
static const uint8_t message[] = {'U', 't', 'o', 'p', 'i', 'a'};

static uint8_t public_key[CPQ_MLDSA65_PUBLIC_KEY_BYTES];
static uint8_t signature[CPQ_MLDSA65_SIGNATURE_BYTES];
static struct cpq_mldsa_verifier verifier;
static int reads_before_failure;

static void load(const struct cpq_mldsa *scheme, const char *key_hex, const char *signature_hex)
{
    CHECK_EQUAL(check_from_hex(public_key, key_hex), scheme->public_key_bytes);
    CHECK_EQUAL(check_from_hex(signature, signature_hex), scheme->signature_bytes);
}

static enum cpq_mldsa_result verify(const struct cpq_mldsa *scheme)
{
    return cpq_mldsa_verify_message(scheme, public_key, context, sizeof(context), message,
                                    sizeof(message), signature, scheme->signature_bytes);
}

static void check_accepts_only_the_original(const struct cpq_mldsa *scheme)
{
    uint8_t *const places[] = {public_key, public_key + scheme->public_key_bytes - 1, signature,
                               signature + 1000, signature + scheme->signature_bytes - 1};

    CHECK_EQUAL(verify(scheme), CPQ_MLDSA_OK);
    for (size_t i = 0; i < sizeof(places) / sizeof(places[0]); i++) {
        *places[i] ^= 1;
        CHECK_EQUAL(verify(scheme), CPQ_MLDSA_BAD_SIGNATURE);
        *places[i] ^= 1;
    }
}

/* Fails once, and still delivers the right bytes, so that only its result can stop the verifier. */
static int read_with_a_failure(const void *key, size_t offset, uint8_t *out, size_t length)
{
    cpq_mldsa_read_memory(key, offset, out, length);
    return reads_before_failure-- == 0;
}

static enum cpq_mldsa_result verify_in_pieces(cpq_mldsa_reader *read)
{
    cpq_mldsa_init(&verifier, &cpq_mldsa44, read, public_key, context, sizeof(context));
    for (size_t i = 0; i < sizeof(message); i++) {
        cpq_mldsa_update(&verifier, message + i, 1);
    }
    return cpq_mldsa_verify(&verifier, signature, CPQ_MLDSA44_SIGNATURE_BYTES);
}

TEST(mldsa, test_mldsa44)
{
    load(&cpq_mldsa44, mldsa44_public_key, mldsa44_signature);
    check_accepts_only_the_original(&cpq_mldsa44);
}

TEST(mldsa, test_mldsa65)
{
    load(&cpq_mldsa65, mldsa65_public_key, mldsa65_signature);
    check_accepts_only_the_original(&cpq_mldsa65);
}

TEST(mldsa, test_every_failed_read_stops_it)
{
    const int reads = 2 * (1 + cpq_mldsa44.rows);

    load(&cpq_mldsa44, mldsa44_public_key, mldsa44_signature);
    for (int failing = 0; failing <= reads; failing++) {
        reads_before_failure = failing;
        CHECK_EQUAL(verify_in_pieces(read_with_a_failure),
                    failing < reads ? CPQ_MLDSA_READ_FAILED : CPQ_MLDSA_OK);
    }
}

TEST(mldsa, test_a_verifier_gives_one_verdict)
{
    load(&cpq_mldsa44, mldsa44_public_key, mldsa44_signature);
    CHECK_EQUAL(verify_in_pieces(cpq_mldsa_read_memory), CPQ_MLDSA_OK);
    cpq_mldsa_update(&verifier, message, sizeof(message));
    CHECK_EQUAL(cpq_mldsa_verify(&verifier, signature, CPQ_MLDSA44_SIGNATURE_BYTES),
                CPQ_MLDSA_NOT_STARTED);
}
