/* The complete addition law of Renes, Costello and Batina (2016), for a = -3. */
#include "point.h"

/*
 * The isomorphism is (x, y) -> (x Z^2, y Z^3), where Z^4 a = -3. Its factors also enter and leave
 * Montgomery form. tests/primitives/test_brainpool.py recomputes these five.
 */

/* Z^2 R^2 and Z^3 R^2 */
static const struct bp256 bp256_inward[2] = {
    {{0x5c5b8f5a, 0xf4d90f96, 0x3381d5fc, 0x68010a61, 0x41fca338, 0xaa10a352, 0x7a69ec58,
      0x80ded632}},
    {{0xc087cf26, 0x326fd160, 0x318450a5, 0x7b09c877, 0x586eb3e2, 0xfa150e96, 0xb060dccb,
      0x9ff2c3bf}},
};

/* Z^-2 and Z^-3 */
static const struct bp256 bp256_outward[2] = {
    {{0xef12f826, 0x551ee52b, 0x17b6aaaf, 0xdfe10fcb, 0xf8826dc3, 0xf2e6cf56, 0xd2b8dc9a,
      0x79838c22}},
    {{0x492006a2, 0x32a41879, 0xdcec2274, 0x838bc0bf, 0x5740955a, 0x6259ebb6, 0xeb15e51d,
      0x042cc378}},
};

/* b Z^6 R */
static const struct bp256 bp256_b = {{0x3e842369, 0xec09f825, 0xc1d93e3d, 0x5378207c, 0x172a7c7a,
                                      0xd36e5b31, 0x24b0c673, 0x1969294c}};

/* Of two points: xx is x1 x2, xy is x1 y2 + x2 y1, and so on. */
struct products {
    struct bp256 xx, yy, zz, xy, yz, xz;
};

/* The output must not be the input. */
static void triple(struct bp256 *out, const struct bp256 *a)
{
    cpq_bp256_add(out, a, a);
    cpq_bp256_add(out, out, a);
}

uint32_t cpq_bp256_decode(struct bp256_point *out, const uint8_t in[64])
{
    struct bp256 *coordinates[] = {&out->x, &out->y};
    struct bp256 rest;
    struct bp256 term;
    uint32_t valid = UINT32_MAX;

    for (unsigned i = 0; i < 2; i++, in += 32) {
        cpq_bp256_from_bytes(&term, in);
        valid &= cpq_bp256_below_mask(&term, &cpq_bp256_prime);
        cpq_bp256_multiply(coordinates[i], &bp256_inward[i], &term);
    }
    out->z = cpq_bp256_one;

    /* (x^2 - 3) x + b - y^2 */
    cpq_bp256_multiply(&rest, &out->x, &out->x);
    triple(&term, &cpq_bp256_one);
    cpq_bp256_subtract(&rest, &rest, &term);
    cpq_bp256_multiply(&rest, &rest, &out->x);
    cpq_bp256_add(&rest, &rest, &bp256_b);
    cpq_bp256_multiply(&term, &out->y, &out->y);
    cpq_bp256_subtract(&rest, &rest, &term);
    return valid & cpq_bp256_zero_mask(&rest);
}

uint32_t cpq_bp256_encode(uint8_t out[64], const struct bp256_point *point)
{
    const struct bp256 *coordinates[] = {&point->x, &point->y};
    struct bp256 inverse;
    struct bp256 affine;

    cpq_bp256_invert(&inverse, &point->z);
    for (unsigned i = 0; i < 2; i++, out += 32) {
        cpq_bp256_multiply(&affine, coordinates[i], &inverse);
        cpq_bp256_multiply(&affine, &affine, &bp256_outward[i]);
        cpq_bp256_to_bytes(out, &affine);
    }
    return ~cpq_bp256_zero_mask(&point->z);
}

/*
 * With u = 3 (xz - b zz), v = 3 (b xz - xx - 3 zz) and w = 3 (xx - zz), the sum is
 *   x = xy (yy + u) - yz v,   y = (yy + u) (yy - u) + w v,   z = yz (yy - u) + xy w.
 */
static void combine(struct bp256_point *out, const struct products *of)
{
    struct bp256 term;
    struct bp256 plus;
    struct bp256 minus;
    struct bp256 v;
    struct bp256 w;

    cpq_bp256_multiply(&term, &bp256_b, &of->zz);
    cpq_bp256_subtract(&term, &of->xz, &term);
    triple(&minus, &term);
    cpq_bp256_add(&plus, &of->yy, &minus);
    cpq_bp256_subtract(&minus, &of->yy, &minus);

    cpq_bp256_multiply(&term, &bp256_b, &of->xz);
    cpq_bp256_subtract(&term, &term, &of->xx);
    triple(&v, &of->zz);
    cpq_bp256_subtract(&term, &term, &v);
    triple(&v, &term);

    cpq_bp256_subtract(&term, &of->xx, &of->zz);
    triple(&w, &term);

    cpq_bp256_multiply(&out->x, &of->xy, &plus);
    cpq_bp256_multiply(&term, &of->yz, &v);
    cpq_bp256_subtract(&out->x, &out->x, &term);

    cpq_bp256_multiply(&out->y, &plus, &minus);
    cpq_bp256_multiply(&term, &w, &v);
    cpq_bp256_add(&out->y, &out->y, &term);

    cpq_bp256_multiply(&out->z, &of->yz, &minus);
    cpq_bp256_multiply(&term, &of->xy, &w);
    cpq_bp256_add(&out->z, &out->z, &term);
}

/* (a1 + b1) (a2 + b2), which is a cross product plus two that are known. */
static void multiply_sums(struct bp256 *out, const struct bp256 *a1, const struct bp256 *b1,
                          const struct bp256 *a2, const struct bp256 *b2)
{
    struct bp256 second;

    cpq_bp256_add(out, a1, b1);
    cpq_bp256_add(&second, a2, b2);
    cpq_bp256_multiply(out, out, &second);
}

static void subtract_both(struct bp256 *from, const struct bp256 *a, const struct bp256 *b)
{
    cpq_bp256_subtract(from, from, a);
    cpq_bp256_subtract(from, from, b);
}

void cpq_bp256_point_add(struct bp256_point *out, const struct bp256_point *left,
                         const struct bp256_point *right)
{
    struct products of;

    cpq_bp256_multiply(&of.xx, &left->x, &right->x);
    cpq_bp256_multiply(&of.yy, &left->y, &right->y);
    cpq_bp256_multiply(&of.zz, &left->z, &right->z);
    multiply_sums(&of.xy, &left->x, &left->y, &right->x, &right->y);
    subtract_both(&of.xy, &of.xx, &of.yy);
    multiply_sums(&of.yz, &left->y, &left->z, &right->y, &right->z);
    subtract_both(&of.yz, &of.yy, &of.zz);
    multiply_sums(&of.xz, &left->x, &left->z, &right->x, &right->z);
    subtract_both(&of.xz, &of.xx, &of.zz);
    combine(out, &of);
}

static void multiply_twice(struct bp256 *out, const struct bp256 *a, const struct bp256 *b)
{
    cpq_bp256_multiply(out, a, b);
    cpq_bp256_add(out, out, out);
}

void cpq_bp256_point_double(struct bp256_point *out, const struct bp256_point *point)
{
    struct products of;

    cpq_bp256_multiply(&of.xx, &point->x, &point->x);
    cpq_bp256_multiply(&of.yy, &point->y, &point->y);
    cpq_bp256_multiply(&of.zz, &point->z, &point->z);
    multiply_twice(&of.xy, &point->x, &point->y);
    multiply_twice(&of.yz, &point->y, &point->z);
    multiply_twice(&of.xz, &point->x, &point->z);
    combine(out, &of);
}
