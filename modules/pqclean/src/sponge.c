#include "sponge.h"

#include <cortexpq/secret.h>

#include <stdlib.h>
#include <string.h>

/*
 * PQClean's permutation and sponge are static, so its file is included. Its public functions keep
 * their state on the heap. Nothing calls them, and these macros keep the allocator out of the link.
 */
#define malloc(bytes) NULL
#define free(block)   ((void)(block))
#define exit(status)  __builtin_trap()
#include <common/fips202.c> // NOLINT(bugprone-suspicious-include)

void pqclean_sponge_init(struct pqclean_sponge *sponge)
{
    keccak_inc_init(sponge->words);
}

void pqclean_sponge_absorb(struct pqclean_sponge *sponge, uint32_t rate, const uint8_t *in,
                           size_t length)
{
    keccak_inc_absorb(sponge->words, rate, in, length);
}

void pqclean_sponge_pad(struct pqclean_sponge *sponge, uint32_t rate, uint8_t padding)
{
    keccak_inc_finalize(sponge->words, rate, padding);
}

void pqclean_sponge_squeeze(uint8_t *out, size_t length, struct pqclean_sponge *sponge,
                            uint32_t rate)
{
    keccak_inc_squeeze(out, length, sponge->words, rate);
}

void pqclean_sponge_absorb_all(struct pqclean_sponge *sponge, uint32_t rate, const uint8_t *in,
                               size_t length, uint8_t padding)
{
    keccak_absorb(sponge->words, rate, in, length, padding);
}

void pqclean_sponge_squeeze_blocks(uint8_t *out, size_t blocks, struct pqclean_sponge *sponge,
                                   uint32_t rate)
{
    keccak_squeezeblocks(out, blocks, sponge->words, rate);
}

void pqclean_sponge_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length,
                         uint32_t rate, uint8_t padding)
{
    struct pqclean_sponge sponge;
    size_t blocks = out_length / rate;
    size_t whole = blocks * rate;

    pqclean_sponge_absorb_all(&sponge, rate, in, in_length, padding);
    pqclean_sponge_squeeze_blocks(out, blocks, &sponge, rate);
    sponge.words[25] = 0; /* no bytes are left over from the last block */
    pqclean_sponge_squeeze(out + whole, out_length - whole, &sponge, rate);
    cpq_wipe(&sponge, sizeof(sponge));
}
