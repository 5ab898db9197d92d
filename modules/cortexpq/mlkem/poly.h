/* ML-KEM's polynomials. Every routine but the matrix sampler takes constant time. */
#ifndef CORTEXPQ_MLKEM_POLY_H
#define CORTEXPQ_MLKEM_POLY_H

#include <stddef.h>
#include <stdint.h>

#define MLKEM_N            256
#define MLKEM_PACKED_BYTES 384
#define MLKEM_SEED_BYTES   32

struct poly {
    _Alignas(4) int16_t coefficients[MLKEM_N];
};

extern const uint32_t cpq_mlkem_twiddles[17][8];
extern const int16_t cpq_mlkem_gammas[MLKEM_N / 2];

/* FIPS 203 algorithm 9. In: |x| <= 3329. Out: |x| <= 3329 + 7 * 1664 = 14977. */
void cpq_mlkem_ntt(struct poly *poly);

/* Algorithm 10, which also removes the factor F of a dot product. In and out: |x| <= 1664. */
void cpq_mlkem_inverse_ntt(struct poly *poly);

/*
 * Replaces row[0] with F times the dot product of two vectors of 2 to 4 polynomials in the NTT
 * domain (algorithm 11; modular.h defines F). In: |x| <= 14977. Out: |x| <= 1664.
 */
void cpq_mlkem_dot(struct poly *row, const struct poly *vector, size_t rank);

/* ByteEncode12 of the residues. In: any coefficients. */
void cpq_mlkem_pack(uint8_t out[MLKEM_PACKED_BYTES], const struct poly *poly);

/* ByteDecode12 without its reduction. Out: 0 <= x < 4096. */
void cpq_mlkem_unpack(struct poly *poly, const uint8_t in[MLKEM_PACKED_BYTES]);

/*
 * Compress and ByteEncode, to 32 * bits bytes.
 * In: |x| <= 2078 for 10 or 11 bits, and |x| <= 2q for 1, 4 or 5 bits.
 */
void cpq_mlkem_compress(uint8_t *out, const struct poly *poly, size_t bits);

/* ByteDecode and Decompress, from 10 or 11 bits. Out: 0 <= x < q. */
void cpq_mlkem_decompress(struct poly *poly, const uint8_t *in, size_t bits);

/* The same from 4 or 5 bits, subtracted from `poly`. */
void cpq_mlkem_subtract_decompressed(struct poly *poly, const uint8_t *in, size_t bits);

/* The same from 1 bit, added to `poly`. */
void cpq_mlkem_add_message(struct poly *poly, const uint8_t message[MLKEM_SEED_BYTES]);

/* SampleNTT (algorithm 7) of rho || first || second, all of them public. Out: |x| <= q. */
void cpq_mlkem_sample_uniform(struct poly *poly, const uint8_t rho[MLKEM_SEED_BYTES], size_t first,
                              size_t second);

/* Add SamplePolyCBD (algorithm 8) of 64 * eta bytes, which lies within eta. */
void cpq_mlkem_add_binomial2(struct poly *poly, const uint8_t *random);
void cpq_mlkem_add_binomial3(struct poly *poly, const uint8_t *random);

/* The same of PRF(seed, nonce), for an eta of 2 or 3. */
void cpq_mlkem_add_noise(struct poly *poly, const uint8_t seed[MLKEM_SEED_BYTES], size_t nonce,
                         size_t eta);

#endif
