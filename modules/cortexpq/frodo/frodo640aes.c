#define N                640
#define LEVEL            cpq_frodo_level640
#define EXPANDER         cpq_frodo_expand_aes
#define SECRET_BYTES     16
#define PUBLIC_KEY_BYTES CPQ_FRODO640AES_PUBLIC_KEY_BYTES
#define SECRET_KEY_BYTES CPQ_FRODO640AES_SECRET_KEY_BYTES
#define CIPHERTEXT_BYTES CPQ_FRODO640AES_CIPHERTEXT_BYTES
#define HIDDEN_BYTES     CPQ_FRODO640AES_HIDDEN_BYTES
#define KEY_BYTES        CPQ_FRODO640AES_KEY_BYTES

#include "instance.h"

const struct cpq_kem cpq_frodo640aes = FRODO_DESCRIPTOR("frodo640aes");
