/*
 * Kemeleon: a polynomial of an ML-KEM public key as bytes that look uniform.
 *
 * The coefficients a[i] become the little-endian integer sum(a[i] * 3329^i) + m * 3329^256, where
 * the secret filler m is below floor(2^3128 / 3329^256). Both directions take constant time.
 */
#ifndef CORTEXPQ_KEMELEON_H
#define CORTEXPQ_KEMELEON_H

#include <stdint.h>

#define CPQ_KEMELEON_PACKED_BYTES  384
#define CPQ_KEMELEON_ENCODED_BYTES 391
#define CPQ_KEMELEON_SEED_BYTES    34

/*
 * `packed` holds 256 coefficients below 3329, in 12 bits each. `seed` is fresh randomness, read as
 * a little-endian integer: m = floor(seed * bound / 2^272).
 */
void cpq_kemeleon_encode(uint8_t out[CPQ_KEMELEON_ENCODED_BYTES],
                         const uint8_t packed[CPQ_KEMELEON_PACKED_BYTES],
                         const uint8_t seed[CPQ_KEMELEON_SEED_BYTES]);

/* Any bytes decode to a valid polynomial, so a wrong password leaves no sign. */
void cpq_kemeleon_decode(uint8_t packed[CPQ_KEMELEON_PACKED_BYTES],
                         const uint8_t in[CPQ_KEMELEON_ENCODED_BYTES]);

#endif
