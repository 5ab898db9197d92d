/*
 * The classical primitives, from the PSA API (crypto_psa.c) or cortexpq (crypto_cortexpq.c).
 * Results are enum pakem_error. A state remembers a failure, and reports it when it is ended.
 * Ending a state wipes it, and is harmless for one that is all zeros.
 */
#ifndef PAKEM_INTERNAL_CRYPTO_H
#define PAKEM_INTERNAL_CRYPTO_H

#include <pakem/internal/bytes.h>
#include <pakem/port.h>

#include <stdbool.h>

#ifdef CONFIG_PAKEM_CLASSICAL_FROM_PSA
#include <psa/crypto.h>

struct pakem_hmac {
    psa_mac_operation_t operation;
    psa_key_id_t key;
    bool has_message;
    bool failed;
};

struct pakem_aes {
    psa_cipher_operation_t operation;
    psa_key_id_t key;
    bool failed;
};
#else
#include <cortexpq/aes.h>
#include <cortexpq/sha2.h>

struct pakem_hmac {
    struct cpq_sha256 keyed_inner;
    struct cpq_sha256 keyed_outer;
    struct cpq_sha256 running;
};

struct pakem_aes {
    struct cpq_aes schedule;
    bool decrypts;
};
#endif

#define PAKEM_HASH_BYTES  32
#define PAKEM_BLOCK_BYTES 16

int pakem_crypto_start(void);

int pakem_sha256(uint8_t out[PAKEM_HASH_BYTES], const struct pakem_span *pieces, size_t count);
int pakem_sha512(uint8_t out[64], const struct pakem_span *pieces, size_t count);

/* HMAC-SHA-256, with a key of 1 to 64 bytes. After a result, the next message can follow. */
void pakem_hmac_begin(struct pakem_hmac *hmac, struct pakem_span key);
void pakem_hmac_update(struct pakem_hmac *hmac, struct pakem_span piece);
void pakem_hmac_result(uint8_t out[PAKEM_HASH_BYTES], struct pakem_hmac *hmac);
int pakem_hmac_end(struct pakem_hmac *hmac);

void pakem_aes_begin(struct pakem_aes *aes, struct pakem_span key, bool decrypts);
void pakem_aes_block(uint8_t block[PAKEM_BLOCK_BYTES], struct pakem_aes *aes);
int pakem_aes_end(struct pakem_aes *aes);

int pakem_cmac(uint8_t out[PAKEM_BLOCK_BYTES], struct pakem_span key,
               const struct pakem_span *pieces, size_t count);

/* A point of low order gives zeros. `blinding` is CPQ_X25519_RANDOM_BYTES random bytes. */
int pakem_x25519(uint8_t out[32], const uint8_t scalar[32], const uint8_t u[32],
                 const uint8_t *blinding);

#endif
