/*
 * Each test hashes every start of a buffer, in two pieces, and writes the digest back into it.
 * The known answers are what Python's hashlib gives for the last digest.
 */
#include <cortexpq/sha1.h>
#include <cortexpq/sha2.h>

#include "check.h"

#define CHAIN_BYTES 300
#define PLACES      200

SUITE(sha);

TEST(sha, test_sha1)
{
    uint8_t buffer[CHAIN_BYTES] = {0};
    struct cpq_sha1 state;

    for (size_t length = 0; length < CHAIN_BYTES; length++) {
        cpq_sha1_init(&state);
        cpq_sha1_update(&state, buffer, length / 3);
        cpq_sha1_update(&state, &buffer[length / 3], length - length / 3);
        cpq_sha1_final(&buffer[length % PLACES], &state);
    }
    CHECK_HEX(&buffer[(CHAIN_BYTES - 1) % PLACES], "08b6ffa3dd91a83fe55d45f9bd4280ebaa7f8095");
}

TEST(sha, test_sha256)
{
    uint8_t buffer[CHAIN_BYTES] = {0};
    struct cpq_sha256 state;

    for (size_t length = 0; length < CHAIN_BYTES; length++) {
        cpq_sha256_init(&state);
        cpq_sha256_update(&state, buffer, length / 3);
        cpq_sha256_update(&state, &buffer[length / 3], length - length / 3);
        cpq_sha256_final(&buffer[length % PLACES], &state);
    }
    CHECK_HEX(&buffer[(CHAIN_BYTES - 1) % PLACES],
              "36ad628e8f75c530368f612891be2acfde40cfb154cea75240ec76cdc71b9a7e");
}

TEST(sha, test_sha512)
{
    uint8_t buffer[CHAIN_BYTES] = {0};
    struct cpq_sha512 state;

    for (size_t length = 0; length < CHAIN_BYTES; length++) {
        cpq_sha512_init(&state);
        cpq_sha512_update(&state, buffer, length / 3);
        cpq_sha512_update(&state, &buffer[length / 3], length - length / 3);
        cpq_sha512_final(&buffer[length % PLACES], &state);
    }
    CHECK_HEX(&buffer[(CHAIN_BYTES - 1) % PLACES],
              "40bad3645a9c9e0c0d2f7a18af85094f8253cd7a6f84086a209ee2a7add11540"
              "53144ccd31f0c029d467b779909448337617edd78377a80c2e18c2d48e32cf2b");
}
