/*
 * Points in projective coordinates and Montgomery form. They lie on brainpoolP256t1, which is
 * isomorphic to brainpoolP256r1 and cheaper because its a is -3. The bytes are brainpoolP256r1's.
 * An output may be an input. Nothing here wipes the stack.
 */
#ifndef CORTEXPQ_BRAINPOOL_POINT_H
#define CORTEXPQ_BRAINPOOL_POINT_H

#include "field.h"

/* The point at infinity has z = 0. */
struct bp256_point {
    struct bp256 x, y, z;
};

/* Gives a mask: are both coordinates below p, and is the point on the curve? */
uint32_t cpq_bp256_decode(struct bp256_point *out, const uint8_t in[64]);

/* Gives a mask: is the point finite? */
uint32_t cpq_bp256_encode(uint8_t out[64], const struct bp256_point *point);

/* Right for all points of the curve: equal, opposite or infinite. */
void cpq_bp256_point_add(struct bp256_point *out, const struct bp256_point *left,
                         const struct bp256_point *right);
void cpq_bp256_point_double(struct bp256_point *out, const struct bp256_point *point);

#endif
