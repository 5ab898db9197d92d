/*
 * SHA-3 and SHAKE (FIPS 202). Start a state, absorb in any pieces, then squeeze in any pieces.
 * Buffers need no alignment. Pieces that are multiples of 8 bytes are the cheapest.
 * A state may be copied. It holds what it absorbed, so the caller wipes it.
 */
#ifndef CORTEXPQ_KECCAK_H
#define CORTEXPQ_KECCAK_H

#include <stddef.h>
#include <stdint.h>

/* Bytes absorbed or squeezed for each permutation. */
#define CPQ_SHAKE128_RATE 168
#define CPQ_SHAKE256_RATE 136
#define CPQ_SHA3_256_RATE 136
#define CPQ_SHA3_512_RATE 72

#define CPQ_SHA3_256_BYTES 32
#define CPQ_SHA3_512_BYTES 64

/* The fields are private, and the lanes' bit order depends on the build. */
struct cpq_keccak {
    uint64_t lanes[25];
    uint8_t partial[8]; /* the lane that `offset` points into, as plain bytes */
    uint8_t offset;     /* bytes of this block absorbed or squeezed so far */
    uint8_t rate;
    uint8_t suffix; /* the first byte of the padding, or zero once squeezing has begun */
};

void cpq_shake128_init(struct cpq_keccak *state);
void cpq_shake256_init(struct cpq_keccak *state);
void cpq_sha3_256_init(struct cpq_keccak *state);
void cpq_sha3_512_init(struct cpq_keccak *state);

/* Only before the first squeeze. */
void cpq_keccak_absorb(struct cpq_keccak *state, const uint8_t *in, size_t length);

/* The first call pads the input. A SHA-3 digest is the first 32 or 64 bytes. */
void cpq_keccak_squeeze(uint8_t *out, size_t length, struct cpq_keccak *state);

#endif
