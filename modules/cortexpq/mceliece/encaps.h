/* The steps that streamed encapsulation shares with encapsulation to a whole key. */
#ifndef CORTEXPQ_MCELIECE_ENCAPS_H
#define CORTEXPQ_MCELIECE_ENCAPS_H

#include <cortexpq/mceliece.h>

/* Starts a state that has no hashes to check against. */
void cpq_mceliece_choose_errors(struct cpq_mceliece_encaps *state, const struct cpq_mceliece *set,
                                const uint8_t seed[CPQ_MCELIECE_SEED_BYTES]);

/* Adds the next chunk's part of the ciphertext. OK, or BAD_PADDING with the state wiped. */
int cpq_mceliece_use_chunk(struct cpq_mceliece_encaps *state, const uint8_t *chunk);

#endif
