/* Saber.PKE. The matrix is used one polynomial at a time, in the order that SHAKE gives it. */
#include <cortexpq/keccak.h>
#include <cortexpq/secret.h>
#include <string.h>

#include "internal.h"

struct scratch {
    struct cpq_keccak stream;
    struct saber_poly term;
    uint8_t bytes[SABER_Q_POLY_BYTES];
};

/* The portable ring arithmetic spills coefficients of the secret below its caller's frame. */
static CPQ_STACK_WIPER(wipe_spills, 288)

static void start_stream(struct cpq_keccak *stream, const uint8_t *seed)
{
    cpq_shake128_init(stream);
    cpq_keccak_absorb(stream, seed, SABER_SEED_BYTES);
}

static void next_matrix_term(struct scratch *scratch)
{
    cpq_keccak_squeeze(scratch->bytes, SABER_Q_POLY_BYTES, &scratch->stream);
    cpq_saber_unpack_q(&scratch->term, scratch->bytes);
    cpq_saber_transform(&scratch->term);
}

static void next_secret(struct saber_poly *secret, struct scratch *scratch, unsigned noise_bits)
{
    cpq_keccak_squeeze(scratch->bytes, SABER_POLY_BYTES(noise_bits), &scratch->stream);
    cpq_saber_sample(secret, scratch->bytes, noise_bits);
}

/* Adds the product with a polynomial modulo p, of a public key or a ciphertext. */
static void add_packed_product(struct saber_poly *sum, struct saber_poly *term,
                               const uint8_t *packed, const struct saber_poly *secret)
{
    cpq_saber_unpack_p(term, packed);
    cpq_saber_transform(term);
    cpq_saber_multiply_add(sum, term, secret);
}

/*
 * Writes b = round(A^T s) before the rho that `public_key` already holds. Row i of A meets only
 * s_i, so the vector holds the sums.
 */
void cpq_saber_make_key(uint8_t *public_key, uint8_t *packed_secret, const uint8_t *seed,
                        const struct saber *saber)
{
    struct scratch scratch;
    struct saber_poly secret;

    start_stream(&scratch.stream, seed);
    for (size_t i = 0; i < saber->rank; i++) {
        next_secret(&secret, &scratch, saber->noise_bits);
        cpq_saber_pack_q(packed_secret + i * SABER_Q_POLY_BYTES, &secret);
    }

    memset(saber->vector, 0, saber->rank * sizeof(saber->vector[0]));
    start_stream(&scratch.stream, public_key + saber->rank * SABER_P_POLY_BYTES);
    for (size_t i = 0; i < saber->rank; i++) {
        cpq_saber_unpack_q(&secret, packed_secret + i * SABER_Q_POLY_BYTES);
        cpq_saber_transform(&secret);
        for (size_t j = 0; j < saber->rank; j++) {
            next_matrix_term(&scratch);
            cpq_saber_multiply_add(&saber->vector[j], &scratch.term, &secret);
        }
    }
    for (size_t j = 0; j < saber->rank; j++) {
        cpq_saber_transform_back(&saber->vector[j]);
        cpq_saber_round_to_p(public_key + j * SABER_P_POLY_BYTES, &saber->vector[j]);
    }
    wipe_spills();
    cpq_wipe(&scratch, sizeof(scratch));
    cpq_wipe(&secret, sizeof(secret));
    cpq_wipe(saber->vector, saber->rank * sizeof(saber->vector[0]));
}

static void emit(struct saber_sink *sink, size_t offset, const uint8_t *bytes, size_t length)
{
    if (sink->out != NULL) {
        memcpy(sink->out + offset, bytes, length);
    } else {
        sink->matches &= cpq_equal_mask(sink->expected + offset, bytes, length);
    }
}

/* The ciphertext is round(A s'), then the hint from b^T s'. The vector holds s'. */
void cpq_saber_encrypt(struct saber_sink *sink, const uint8_t *public_key, const uint8_t *message,
                       const uint8_t *seed, const struct saber *saber)
{
    const size_t vector_bytes = saber->rank * SABER_P_POLY_BYTES;
    struct scratch scratch;
    struct saber_poly sum;

    start_stream(&scratch.stream, seed);
    for (size_t j = 0; j < saber->rank; j++) {
        next_secret(&saber->vector[j], &scratch, saber->noise_bits);
        cpq_saber_transform(&saber->vector[j]);
    }

    start_stream(&scratch.stream, public_key + vector_bytes);
    for (size_t i = 0; i < saber->rank; i++) {
        memset(&sum, 0, sizeof(sum));
        for (size_t j = 0; j < saber->rank; j++) {
            next_matrix_term(&scratch);
            cpq_saber_multiply_add(&sum, &scratch.term, &saber->vector[j]);
        }
        cpq_saber_transform_back(&sum);
        cpq_saber_round_to_p(scratch.bytes, &sum);
        emit(sink, i * SABER_P_POLY_BYTES, scratch.bytes, SABER_P_POLY_BYTES);
    }

    memset(&sum, 0, sizeof(sum));
    for (size_t j = 0; j < saber->rank; j++) {
        add_packed_product(&sum, &scratch.term, public_key + j * SABER_P_POLY_BYTES,
                           &saber->vector[j]);
    }
    cpq_saber_transform_back(&sum);
    cpq_saber_make_hint(scratch.bytes, &sum, message, saber->hint_bits);
    emit(sink, vector_bytes, scratch.bytes, SABER_POLY_BYTES(saber->hint_bits));

    wipe_spills();
    cpq_wipe(&scratch, sizeof(scratch));
    cpq_wipe(&sum, sizeof(sum));
    cpq_wipe(saber->vector, saber->rank * sizeof(saber->vector[0]));
}

void cpq_saber_decrypt(uint8_t *message, const uint8_t *ciphertext, const uint8_t *packed_secret,
                       const struct saber *saber)
{
    struct saber_poly *secret = &saber->vector[0];
    struct saber_poly *sum = &saber->vector[1];
    struct saber_poly term;

    memset(sum, 0, sizeof(*sum));
    for (size_t j = 0; j < saber->rank; j++) {
        cpq_saber_unpack_q(secret, packed_secret + j * SABER_Q_POLY_BYTES);
        cpq_saber_transform(secret);
        add_packed_product(sum, &term, ciphertext + j * SABER_P_POLY_BYTES, secret);
    }
    cpq_saber_transform_back(sum);
    cpq_saber_use_hint(message, sum, ciphertext + saber->rank * SABER_P_POLY_BYTES,
                       saber->hint_bits);
    wipe_spills();
    cpq_wipe(secret, sizeof(*secret));
    cpq_wipe(sum, sizeof(*sum));
}
