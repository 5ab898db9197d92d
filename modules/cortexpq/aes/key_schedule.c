/* FIPS 197, section 5.2. The round keys are sliced, and carry the S-box's constant. */
#include <cortexpq/aes.h>

#include <cortexpq/secret.h>

#include "slices.h"

#define SBOX_CONSTANT 0x63636363U

_Static_assert(offsetof(struct cpq_aes, rounds) == 240, "the assembly reads it there");

static uint32_t sub_word(uint32_t word)
{
    /* Column 0 alone needs no transposition: bit j of each nibble moves to the nibble's bit 0. */
    uint32_t slices[4] = {word, word >> 1, word >> 2, word >> 3};

    cpq_aes_substitute(slices);
    word = SBOX_CONSTANT;
    for (unsigned j = 0; j < 4; j++) {
        word ^= (slices[j] & 0x11111111) << j;
    }
    return word;
}

__attribute__((noinline)) static void expand(struct cpq_aes *state, const uint8_t *key,
                                             size_t key_bytes)
{
    const size_t key_words = key_bytes == 32 ? 8 : 4;
    uint32_t *words = state->round_keys;
    uint32_t round_constant = 1;

    state->rounds = (uint32_t)key_words + 6;
    for (size_t i = 0; i < key_words; i++) {
        words[i] = load_column(&key[4 * i]);
    }
    for (size_t i = key_words; i < 4 * (key_words + 7); i++) {
        uint32_t word = words[i - 1];

        if (i % 4 == 0) {
            word = sub_word(word);
        }
        if ((i & (key_words - 1)) == 0) {
            word = rotate_right(word, 8) ^ round_constant;
            round_constant = (round_constant << 1) ^ ((round_constant >> 7) * 0x11b);
        }
        words[i] = words[i - key_words] ^ word;
    }
    /* A constant in every byte passes through ShiftRows and MixColumns, in both directions. */
    for (size_t i = 4; i < 4 * (key_words + 7); i++) {
        words[i] ^= SBOX_CONSTANT;
    }
    for (size_t round = 0; round <= state->rounds; round++) {
        cpq_aes_transpose(&words[4 * round]);
    }
}

/* Covers the frames of `expand` and its callees, whose saved registers hold words of the key. */
static CPQ_STACK_WIPER(wipe_stack, 160)

void cpq_aes_init(struct cpq_aes *state, const uint8_t *key, size_t key_bytes)
{
    expand(state, key, key_bytes);
    wipe_stack();
}
