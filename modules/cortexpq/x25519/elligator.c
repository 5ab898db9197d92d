/* RFC 9380, section 6.7.1, for Curve25519: the u-coordinate only, with one exponentiation. */
#include "field.h"

#include <cortexpq/x25519.h>

/*
 * With d = 1 + 2 r^2, the candidates are u1 = -A / d and u2 = -u1 - A. The map takes u1 if
 * g = u1^3 + A u1^2 + u1 is a square. Let m = A (2 A^2 r^2 - d^2), so that m d = g d^4. Neither m
 * nor d can be zero, and the signed inverse of m d, times -A m, is u1 if g is a square, else -u1.
 */
__attribute__((noinline)) static void map_to_curve(uint8_t out_u[32], const uint8_t in[32])
{
    static const struct f25519 zero;
    struct f25519 small = {{1}};
    struct f25519 d;
    struct f25519 m;
    struct f25519 u;

    cpq_f25519_from_bytes(&m, in);
    cpq_f25519_square(&m, &m);
    cpq_f25519_add_scaled(&d, &small, &m, 2);

    cpq_f25519_add_scaled(&m, &zero, &m, 2 * CURVE25519_A);
    cpq_f25519_add_scaled(&m, &zero, &m, CURVE25519_A);
    cpq_f25519_square(&u, &d);
    cpq_f25519_subtract(&m, &m, &u);
    cpq_f25519_add_scaled(&m, &zero, &m, CURVE25519_A);

    cpq_f25519_multiply(&d, &d, &m);
    cpq_f25519_signed_inverse(&u, &d);
    small.word[0] = cpq_f25519_non_square_mask(&d, &u) & 1;

    /* u = -A (m u + 1) for a non-square, else -A m u. */
    cpq_f25519_multiply(&u, &u, &m);
    cpq_f25519_add(&u, &u, &small);
    cpq_f25519_subtract(&u, &zero, &u);
    cpq_f25519_add_scaled(&u, &zero, &u, CURVE25519_A);
    cpq_f25519_to_bytes(out_u, &u);
}

void cpq_elligator25519(uint8_t out_u[CPQ_X25519_BYTES], const uint8_t in[CPQ_X25519_BYTES])
{
    map_to_curve(out_u, in);
    cpq_f25519_wipe_stack();
}
