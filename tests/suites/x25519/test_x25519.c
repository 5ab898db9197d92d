#include "check.h"

#include <cortexpq/x25519.h>

SUITE(x25519);

static void multiply(uint8_t *out, const uint8_t *scalar, const uint8_t *u)
{
    static uint8_t counter;
    uint8_t random[CPQ_X25519_RANDOM_BYTES + 1];

    for (size_t i = 0; i < sizeof(random); i++) {
        counter = (uint8_t)(5 * counter + 1);
        random[i] = counter;
    }
    cpq_x25519(out, scalar, u, CPQ_X25519_RANDOM_BYTES == 0 ? NULL : random);
}

/* tests/primitives/test_x25519.py gets the same answer from cryptography and Python integers. */
TEST(x25519, test_known_answer_of_a_chain)
{
    uint8_t scalar[CPQ_X25519_BYTES] = {1};
    uint8_t u[CPQ_X25519_BYTES] = {9};
    uint8_t next_u[CPQ_X25519_BYTES];

    for (int i = 0; i < 4; i++) {
        cpq_elligator25519(next_u, scalar);
        multiply(scalar, scalar, u);
        memcpy(u, next_u, sizeof(u));
    }
    CHECK_HEX(scalar, "816d88d965287b48aa70e3a1b490d17f4a3ba9b4e1d5903e8474b6616f00c86e");
}

TEST(x25519, test_both_sides_agree_on_the_twist)
{
    const uint8_t first[CPQ_X25519_BYTES] = {0x18, 1, 2, 3};
    const uint8_t second[CPQ_X25519_BYTES] = {0x20, 4, 5, 6};
    uint8_t left[CPQ_X25519_BYTES] = {2};
    uint8_t right[CPQ_X25519_BYTES] = {2};

    multiply(left, first, left);
    multiply(right, second, right);
    CHECK(memcmp(left, right, sizeof(left)) != 0);
    multiply(left, second, left);
    multiply(right, first, right);
    CHECK_BYTES(left, right, sizeof(left));
}

TEST(x25519, test_a_point_of_low_order_gives_zero)
{
    const uint8_t scalar[CPQ_X25519_BYTES] = {0x18, 1, 2, 3};
    const uint8_t zero[CPQ_X25519_BYTES] = {0};
    uint8_t u[CPQ_X25519_BYTES] = {1};

    multiply(u, scalar, u);
    CHECK_BYTES(u, zero, sizeof(u));
}
