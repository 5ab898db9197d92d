/* The Montgomery ladder on Curve448, with the protections that X448 and Ed448 share. */
#ifndef CORTEXPQ_LADDER448_H
#define CORTEXPQ_LADDER448_H

#include "field448.h"

#include <cortexpq/curve448.h>

/* The twist's order has 449 bits. */
#define ORDER448_WORDS    (WORDS448 + 1)
#define BLINDING448_WORDS ((CPQ_CURVE448_BLINDING_BITS + 31) / 32)
#define SCALAR448_WORDS   (ORDER448_WORDS + BLINDING448_WORDS)

/* u = x / z. The point at infinity has z = 0. */
struct point448 {
    struct field448 x;
    struct field448 z;
};

/* Makes a point from `u`, with a random z if points are randomised and otherwise z = 1. */
void cpq_ladder448_start(struct point448 *out, const struct field448 *u, const uint8_t *random);

/*
 * Adds a random multiple of `order` to a scalar below 2^448, whose other words must be zero. Needs
 * CONFIG_CORTEXPQ_CURVE448_SCALAR_BLINDING.
 */
void cpq_ladder448_blind(uint32_t scalar[SCALAR448_WORDS], const uint32_t order[ORDER448_WORDS],
                         const uint8_t *random);

/*
 * out[0] = scalar * base and out[1] = out[0] + base, for a scalar below 2^bits and a base from
 * cpq_ladder448_start. For the base u = 0 both have z = 0.
 */
void cpq_ladder448(struct point448 out[2], const uint32_t scalar[SCALAR448_WORDS], size_t bits,
                   const struct point448 *base);

#endif
