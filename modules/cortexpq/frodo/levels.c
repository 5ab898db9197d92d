#include "internal.h"

/*
 * The specification's noise distributions as running sums: entry z is 2^15 P(|noise| <= z) - 1.
 * The last one, 2^15 - 1, is never exceeded and is left out.
 */
static const uint16_t thresholds640[] = {4643,  13363, 20579, 25843, 29227, 31145,
                                         32103, 32525, 32689, 32745, 32762, 32766};
static const uint16_t thresholds976[] = {5638,  15915, 23689, 28571, 31116,
                                         32217, 32613, 32731, 32760, 32766};
static const uint16_t thresholds1344[] = {9142, 23462, 30338, 32361, 32725, 32765};

const struct frodo_level cpq_frodo_level640 = {
    .n = 640,
    .modulus_bits = 15,
    .secret_bytes = 16,
    .hash_init = cpq_shake128_init,
    .noise_thresholds = thresholds640,
    .noise_threshold_count = sizeof(thresholds640) / sizeof(thresholds640[0]),
};

const struct frodo_level cpq_frodo_level976 = {
    .n = 976,
    .modulus_bits = 16,
    .secret_bytes = 24,
    .hash_init = cpq_shake256_init,
    .noise_thresholds = thresholds976,
    .noise_threshold_count = sizeof(thresholds976) / sizeof(thresholds976[0]),
};

const struct frodo_level cpq_frodo_level1344 = {
    .n = 1344,
    .modulus_bits = 16,
    .secret_bytes = 32,
    .hash_init = cpq_shake256_init,
    .noise_thresholds = thresholds1344,
    .noise_threshold_count = sizeof(thresholds1344) / sizeof(thresholds1344[0]),
};
