#include "ed448_common.h"

#include <string.h>

#define DIGEST_WORDS ((ED448_DIGEST_BYTES + 3) / 4)

const struct field448 cpq_ed448_base_x = {
    {0xc70cc05e, 0x2626a82b, 0x8b00938e, 0x433b80e1, 0x2ab66511, 0x12ae1af7, 0xa3d3a464, 0xea6de324,
     0x470f1767, 0x9e146570, 0x22bf36da, 0x221d15a6, 0x6bed0ded, 0x4f1970c6}};

const struct field448 cpq_ed448_base_y = {
    {0xf230fa14, 0x9808795b, 0x4ed7c8ad, 0xfdbd132c, 0xe67c39c4, 0x3ad3ff1c, 0x05a0c2d7, 0x87789c1e,
     0x6ca39840, 0x4bea7373, 0x56c9c762, 0x88762037, 0x6eb6bc24, 0x693f4671}};

const uint32_t cpq_ed448_order[ORDER448_WORDS] = {
    0xab5844f3, 0x2378c292, 0x8dc58f55, 0x216cc272, 0xaed63690, 0xc44edb49, 0x7cca23e9, 0xffffffff,
    0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0xffffffff, 0x3fffffff, 0x00000000,
};

void cpq_ed448_reduce(uint32_t out[WORDS448], const uint32_t *value, size_t count)
{
    uint32_t complement[WORDS448];

    /* 2^446 - L, which is below 2^224. */
    cpq_words_subtract(complement, cpq_field448_zero.word, cpq_ed448_order);
    complement[WORDS448 - 1] = 0;

    /* Horner's rule. Each round keeps out < L: folding leaves less than 2^446 + 2^256 < 2 L. */
    memset(out, 0, WORDS448 * sizeof *out);
    for (size_t i = count; i-- > 0;) {
        uint32_t excess = (out[WORDS448 - 1] << 2) | (out[WORDS448 - 2] >> 30);

        memmove(out + 1, out, (WORDS448 - 1) * sizeof *out);
        out[0] = value[i];
        out[WORDS448 - 1] &= UINT32_MAX >> 2;
        cpq_words_multiply_add(out, complement, WORDS448, excess);
        cpq_words_reduce_once(out, cpq_ed448_order);
    }
}

void cpq_ed448_start_hash(struct cpq_keccak *hash, const uint8_t *context, size_t context_length)
{
    const uint8_t domain[] = {'S', 'i', 'g', 'E', 'd', '4', '4', '8', 0, (uint8_t)context_length};

    cpq_shake256_init(hash);
    cpq_keccak_absorb(hash, domain, sizeof domain);
    cpq_keccak_absorb(hash, context, context_length);
}

void cpq_ed448_finish_hash(uint32_t out[WORDS448], struct cpq_keccak *hash)
{
    uint8_t digest[ED448_DIGEST_BYTES];
    uint32_t words[DIGEST_WORDS];

    cpq_keccak_squeeze(digest, sizeof digest, hash);
    cpq_words_load(words, DIGEST_WORDS, digest, sizeof digest);
    cpq_ed448_reduce(out, words, DIGEST_WORDS);
}
