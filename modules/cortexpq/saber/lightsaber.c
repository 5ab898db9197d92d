#define DESCRIPTOR       cpq_lightsaber
#define NAME             "lightsaber"
#define RANK             2
#define NOISE_BITS       10
#define HINT_BITS        3
#define PUBLIC_KEY_BYTES CPQ_LIGHTSABER_PUBLIC_KEY_BYTES
#define SECRET_KEY_BYTES CPQ_LIGHTSABER_SECRET_KEY_BYTES
#define CIPHERTEXT_BYTES CPQ_LIGHTSABER_CIPHERTEXT_BYTES
#define HIDDEN_BYTES     CPQ_LIGHTSABER_HIDDEN_BYTES
#define KEY_BYTES        CPQ_LIGHTSABER_KEY_BYTES

#include "instance.h"
