#define N                976
#define LEVEL            cpq_frodo_level976
#define EXPANDER         cpq_frodo_expand_shake
#define SECRET_BYTES     24
#define PUBLIC_KEY_BYTES CPQ_FRODO976SHAKE_PUBLIC_KEY_BYTES
#define SECRET_KEY_BYTES CPQ_FRODO976SHAKE_SECRET_KEY_BYTES
#define CIPHERTEXT_BYTES CPQ_FRODO976SHAKE_CIPHERTEXT_BYTES
#define HIDDEN_BYTES     CPQ_FRODO976SHAKE_HIDDEN_BYTES
#define KEY_BYTES        CPQ_FRODO976SHAKE_KEY_BYTES

#include "instance.h"

const struct cpq_kem cpq_frodo976shake = FRODO_DESCRIPTOR("frodo976shake");
