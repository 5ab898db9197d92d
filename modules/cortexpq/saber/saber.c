#define RANK             3
#define NOISE_BITS       8
#define HINT_BITS        4
#define PUBLIC_KEY_BYTES CPQ_SABER_PUBLIC_KEY_BYTES
#define SECRET_KEY_BYTES CPQ_SABER_SECRET_KEY_BYTES
#define CIPHERTEXT_BYTES CPQ_SABER_CIPHERTEXT_BYTES
#define HIDDEN_BYTES     CPQ_SABER_HIDDEN_BYTES
#define KEY_BYTES        CPQ_SABER_KEY_BYTES

#include "instance.h"

const struct cpq_kem cpq_saber = SABER_DESCRIPTOR("saber");
