/*
 * eFrodoKEM: FrodoKEM for keys that are used for few ciphertexts, equal to its round 3 version.
 *
 * The key seed is s || seedSE || z, and the encapsulation seed is the message mu. Every byte string
 * of the right length is a valid public key. Operations take tens of millions of instructions or
 * more and call cpq_progress(). They need 16 n bytes of stack and about 6 KB more.
 */
#ifndef CORTEXPQ_FRODO_H
#define CORTEXPQ_FRODO_H

#include <cortexpq/kem.h>

extern const struct cpq_kem cpq_frodo640shake;
#define CPQ_FRODO640SHAKE_PUBLIC_KEY_BYTES 9616
#define CPQ_FRODO640SHAKE_SECRET_KEY_BYTES 19888
#define CPQ_FRODO640SHAKE_CIPHERTEXT_BYTES 9720
#define CPQ_FRODO640SHAKE_HIDDEN_BYTES     9600
#define CPQ_FRODO640SHAKE_KEY_BYTES        9664

extern const struct cpq_kem cpq_frodo640aes;
#define CPQ_FRODO640AES_PUBLIC_KEY_BYTES 9616
#define CPQ_FRODO640AES_SECRET_KEY_BYTES 19888
#define CPQ_FRODO640AES_CIPHERTEXT_BYTES 9720
#define CPQ_FRODO640AES_HIDDEN_BYTES     9600
#define CPQ_FRODO640AES_KEY_BYTES        9664

extern const struct cpq_kem cpq_frodo976shake;
#define CPQ_FRODO976SHAKE_PUBLIC_KEY_BYTES 15632
#define CPQ_FRODO976SHAKE_SECRET_KEY_BYTES 31296
#define CPQ_FRODO976SHAKE_CIPHERTEXT_BYTES 15744
#define CPQ_FRODO976SHAKE_HIDDEN_BYTES     15616
#define CPQ_FRODO976SHAKE_KEY_BYTES        15704

extern const struct cpq_kem cpq_frodo976aes;
#define CPQ_FRODO976AES_PUBLIC_KEY_BYTES 15632
#define CPQ_FRODO976AES_SECRET_KEY_BYTES 31296
#define CPQ_FRODO976AES_CIPHERTEXT_BYTES 15744
#define CPQ_FRODO976AES_HIDDEN_BYTES     15616
#define CPQ_FRODO976AES_KEY_BYTES        15704

extern const struct cpq_kem cpq_frodo1344shake;
#define CPQ_FRODO1344SHAKE_PUBLIC_KEY_BYTES 21520
#define CPQ_FRODO1344SHAKE_SECRET_KEY_BYTES 43088
#define CPQ_FRODO1344SHAKE_CIPHERTEXT_BYTES 21632
#define CPQ_FRODO1344SHAKE_HIDDEN_BYTES     21504
#define CPQ_FRODO1344SHAKE_KEY_BYTES        21616

extern const struct cpq_kem cpq_frodo1344aes;
#define CPQ_FRODO1344AES_PUBLIC_KEY_BYTES 21520
#define CPQ_FRODO1344AES_SECRET_KEY_BYTES 43088
#define CPQ_FRODO1344AES_CIPHERTEXT_BYTES 21632
#define CPQ_FRODO1344AES_HIDDEN_BYTES     21504
#define CPQ_FRODO1344AES_KEY_BYTES        21616

#endif
