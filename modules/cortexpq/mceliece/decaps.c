/*
 * Decoding as in McBits. The ciphertext, padded with zeros, is a word at distance t from the code.
 * Its 2t syndromes under g^2 give the error locator by Berlekamp-Massey, and the locator's roots
 * are the errors. All of that is done in the field's own order, so that FFTs apply.
 */
#include "berlekamp_massey.h"
#include "fft.h"
#include "hashes.h"
#include "secret_key.h"

#include <string.h>

struct decoder {
    const struct cpq_mceliece *set;
    struct fft_plan plan;
    /* In the scratch, each with plan.size entries. */
    struct gf_slice *weights; /* 1 / g(x)^2 */
    struct gf_slice *values;
    uint32_t *word; /* a bit for each element of the field */
    uint16_t syndromes[FFT_MAX_SIZE];
    uint16_t polynomial[FFT_MAX_SIZE];
};

/* Montgomery's trick needs one inversion for all slices. g is irreducible, so no value is zero. */
static void compute_weights(struct decoder *d, const uint8_t *goppa)
{
    const struct cpq_gf *field = d->set->field;
    unsigned t = d->set->errors;
    unsigned last = d->plan.size - 1;
    struct gf_slice *inverse = &d->weights[0];

    for (size_t i = 0; i < t; i++) {
        d->polynomial[i] = gf_load(field, goppa + 2 * i);
    }
    d->polynomial[t] = 1;
    cpq_fft(d->values, d->polynomial, t, &d->plan);

    /* weights[v] = values[v] ... values[last] */
    d->weights[last] = d->values[last];
    for (unsigned v = last; v-- > 0;) {
        field->multiply(&d->weights[v], &d->weights[v + 1], &d->values[v]);
    }
    cpq_gf_invert_slice(field, inverse);
    for (unsigned v = 0; v < last; v++, inverse++) {
        field->multiply(&d->values[v], inverse, &d->values[v]);
        field->multiply(inverse, inverse, &d->weights[v + 1]);
        d->weights[v + 1] = d->values[v];
    }
    for (unsigned v = 0; v <= last; v++) {
        field->multiply(&d->weights[v], &d->weights[v], &d->weights[v]);
    }
}

static void compute_syndromes(uint16_t *syndromes, struct decoder *d)
{
    for (unsigned v = 0; v < d->plan.size; v++) {
        uint32_t lanes = d->word[v];

#pragma GCC unroll 13
        for (unsigned b = 0; b < GF_MAX_BITS; b++) {
            d->values[v].plane[b] = d->weights[v].plane[b] & lanes;
        }
    }
    cpq_fft_transposed(syndromes, d->values, 2 * d->set->errors - 1, &d->plan);
}

static void locate_errors(struct decoder *d)
{
    cpq_berlekamp_massey(d->polynomial, d->syndromes, d->set->errors, d->set->field);
    cpq_fft(d->values, d->polynomial, d->set->errors, &d->plan);
    for (unsigned v = 0; v < d->plan.size; v++) {
        uint32_t nonzero = 0;

#pragma GCC unroll 13
        for (unsigned b = 0; b < GF_MAX_BITS; b++) {
            nonzero |= d->values[v].plane[b];
        }
        d->word[v] = ~nonzero;
    }
}

static uint32_t count_ones(const uint8_t *bytes, size_t length)
{
    uint32_t count = 0;

    for (size_t i = 0; i < length; i++) {
        uint32_t pairs = bytes[i] - (bytes[i] >> 1 & 0x55U);
        uint32_t nibbles = (pairs & 0x33) + (pairs >> 2 & 0x33);

        count += (nibbles & 0x0f) + (nibbles >> 4);
    }
    return count;
}

/* Leaves the error vector's bytes in d->word. All ones if it is valid. */
static uint32_t decode(struct decoder *d, const uint8_t *ciphertext, const uint8_t *secret_key)
{
    const struct cpq_mceliece *set = d->set;
    const uint8_t *control = secret_key + secret_key_control_offset(set);
    uint8_t *bytes = (uint8_t *)d->word;

    compute_weights(d, secret_key + SECRET_KEY_GOPPA_OFFSET);
    memset(bytes, 0, d->plan.size * sizeof *d->word);
    memcpy(bytes, ciphertext, set->ciphertext_bytes);
    for (size_t v = 0; v < d->plan.size; v++) {
        d->word[v] = load32(bytes + 4 * v);
    }
    cpq_benes_to_field_order(d->word, control, set->field->bits);
    compute_syndromes(d->syndromes, d);
    locate_errors(d);

    /* Re-encryption: the errors encode to the ciphertext exactly if their syndromes are its. */
    compute_syndromes(d->polynomial, d);
    uint32_t same =
        cpq_equal_mask(d->polynomial, d->syndromes, 2 * sizeof *d->syndromes * set->errors);

    cpq_benes_to_code_order(d->word, control, set->field->bits);
    for (size_t v = 0; v < d->plan.size; v++) {
        store32(bytes + 4 * v, d->word[v]);
    }
    /* The locator has at most t roots. If t are in the support, none lies outside it. */
    return same & zero_mask(count_ones(bytes, set->length / 8) ^ set->errors);
}

static __attribute__((noinline)) void hash_session(uint8_t *shared, const struct cpq_mceliece *set,
                                                   uint32_t valid, const uint8_t *preimage,
                                                   const uint8_t *ciphertext)
{
    struct cpq_keccak session;

    cpq_mceliece_start_shake(&session, (uint8_t)select_by(valid, DOMAIN_SESSION, DOMAIN_REJECTED),
                             preimage, set->length / 8);
    cpq_keccak_absorb(&session, ciphertext, set->ciphertext_bytes);
    cpq_keccak_squeeze(shared, CPQ_MCELIECE_SHARED_BYTES, &session);
    cpq_wipe(&session, sizeof session);
}

/* Not inlined, so that what the compiler spills here is among the temporaries that get wiped. */
static __attribute__((noinline)) void recover_secret(uint8_t *shared,
                                                     const struct cpq_mceliece *set,
                                                     const uint8_t *ciphertext,
                                                     const uint8_t *secret_key, uint32_t *scratch)
{
    struct decoder d;

    d.set = set;
    cpq_fft_plan(&d.plan, set->field);
    d.word = scratch;
    d.weights = (struct gf_slice *)(scratch + d.plan.size);
    d.values = d.weights + d.plan.size;

    uint32_t valid = decode(&d, ciphertext, secret_key);

    cpq_copy_if(d.word, secret_key + secret_key_rejection_offset(set), set->length / 8, ~valid);
    hash_session(shared, set, valid, (const uint8_t *)d.word, ciphertext);
    cpq_wipe(&d, sizeof d);
}

int cpq_mceliece_decapsulate(uint8_t shared[CPQ_MCELIECE_SHARED_BYTES],
                             const struct cpq_mceliece *set, const uint8_t *ciphertext,
                             const uint8_t *secret_key, uint32_t *scratch)
{
    if (set->rows % 8 != 0 && ciphertext[set->rows / 8] >> set->rows % 8 != 0) {
        return CPQ_MCELIECE_BAD_PADDING;
    }
    recover_secret(shared, set, ciphertext, secret_key, scratch);
    cpq_wipe(scratch, set->decaps_scratch_bytes);
    cpq_gf_wipe_temporaries();
    return CPQ_MCELIECE_OK;
}
