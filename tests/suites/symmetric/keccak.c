/* The known answers are what Python's hashlib gives for the same chains. */
#include <cortexpq/keccak.h>

#include "check.h"

#define CHAIN_BYTES 400

SUITE(keccak);

/* Hashes ever longer starts of a buffer over its own start, moving the bytes in two pieces. */
static const uint8_t *chain(void (*init)(struct cpq_keccak *), size_t out_bytes)
{
    static uint8_t buffer[CHAIN_BYTES];
    struct cpq_keccak state;

    memset(buffer, 0, sizeof buffer);
    for (size_t length = 0; length < CHAIN_BYTES; length += 7) {
        size_t split = length / 3;

        init(&state);
        cpq_keccak_absorb(&state, buffer, split);
        cpq_keccak_absorb(&state, &buffer[split], length - split);
        split = length % out_bytes;
        cpq_keccak_squeeze(buffer, split, &state);
        cpq_keccak_squeeze(&buffer[split], out_bytes - split, &state);
    }
    return buffer;
}

TEST(keccak, test_shake128)
{
    const uint8_t *digest = chain(cpq_shake128_init, CHAIN_BYTES);

    CHECK_HEX(digest, "baad32d637d9be55eb6cc6d57370889f299170f54f72b0d8deeb16853d109a3e");
}

TEST(keccak, test_shake256)
{
    const uint8_t *digest = chain(cpq_shake256_init, CHAIN_BYTES);

    CHECK_HEX(digest, "becfb04d42cf83af27c33a8a99ada419d4cbce1c083d13e156aeaff673da7994");
}

TEST(keccak, test_sha3_256)
{
    const uint8_t *digest = chain(cpq_sha3_256_init, CPQ_SHA3_256_BYTES);

    CHECK_HEX(digest, "5392813847e4cba69b38a8b4ceb3f165e8c739faef003171e6fda9cf797362e3");
}

TEST(keccak, test_sha3_512)
{
    const uint8_t *digest = chain(cpq_sha3_512_init, CPQ_SHA3_512_BYTES);

    CHECK_HEX(digest, "fde013b5bb97f345ab570f14b02501032f9c5b9e465ba1b0a308734a5e676889");
}
