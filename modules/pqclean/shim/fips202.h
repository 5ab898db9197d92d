/* The part of PQClean's fips202.h that its KEMs use, with no heap and with states wiped. */
#ifndef PQCLEAN_SHIM_FIPS202_H
#define PQCLEAN_SHIM_FIPS202_H

#include "sponge.h"

#include <cortexpq/secret.h>

#define SHAKE128_RATE 168
#define SHAKE256_RATE 136
#define SHA3_256_RATE 136
#define SHA3_512_RATE 72

typedef struct pqclean_sponge shake128ctx;
typedef struct pqclean_sponge shake256incctx;

static inline void shake128_absorb(shake128ctx *state, const uint8_t *in, size_t length)
{
    pqclean_sponge_absorb_all(state, SHAKE128_RATE, in, length, PQCLEAN_SHAKE_PADDING);
    /* SHAKE-128's only use is to expand ML-KEM's matrix from rho, which travels in clear. */
    cpq_declassify(state->words, 25 * sizeof(state->words[0]));
}

static inline void shake128_squeezeblocks(uint8_t *out, size_t blocks, shake128ctx *state)
{
    pqclean_sponge_squeeze_blocks(out, blocks, state, SHAKE128_RATE);
}

static inline void shake128_ctx_release(shake128ctx *state)
{
    (void)state;
}

static inline void shake256_inc_init(shake256incctx *state)
{
    pqclean_sponge_init(state);
}

static inline void shake256_inc_absorb(shake256incctx *state, const uint8_t *in, size_t length)
{
    pqclean_sponge_absorb(state, SHAKE256_RATE, in, length);
}

static inline void shake256_inc_finalize(shake256incctx *state)
{
    pqclean_sponge_pad(state, SHAKE256_RATE, PQCLEAN_SHAKE_PADDING);
}

static inline void shake256_inc_squeeze(uint8_t *out, size_t length, shake256incctx *state)
{
    pqclean_sponge_squeeze(out, length, state, SHAKE256_RATE);
}

static inline void shake256_inc_ctx_release(shake256incctx *state)
{
    cpq_wipe(state, sizeof(*state));
}

static inline void shake256(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length)
{
    pqclean_sponge_hash(out, out_length, in, in_length, SHAKE256_RATE, PQCLEAN_SHAKE_PADDING);
}

static inline void sha3_256(uint8_t *out, const uint8_t *in, size_t length)
{
    pqclean_sponge_hash(out, 32, in, length, SHA3_256_RATE, PQCLEAN_SHA3_PADDING);
}

static inline void sha3_512(uint8_t *out, const uint8_t *in, size_t length)
{
    pqclean_sponge_hash(out, 64, in, length, SHA3_512_RATE, PQCLEAN_SHA3_PADDING);
}

#endif
