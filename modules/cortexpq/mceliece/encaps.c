/* The ciphertext is (I | T) e. The error vector e is kept as its t positions, to save memory. */
#include "encaps.h"

#include "gf.h"
#include "hashes.h"

#include <string.h>

/* Bits `first` to `first` + 31 of the error vector. */
static uint32_t error_word(const struct cpq_mceliece_encaps *state, uint32_t first)
{
    uint32_t word = 0;

    for (unsigned i = 0; i < state->set->errors; i++) {
        uint32_t offset = state->positions[i] - first;

        word |= 1U << offset % 32 & less_mask(offset, 32);
    }
    return word;
}

/*
 * The specification's FixedWeight starts again after a repeated position. Skipping only the repeat
 * gives the same uniform choice with no buffer of candidates.
 */
void cpq_mceliece_choose_errors(struct cpq_mceliece_encaps *state, const struct cpq_mceliece *set,
                                const uint8_t seed[CPQ_MCELIECE_SEED_BYTES])
{
    struct cpq_keccak stream;
    uint8_t random[2];

    memset(state, 0, sizeof *state);
    state->set = set;
    cpq_mceliece_start_shake(&stream, DOMAIN_ERRORS, seed, CPQ_MCELIECE_SEED_BYTES);
    for (unsigned chosen = 0; chosen < set->errors;) {
        cpq_keccak_squeeze(random, sizeof random, &stream);
        uint32_t position = gf_load(set->field, random);
        uint32_t usable = less_mask(position, set->length);

        for (unsigned i = 0; i < chosen; i++) {
            usable &= ~zero_mask(position ^ state->positions[i]);
        }
        state->positions[chosen] = (uint16_t)position;
        /* The chance of a skip depends on how many positions are taken, and not on which. */
        cpq_declassify(&usable, sizeof usable);
        chosen += usable & 1;
    }
    cpq_wipe(random, sizeof random);
    cpq_wipe(&stream, sizeof stream);

    /* The identity's part. The ciphertext's size is rounded up to words here. */
    for (uint32_t row = 0; row < set->rows; row += 32) {
        uint32_t present = set->rows - row < 32 ? (1U << (set->rows - row)) - 1 : UINT32_MAX;

        store32(state->syndrome + row / 8, error_word(state, row) & present);
    }
}

static int fail(struct cpq_mceliece_encaps *state, int status)
{
    cpq_wipe(state, sizeof *state);
    return status;
}

int cpq_mceliece_use_chunk(struct cpq_mceliece_encaps *state, const uint8_t *chunk)
{
    const struct cpq_mceliece *set = state->set;
    uint32_t first = set->rows + 32 * state->used_chunks;
    uint32_t errors = error_word(state, first);
    uint32_t columns_set = 0;

    for (size_t row = 0; row < set->rows; row++) {
        uint32_t entries = load32(chunk + 4 * row);

        columns_set |= entries;
        state->syndrome[row / 8] ^= (uint8_t)(parity(entries & errors) << row % 8);
    }
    if (set->length - first < 32 && columns_set >> (set->length - first) != 0) {
        return fail(state, CPQ_MCELIECE_BAD_PADDING);
    }
    state->used_chunks++;
    return CPQ_MCELIECE_OK;
}

static int has_hash(const uint8_t *in, size_t length, const uint8_t *expected)
{
    uint8_t hash[CPQ_MCELIECE_HASH_BYTES];

    cpq_mceliece_digest(hash, in, length);
    return memcmp(hash, expected, sizeof hash) == 0;
}

int cpq_mceliece_encaps_begin(struct cpq_mceliece_encaps *state, const struct cpq_mceliece *set,
                              const uint8_t key_hash[CPQ_MCELIECE_HASH_BYTES],
                              const uint8_t *chunk_hashes,
                              const uint8_t seed[CPQ_MCELIECE_SEED_BYTES])
{
    if (!has_hash(chunk_hashes, (size_t)set->key_chunks * CPQ_MCELIECE_HASH_BYTES, key_hash)) {
        return fail(state, CPQ_MCELIECE_WRONG_HASHES);
    }
    cpq_mceliece_choose_errors(state, set, seed);
    state->chunk_hashes = chunk_hashes;
    return CPQ_MCELIECE_OK;
}

int cpq_mceliece_encaps_chunk(struct cpq_mceliece_encaps *state, uint32_t index,
                              const uint8_t *chunk)
{
    if (state->set == NULL || index != state->used_chunks || index >= state->set->key_chunks) {
        return CPQ_MCELIECE_OUT_OF_ORDER;
    }
    if (!has_hash(chunk, state->set->key_chunk_bytes,
                  state->chunk_hashes + (size_t)index * CPQ_MCELIECE_HASH_BYTES)) {
        return fail(state, CPQ_MCELIECE_WRONG_CHUNK);
    }
    return cpq_mceliece_use_chunk(state, chunk);
}

int cpq_mceliece_encaps_finish(uint8_t *ciphertext, uint8_t shared[CPQ_MCELIECE_SHARED_BYTES],
                               struct cpq_mceliece_encaps *state)
{
    const struct cpq_mceliece *set = state->set;
    struct cpq_keccak session;
    uint8_t errors[4] = {0};

    if (set == NULL || state->used_chunks != set->key_chunks) {
        return CPQ_MCELIECE_OUT_OF_ORDER;
    }
    memcpy(ciphertext, state->syndrome, set->ciphertext_bytes);
    cpq_mceliece_start_shake(&session, DOMAIN_SESSION, errors, 0);
    for (uint32_t first = 0; first < set->length; first += 32) {
        store32(errors, error_word(state, first));
        cpq_keccak_absorb(&session, errors,
                          set->length - first < 32 ? (set->length - first) / 8 : sizeof errors);
    }
    cpq_keccak_absorb(&session, ciphertext, set->ciphertext_bytes);
    cpq_keccak_squeeze(shared, CPQ_MCELIECE_SHARED_BYTES, &session);
    cpq_wipe(errors, sizeof errors);
    cpq_wipe(&session, sizeof session);
    cpq_wipe(state, sizeof *state);
    return CPQ_MCELIECE_OK;
}
