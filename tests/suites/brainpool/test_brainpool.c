#include "check.h"

#include <cortexpq/brainpool.h>

SUITE(brainpool);

/* tests/primitives/test_brainpool.py gets the same answer from Python integers. */
TEST(brainpool, test_known_answer_of_a_chain)
{
    uint8_t point[CPQ_BRAINPOOL_POINT_BYTES];

    memcpy(point, cpq_brainpool_generator, sizeof(point));
    for (int i = 0; i < 2; i++) {
        CHECK(cpq_brainpool_multiply_add(point, point, CPQ_BRAINPOOL_BYTES, point,
                                         cpq_brainpool_generator) == UINT32_MAX);
    }
    CHECK_HEX(point, "8fa32767a91eede99c8a4e02b1a36956d20f8503a6c6be613f3019598f041d0a"
                     "5e5242a286e7c6c3e3579ace1f5e6e3511d857c365307cbeb6eb1a31647710fa");
}

TEST(brainpool, test_refuses_a_point_off_the_curve)
{
    static const uint8_t zeros[CPQ_BRAINPOOL_POINT_BYTES];
    const uint8_t scalar[] = {2};
    uint8_t point[CPQ_BRAINPOOL_POINT_BYTES];

    memcpy(point, cpq_brainpool_generator, sizeof(point));
    point[sizeof(point) - 1] ^= 1;
    CHECK(cpq_brainpool_multiply_add(point, scalar, sizeof(scalar), point, NULL) == 0);
    CHECK_BYTES(point, zeros, sizeof(point));
}

TEST(brainpool, test_refuses_the_point_at_infinity)
{
    const uint8_t zero[] = {0};
    uint8_t out[CPQ_BRAINPOOL_POINT_BYTES];

    CHECK(cpq_brainpool_multiply_add(out, zero, sizeof(zero), cpq_brainpool_generator, NULL) == 0);
}
