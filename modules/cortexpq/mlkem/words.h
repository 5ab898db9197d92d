/* Little-endian words at any address. Compilers turn these into single loads and stores. */
#ifndef CORTEXPQ_MLKEM_WORDS_H
#define CORTEXPQ_MLKEM_WORDS_H

#include <stddef.h>
#include <stdint.h>

/* For code that is only fast once its sizes are constants. */
#define INLINE static inline __attribute__((always_inline))

#if __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__
#define LITTLE_ENDIAN_WORD(word) (word)
#else
#define LITTLE_ENDIAN_WORD(word) __builtin_bswap32(word)
#endif

INLINE uint32_t load_word(const uint8_t *in)
{
    uint32_t word;

    __builtin_memcpy(&word, in, sizeof(word));
    return LITTLE_ENDIAN_WORD(word);
}

INLINE void store_word(uint8_t *out, uint32_t word)
{
    word = LITTLE_ENDIAN_WORD(word);
    __builtin_memcpy(out, &word, sizeof(word));
}

/* The first `length` bytes of a word, or all four if there are more. */
INLINE uint32_t load_up_to_word(const uint8_t *in, size_t length)
{
    if (length >= 4) {
        return load_word(in);
    }
    return in[0] | (length > 1 ? (uint32_t)in[1] << 8 : 0) |
           (length > 2 ? (uint32_t)in[2] << 16 : 0);
}

INLINE void store_up_to_word(uint8_t *out, uint32_t word, size_t length)
{
    if (length >= 4) {
        store_word(out, word);
        return;
    }
#pragma GCC unroll 3
    for (size_t i = 0; i < length; i++) {
        out[i] = (uint8_t)(word >> 8 * i);
    }
}

#endif
