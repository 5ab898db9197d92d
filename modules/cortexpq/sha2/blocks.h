/* Gathering and padding blocks, as SHA-1 and SHA-2 share it (FIPS 180-4, section 5). */
#ifndef CORTEXPQ_SHA2_BLOCKS_H
#define CORTEXPQ_SHA2_BLOCKS_H

#include <stddef.h>
#include <stdint.h>
#include <string.h>

/* Each hash passes constants, so these functions compile to code for that hash alone. */
struct block_hash {
    /* Takes `count` blocks, at least one, with any alignment. */
    void (*compress)(void *chain, const uint8_t *in, size_t count);
    size_t block_bytes; /* a power of two; the last eighth of the last block holds the length */
};

static inline uint32_t load_big_endian(const uint8_t in[4])
{
    return (uint32_t)in[0] << 24 | (uint32_t)in[1] << 16 | (uint32_t)in[2] << 8 | in[3];
}

static inline void store_big_endian(uint8_t out[4], uint32_t word)
{
    /* The copy lets the compiler make this one store. */
    const uint8_t bytes[4] = {(uint8_t)(word >> 24), (uint8_t)(word >> 16), (uint8_t)(word >> 8),
                              (uint8_t)word};

    memcpy(out, bytes, sizeof bytes);
}

static inline void add_bytes(struct block_hash hash, void *chain, uint8_t *block, uint64_t *total,
                             const uint8_t *in, size_t length)
{
    size_t used = (size_t)*total & (hash.block_bytes - 1);
    size_t room = hash.block_bytes - used;

    *total += length;
    if (used > 0 && length >= room) {
        memcpy(&block[used], in, room);
        hash.compress(chain, block, 1);
        in += room;
        length -= room;
        used = 0;
    }
    if (length >= hash.block_bytes) {
        hash.compress(chain, in, length / hash.block_bytes);
        in += length & ~(hash.block_bytes - 1);
        length &= hash.block_bytes - 1;
    }
    if (length > 0) {
        memcpy(&block[used], in, length);
    }
}

static inline void add_padding(struct block_hash hash, void *chain, uint8_t *block, uint64_t total)
{
    size_t used = (size_t)total & (hash.block_bytes - 1);

    block[used++] = 0x80;
    if (used > hash.block_bytes - hash.block_bytes / 8) {
        memset(&block[used], 0, hash.block_bytes - used);
        hash.compress(chain, block, 1);
        used = 0;
    }
    memset(&block[used], 0, hash.block_bytes - 8 - used);
    store_big_endian(&block[hash.block_bytes - 8], (uint32_t)(total >> 29));
    store_big_endian(&block[hash.block_bytes - 4], (uint32_t)(total << 3));
    hash.compress(chain, block, 1);
}

#endif
