/* PQClean's Keccak with its state in the caller's memory. */
#ifndef PQCLEAN_SPONGE_H
#define PQCLEAN_SPONGE_H

#include <stddef.h>
#include <stdint.h>

enum {
    PQCLEAN_SHA3_PADDING = 0x06,
    PQCLEAN_SHAKE_PADDING = 0x1F,
};

/* 25 lanes, then PQClean's position within the block. */
struct pqclean_sponge {
    uint64_t words[26];
};

/* In pieces of any length. `rate` is in bytes. */
void pqclean_sponge_init(struct pqclean_sponge *sponge);
void pqclean_sponge_absorb(struct pqclean_sponge *sponge, uint32_t rate, const uint8_t *in,
                           size_t length);
void pqclean_sponge_pad(struct pqclean_sponge *sponge, uint32_t rate, uint8_t padding);
void pqclean_sponge_squeeze(uint8_t *out, size_t length, struct pqclean_sponge *sponge,
                            uint32_t rate);

/* The whole input at once and then whole blocks, which is faster. */
void pqclean_sponge_absorb_all(struct pqclean_sponge *sponge, uint32_t rate, const uint8_t *in,
                               size_t length, uint8_t padding);
void pqclean_sponge_squeeze_blocks(uint8_t *out, size_t blocks, struct pqclean_sponge *sponge,
                                   uint32_t rate);

/* `out` may overlap `in`. */
void pqclean_sponge_hash(uint8_t *out, size_t out_length, const uint8_t *in, size_t in_length,
                         uint32_t rate, uint8_t padding);

#endif
