/*
 * The specification's secret key: the seed, 8 constant bytes, the Goppa polynomial without its
 * leading 1, the control bits, and the string for implicit rejection.
 *
 * Key generation's scratch is the field's secret order (the support is its first n elements, bits
 * reversed), then 2 * 2^bits words of work space.
 */
#ifndef CORTEXPQ_MCELIECE_SECRET_KEY_H
#define CORTEXPQ_MCELIECE_SECRET_KEY_H

#include "benes.h"
#include "gf.h"

#include <cortexpq/mceliece.h>

#define SECRET_KEY_GOPPA_OFFSET (CPQ_MCELIECE_SEED_BYTES + 8)

static inline size_t secret_key_control_offset(const struct cpq_mceliece *set)
{
    return SECRET_KEY_GOPPA_OFFSET + 2 * (size_t)set->errors;
}

static inline size_t secret_key_rejection_offset(const struct cpq_mceliece *set)
{
    return secret_key_control_offset(set) + BENES_CONTROL_BYTES(set->field->bits);
}

static inline uint32_t *keygen_work(const struct cpq_mceliece *set, uint32_t *scratch)
{
    return scratch + (1U << set->field->bits) / 2;
}

/*
 * SeededKeyGen as far as the Goppa polynomial and the order. The few seeds that give none are
 * replaced by their successors, as the specification says.
 */
void cpq_mceliece_derive_code(uint16_t *goppa, uint32_t *scratch,
                              uint8_t seed[CPQ_MCELIECE_SEED_BYTES],
                              const struct cpq_mceliece *set);

/* Takes what derive_code gave, and destroys the order. */
void cpq_mceliece_write_secret_key(uint8_t *secret_key, const uint16_t *goppa, uint32_t *scratch,
                                   const uint8_t seed[CPQ_MCELIECE_SEED_BYTES],
                                   const struct cpq_mceliece *set);

#endif
