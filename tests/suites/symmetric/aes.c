#include <cortexpq/aes.h>

#include "check.h"

SUITE(aes);

static void check_example(size_t key_bytes, const char *ciphertext)
{
    uint8_t key[32];
    uint8_t block[CPQ_AES_BLOCK_BYTES];
    struct cpq_aes state;

    check_from_hex(key, "000102030405060708090a0b0c0d0e0f101112131415161718191a1b1c1d1e1f");
    check_from_hex(block, "00112233445566778899aabbccddeeff");
    cpq_aes_init(&state, key, key_bytes);
    cpq_aes_encrypt(block, block, &state);
    CHECK_HEX(block, ciphertext);
    cpq_aes_decrypt(block, block, &state);
    CHECK_HEX(block, "00112233445566778899aabbccddeeff");
}

/* FIPS 197 (2001), appendix C. */
TEST(aes, test_examples_in_place)
{
    check_example(16, "69c4e0d86a7b0430d8cdb78070b4c55a");
    check_example(32, "8ea2b7ca516745bfeafc49904b496089");
}

/* Each key is the last one's second half encrypted, then its first half decrypted. */
static void check_chain(size_t key_bytes, const char *last_key)
{
    uint8_t key[32] = {0};
    uint8_t next[32];
    struct cpq_aes state;

    for (int i = 0; i < 50; i++) {
        cpq_aes_init(&state, key, key_bytes);
        cpq_aes_encrypt(next, &key[16], &state);
        cpq_aes_decrypt(&next[16], key, &state);
        memcpy(key, next, sizeof key);
    }
    CHECK_HEX(key, last_key);
}

/* The known answers are what OpenSSL gives for the same chains. */
TEST(aes, test_chained_keys)
{
    check_chain(16, "4924165cb50a0e7a8d85bc2aa1bcb4f5f6e232ff7d014e8d7973d344ca9a9843");
    check_chain(32, "484e6f8a875653a1a9aeed4b5931aa14d29198f8c75618b5425426983702cbd1");
}
