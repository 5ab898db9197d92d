#define N                1344
#define LEVEL            cpq_frodo_level1344
#define EXPANDER         cpq_frodo_expand_aes
#define SECRET_BYTES     32
#define PUBLIC_KEY_BYTES CPQ_FRODO1344AES_PUBLIC_KEY_BYTES
#define SECRET_KEY_BYTES CPQ_FRODO1344AES_SECRET_KEY_BYTES
#define CIPHERTEXT_BYTES CPQ_FRODO1344AES_CIPHERTEXT_BYTES
#define HIDDEN_BYTES     CPQ_FRODO1344AES_HIDDEN_BYTES
#define KEY_BYTES        CPQ_FRODO1344AES_KEY_BYTES

#include "instance.h"

const struct cpq_kem cpq_frodo1344aes = FRODO_DESCRIPTOR("frodo1344aes");
