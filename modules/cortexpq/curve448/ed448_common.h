/* What Ed448's signer and verifier share. */
#ifndef CORTEXPQ_ED448_COMMON_H
#define CORTEXPQ_ED448_COMMON_H

#include "ladder448.h"

#include <cortexpq/ed448.h>

/* The curve is x^2 + y^2 = 1 + d x^2 y^2. */
#define ED448_MINUS_D 39081

/* Points and scalars are encoded with a byte more than they fill. */
#define ED448_ENCODED_BYTES 57
#define ED448_DIGEST_BYTES  114

/* The base point B and its prime order L, from RFC 8032, section 5.2. */
extern const struct field448 cpq_ed448_base_x;
extern const struct field448 cpq_ed448_base_y;
extern const uint32_t cpq_ed448_order[ORDER448_WORDS];

/* out = value mod L, for a value of any `count` words. Constant-time. */
void cpq_ed448_reduce(uint32_t out[WORDS448], const uint32_t *value, size_t count);

/* Starts SHAKE256 on the RFC's dom4(0, context). The context must fit. */
void cpq_ed448_start_hash(struct cpq_keccak *hash, const uint8_t *context, size_t context_length);

/* Ends a hash, and reduces its digest mod L. */
void cpq_ed448_finish_hash(uint32_t out[WORDS448], struct cpq_keccak *hash);

#endif
