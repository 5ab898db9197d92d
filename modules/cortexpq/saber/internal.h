/* What the parts of Saber share. Names in comments are those of the round 3 specification. */
#ifndef CORTEXPQ_SABER_INTERNAL_H
#define CORTEXPQ_SABER_INTERNAL_H

#include <stddef.h>
#include <stdint.h>

#include "ring.h"

#define SABER_Q_BITS     13
#define SABER_P_BITS     10
#define SABER_SEED_BYTES ((size_t)32) /* also of messages and hashes */

#define SABER_POLY_BYTES(bits) ((size_t)SABER_N / 8 * (bits))
#define SABER_Q_POLY_BYTES     SABER_POLY_BYTES(SABER_Q_BITS)
#define SABER_P_POLY_BYTES     SABER_POLY_BYTES(SABER_P_BITS)

/* A parameter set, and the scratch whose size depends on it. */
struct saber {
    size_t rank;               /* l */
    unsigned noise_bits;       /* mu */
    unsigned hint_bits;        /* epsilon_T */
    struct saber_poly *vector; /* `rank` of them */
};

/* encoding.c. Packing is least significant bit first; unpacking gives centred coefficients. */
void cpq_saber_unpack_q(struct saber_poly *poly, const uint8_t *in);
void cpq_saber_unpack_p(struct saber_poly *poly, const uint8_t *in);
void cpq_saber_pack_q(uint8_t *out, const struct saber_poly *poly);
void cpq_saber_round_to_p(uint8_t *out, const struct saber_poly *poly);
void cpq_saber_sample(struct saber_poly *poly, const uint8_t *in, unsigned noise_bits);
void cpq_saber_make_hint(uint8_t *hint, const struct saber_poly *poly, const uint8_t *message,
                         unsigned hint_bits);
void cpq_saber_use_hint(uint8_t *message, const struct saber_poly *poly, const uint8_t *hint,
                        unsigned hint_bits);

/* Where encryption sends its result: it is written to `out` or, if that is NULL, compared. */
struct saber_sink {
    uint8_t *out;
    const uint8_t *expected;
    uint32_t matches; /* start with all ones; becomes zero at a difference */
};

/* pke.c */
void cpq_saber_make_key(uint8_t *public_key, uint8_t *packed_secret, const uint8_t *seed,
                        const struct saber *saber);
void cpq_saber_encrypt(struct saber_sink *sink, const uint8_t *public_key, const uint8_t *message,
                       const uint8_t *seed, const struct saber *saber);
void cpq_saber_decrypt(uint8_t *message, const uint8_t *ciphertext, const uint8_t *packed_secret,
                       const struct saber *saber);

/* kem.c. Key generation writes the secret key, which contains the public one. */
void cpq_saber_keygen(uint8_t *secret_key, const uint8_t *seed, const struct saber *saber);
void cpq_saber_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                      const uint8_t *seed, const struct saber *saber);
void cpq_saber_decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key,
                      const struct saber *saber);

#endif
