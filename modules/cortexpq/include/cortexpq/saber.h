/*
 * LightSaber, Saber and FireSaber, as of round 3.
 *
 * The key seed is three times 32 bytes: for the matrix, for the secret, and z. The encapsulation
 * seed is the 32 bytes that are hashed into the message. Every byte string of the right length is
 * a valid public key.
 */
#ifndef CORTEXPQ_SABER_H
#define CORTEXPQ_SABER_H

#include <cortexpq/kem.h>

extern const struct cpq_kem cpq_lightsaber;
#define CPQ_LIGHTSABER_PUBLIC_KEY_BYTES 672
#define CPQ_LIGHTSABER_SECRET_KEY_BYTES 1568
#define CPQ_LIGHTSABER_CIPHERTEXT_BYTES 736
#define CPQ_LIGHTSABER_HIDDEN_BYTES     640
#define CPQ_LIGHTSABER_KEY_BYTES        1568

extern const struct cpq_kem cpq_saber;
#define CPQ_SABER_PUBLIC_KEY_BYTES 992
#define CPQ_SABER_SECRET_KEY_BYTES 2304
#define CPQ_SABER_CIPHERTEXT_BYTES 1088
#define CPQ_SABER_HIDDEN_BYTES     960
#define CPQ_SABER_KEY_BYTES        2304

extern const struct cpq_kem cpq_firesaber;
#define CPQ_FIRESABER_PUBLIC_KEY_BYTES 1312
#define CPQ_FIRESABER_SECRET_KEY_BYTES 3040
#define CPQ_FIRESABER_CIPHERTEXT_BYTES 1472
#define CPQ_FIRESABER_HIDDEN_BYTES     1280
#define CPQ_FIRESABER_KEY_BYTES        3040

#endif
