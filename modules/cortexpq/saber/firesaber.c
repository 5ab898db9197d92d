#define DESCRIPTOR       cpq_firesaber
#define NAME             "firesaber"
#define RANK             4
#define NOISE_BITS       6
#define HINT_BITS        6
#define PUBLIC_KEY_BYTES CPQ_FIRESABER_PUBLIC_KEY_BYTES
#define SECRET_KEY_BYTES CPQ_FIRESABER_SECRET_KEY_BYTES
#define CIPHERTEXT_BYTES CPQ_FIRESABER_CIPHERTEXT_BYTES
#define HIDDEN_BYTES     CPQ_FIRESABER_HIDDEN_BYTES
#define KEY_BYTES        CPQ_FIRESABER_KEY_BYTES

#include "instance.h"
