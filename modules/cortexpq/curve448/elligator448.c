/* Elligator 2, with one exponentiation for both its division and its test for a square. */
#include "field448.h"

#include <cortexpq/x448.h>

__attribute__((noinline)) static void map_to_curve(uint8_t *out, const uint8_t *in)
{
    const struct field448 *zero = &cpq_field448_zero;
    const struct field448 *one = &cpq_field448_one;
    struct field448 n = {{CURVE448_A}};
    struct field448 d;
    struct field448 other_n;
    struct field448 e;
    struct field448 inverse;
    struct field448 symbol;

    /* The candidates are n / d = -A / (1 - r^2), or -A if r^2 = 1, and other_n / d = -n / d - A. */
    cpq_field448_decode(&d, in);
    cpq_field448_square(&d, &d);
    cpq_field448_sub(&d, one, &d);
    cpq_words_copy_if(d.word, one->word, cpq_field448_equal_mask(&d, zero));
    cpq_field448_sub(&n, zero, &n);
    cpq_field448_add_scaled(&other_n, &n, &d, CURVE448_A);
    cpq_field448_sub(&other_n, zero, &other_n);

    /* At n / d the curve's right side is e / d^3, with e = n (d^2 - n other_n). It is never 0. */
    cpq_field448_mul(&symbol, &n, &other_n);
    cpq_field448_square(&e, &d);
    cpq_field448_sub(&e, &e, &symbol);
    cpq_field448_mul(&e, &e, &n);

    /* The squared inverse root of e d is symbol / (e d), where symbol = 1 for a square, else -1. */
    cpq_field448_mul(&inverse, &e, &d);
    cpq_field448_inverse_sqrt(&inverse, &inverse);
    cpq_field448_square(&inverse, &inverse);
    cpq_field448_mul(&inverse, &inverse, &e);
    cpq_field448_mul(&symbol, &inverse, &d);
    cpq_field448_mul(&inverse, &inverse, &symbol);

    cpq_words_copy_if(n.word, other_n.word, ~cpq_field448_equal_mask(&symbol, one));
    cpq_field448_mul(&n, &n, &inverse);
    cpq_field448_encode(out, &n);
}

void cpq_elligator448(uint8_t out_u[CPQ_X448_BYTES], const uint8_t in[CPQ_X448_BYTES])
{
    map_to_curve(out_u, in);
    cpq_curve448_wipe_stack();
}
