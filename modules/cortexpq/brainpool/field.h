/*
 * Arithmetic modulo brainpoolP256r1's prime p, in constant time, with Montgomery's R = 2^256.
 * Inputs and outputs are below p unless a routine says otherwise. An output may be an input.
 */
#ifndef CORTEXPQ_BRAINPOOL_FIELD_H
#define CORTEXPQ_BRAINPOOL_FIELD_H

#include <stdint.h>

#define BP256_WORDS 8

struct bp256 {
    uint32_t word[BP256_WORDS]; /* Least significant first. */
};

extern const struct bp256 cpq_bp256_prime;
/* R modulo p. */
extern const struct bp256 cpq_bp256_one;

/* These four come in portable C and in assembly. */

void cpq_bp256_add(struct bp256 *out, const struct bp256 *a, const struct bp256 *b);
void cpq_bp256_subtract(struct bp256 *out, const struct bp256 *a, const struct bp256 *b);
/* The residue of top * 2^256 + a, which must be below 2p. */
void cpq_bp256_reduce(struct bp256 *out, const struct bp256 *a, uint32_t top);
/* a * b / R, where b is any 256-bit number. */
void cpq_bp256_multiply(struct bp256 *out, const struct bp256 *a, const struct bp256 *b);

/* R^2 / a, and zero for zero. The output must not be the input. */
void cpq_bp256_invert(struct bp256 *out, const struct bp256 *a);

/* The rest take any 256-bit numbers, and reduce nothing. */

void cpq_bp256_from_bytes(struct bp256 *out, const uint8_t in[32]);
void cpq_bp256_to_bytes(uint8_t out[32], const struct bp256 *a);
uint32_t cpq_bp256_below_mask(const struct bp256 *a, const struct bp256 *bound);
uint32_t cpq_bp256_zero_mask(const struct bp256 *a);

#endif
