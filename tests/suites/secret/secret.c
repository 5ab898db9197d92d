#include "check.h"

#include <cortexpq/secret.h>

SUITE(secret);

TEST(secret, test_equal_mask_sees_every_bit)
{
    const uint8_t left[5] = {1, 2, 3, 4, 5};
    uint8_t right[5] = {1, 2, 3, 4, 5};

    CHECK_EQUAL(cpq_equal_mask(left, right, sizeof(left)), UINT32_MAX);
    for (size_t bit = 0; bit < 8 * sizeof(right); bit++) {
        right[bit / 8] ^= 1U << (bit % 8);
        CHECK_EQUAL(cpq_equal_mask(left, right, sizeof(left)), 0);
        right[bit / 8] ^= 1U << (bit % 8);
    }
}

TEST(secret, test_copy_if_follows_the_mask)
{
    const uint8_t in[3] = {0xAA, 0xBB, 0xCC};
    uint8_t out[3] = {1, 2, 3};

    cpq_copy_if(out, in, sizeof(out), 0);
    CHECK_HEX(out, "010203");
    cpq_copy_if(out, in, 2, UINT32_MAX);
    CHECK_HEX(out, "aabb03");
}

TEST(secret, test_wipe_stops_at_the_length)
{
    uint8_t bytes[3] = {1, 2, 3};

    cpq_wipe(bytes, 2);
    CHECK_HEX(bytes, "000003");
}
