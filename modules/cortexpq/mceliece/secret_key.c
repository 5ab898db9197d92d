#include "secret_key.h"

#include "berlekamp_massey.h"
#include "hashes.h"
#include "sort.h"

#include <cortexpq/progress.h>
#include <string.h>

/* FieldOrdering. All ones if the random keys were distinct. */
static uint32_t order_field(scratch_half *order, uint32_t *keys, struct cpq_keccak *stream,
                            unsigned size)
{
    uint32_t repeated = 0;

    cpq_keccak_squeeze((uint8_t *)keys, size * sizeof *keys, stream);
    for (unsigned i = 0; i < size; i++) {
        keys[i] = load32((const uint8_t *)&keys[i]);
        order[i] = (uint16_t)i;
    }
    cpq_progress();
    cpq_sort_with_payloads(keys, order, size);
    for (unsigned i = 1; i < size; i++) {
        repeated |= zero_mask(keys[i] ^ keys[i - 1]);
    }
    return ~repeated;
}

/* left *= right in GF(2^mt), with t reduced coefficients each. `wide` has 2t words. */
static void multiply_extension(uint32_t *left, const uint32_t *right, uint32_t *wide,
                               const struct cpq_mceliece *set)
{
    unsigned t = set->errors;

    memset(wide, 0, 2 * sizeof *wide * t);
    for (unsigned i = 0; i < t; i++) {
        uint32_t factor = left[i];

        for (unsigned j = 0; j < t; j++) {
            wide[i + j] ^= gf_carryless(factor, right[j]);
        }
    }
    for (unsigned i = 2 * t - 2; i >= t; i--) {
        uint32_t top = gf_reduce(set->field, wide[i]);

        for (size_t term = 0; term < sizeof set->modulus / sizeof *set->modulus; term++) {
            wide[i - t + set->modulus[term].degree] ^=
                gf_carryless(top, set->modulus[term].coefficient);
        }
    }
    for (unsigned i = 0; i < t; i++) {
        left[i] = gf_reduce(set->field, wide[i]);
    }
}

/*
 * Irreducible: the minimal polynomial of a random element of GF(2^mt). All ones if its degree is t.
 * The constant terms of the element's powers obey that polynomial and, since it is irreducible and
 * the first term is 1, no shorter one. So Berlekamp-Massey finds it, with no matrix to eliminate.
 */
static uint32_t find_goppa(uint16_t *goppa, uint32_t *work, struct cpq_keccak *stream,
                           const struct cpq_mceliece *set)
{
    unsigned t = set->errors;
    uint32_t *element = work, *power = element + t, *wide = power + t;
    uint16_t constants[2 * CPQ_MCELIECE_MAX_ERRORS];

    cpq_keccak_squeeze((uint8_t *)wide, 2 * (size_t)t, stream);
    for (size_t i = 0; i < t; i++) {
        element[i] = gf_load(set->field, (const uint8_t *)wide + 2 * i);
        power[i] = i == 0;
    }
    for (unsigned i = 0; i < 2 * t; i++) {
        constants[i] = (uint16_t)power[0];
        multiply_extension(power, element, wide, set);
        if (i % 8 == 0) {
            cpq_progress();
        }
    }
    uint32_t degree = cpq_berlekamp_massey(goppa, constants, t, set->field);
    uint32_t scale = cpq_gf_invert(set->field, goppa[t]);

    for (unsigned i = 0; i <= t; i++) {
        goppa[i] = cpq_gf_multiply(set->field, goppa[i], scale);
    }
    cpq_wipe(constants, sizeof constants);
    return zero_mask(degree ^ t);
}

void cpq_mceliece_derive_code(uint16_t *goppa, uint32_t *scratch,
                              uint8_t seed[CPQ_MCELIECE_SEED_BYTES], const struct cpq_mceliece *set)
{
    uint32_t *work = keygen_work(set, scratch);
    struct cpq_keccak stream;

    for (;;) {
        cpq_mceliece_start_shake(&stream, DOMAIN_KEY, seed, CPQ_MCELIECE_SEED_BYTES);
        cpq_keccak_squeeze((uint8_t *)work, set->length / 8, &stream); /* not needed yet */
        uint32_t usable =
            order_field((scratch_half *)scratch, work, &stream, 1U << set->field->bits);
        usable &= find_goppa(goppa, work, &stream, set);

        /* This tells only of seeds that are thrown away. */
        cpq_declassify(&usable, sizeof usable);
        if (usable) {
            break;
        }
        cpq_keccak_squeeze(seed, CPQ_MCELIECE_SEED_BYTES, &stream);
    }
    cpq_wipe(&stream, sizeof stream);
}

void cpq_mceliece_write_secret_key(uint8_t *secret_key, const uint16_t *goppa, uint32_t *scratch,
                                   const uint8_t seed[CPQ_MCELIECE_SEED_BYTES],
                                   const struct cpq_mceliece *set)
{
    uint8_t *coefficients = secret_key + SECRET_KEY_GOPPA_OFFSET;
    struct cpq_keccak stream;

    memcpy(secret_key, seed, CPQ_MCELIECE_SEED_BYTES);
    /* The pivot columns, which only the "f" parameter sets move. */
    store32(secret_key + CPQ_MCELIECE_SEED_BYTES, UINT32_MAX);
    store32(secret_key + CPQ_MCELIECE_SEED_BYTES + 4, 0);
    for (size_t i = 0; i < set->errors; i++) {
        coefficients[2 * i] = (uint8_t)goppa[i];
        coefficients[2 * i + 1] = (uint8_t)(goppa[i] >> 8);
    }
    cpq_benes_control_bits(secret_key + secret_key_control_offset(set), (scratch_half *)scratch,
                           set->field->bits, keygen_work(set, scratch));
    cpq_mceliece_start_shake(&stream, DOMAIN_KEY, seed, CPQ_MCELIECE_SEED_BYTES);
    cpq_keccak_squeeze(secret_key + secret_key_rejection_offset(set), set->length / 8, &stream);
    cpq_wipe(&stream, sizeof stream);
}

void cpq_mceliece_expand_secret_key(uint8_t *secret_key, const struct cpq_mceliece *set,
                                    const uint8_t seed[CPQ_MCELIECE_SEED_BYTES], uint32_t *scratch)
{
    uint16_t goppa[CPQ_MCELIECE_MAX_ERRORS + 1];
    uint8_t usable_seed[CPQ_MCELIECE_SEED_BYTES];

    memcpy(usable_seed, seed, sizeof usable_seed);
    cpq_mceliece_derive_code(goppa, scratch, usable_seed, set);
    cpq_mceliece_write_secret_key(secret_key, goppa, scratch, usable_seed, set);
    cpq_wipe(goppa, sizeof goppa);
    cpq_wipe(usable_seed, sizeof usable_seed);
    cpq_wipe(scratch, set->keygen_scratch_bytes);
    cpq_gf_wipe_temporaries();
}
