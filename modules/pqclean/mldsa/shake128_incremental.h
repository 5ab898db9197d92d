/* The part of PQClean's fips202.h that only ML-DSA uses. */
#ifndef PQCLEAN_SHAKE128_INCREMENTAL_H
#define PQCLEAN_SHAKE128_INCREMENTAL_H

#include "fips202.h"

typedef struct pqclean_sponge shake128incctx;

static inline void shake128_inc_init(shake128incctx *state)
{
    pqclean_sponge_init(state);
}

static inline void shake128_inc_absorb(shake128incctx *state, const uint8_t *in, size_t length)
{
    pqclean_sponge_absorb(state, SHAKE128_RATE, in, length);
}

static inline void shake128_inc_finalize(shake128incctx *state)
{
    pqclean_sponge_pad(state, SHAKE128_RATE, PQCLEAN_SHAKE_PADDING);
}

static inline void shake128_inc_squeeze(uint8_t *out, size_t length, shake128incctx *state)
{
    pqclean_sponge_squeeze(out, length, state, SHAKE128_RATE);
}

static inline void shake128_inc_ctx_release(shake128incctx *state)
{
    (void)state;
}

#endif
