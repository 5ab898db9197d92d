/* Ed448 verification (RFC 8032, section 5.2.7). Everything here is public and may steer branches.
 */
#include "ed448_common.h"

#include <cortexpq/progress.h>

#include <string.h>

#define SCALAR_BITS       446
#define WINDOW_BITS       3
#define ODD_MULTIPLES     (1 << (WINDOW_BITS - 1))
#define BITS_PER_PROGRESS 64

/* The point (x / z, y / z). */
struct edwards_point {
    struct field448 x;
    struct field448 y;
    struct field448 z;
};

/* One product in a sum, read from its top bit down in sliding windows. */
struct term {
    uint32_t scalar[WORDS448];
    struct edwards_point odd_multiples[ODD_MULTIPLES];
    unsigned window; /* The odd value of the window being passed, or zero between windows. */
    size_t window_end;
};

static bool equal(const struct field448 *a, const struct field448 *b)
{
    return cpq_field448_equal_mask(a, b) != 0;
}

/* Section 5.2.4's doubling, in place. */
static void double_point(struct edwards_point *point)
{
    struct field448 *x = &point->x;
    struct field448 *y = &point->y;
    struct field448 *z = &point->z;
    struct field448 b;
    struct field448 e;
    struct field448 j;

    cpq_field448_add(&b, x, y);
    cpq_field448_square(&b, &b);
    cpq_field448_square(x, x);
    cpq_field448_square(y, y);
    cpq_field448_square(z, z);
    cpq_field448_add(&e, x, y);
    cpq_field448_add(z, z, z);
    cpq_field448_sub(&j, &e, z);
    cpq_field448_sub(y, x, y);
    cpq_field448_sub(x, &b, &e);
    cpq_field448_mul(x, x, &j);
    cpq_field448_mul(y, y, &e);
    cpq_field448_mul(z, &e, &j);
}

/* Section 5.2.4's addition, which holds for all points. `other` must not be `sum`. */
static void add_point(struct edwards_point *sum, const struct edwards_point *other)
{
    struct field448 *x = &sum->x;
    struct field448 *y = &sum->y;
    struct field448 *z = &sum->z;
    struct field448 f;
    struct field448 g;
    struct field448 h;

    cpq_field448_add(&h, x, y);
    cpq_field448_add(&g, &other->x, &other->y);
    cpq_field448_mul(&h, &h, &g);
    cpq_field448_mul(x, x, &other->x);
    cpq_field448_mul(y, y, &other->y);
    cpq_field448_mul(z, z, &other->z);

    /* With x = C, y = D and z = A, F = A^2 - d C D and G = 2 A^2 - F. */
    cpq_field448_mul(&f, x, y);
    cpq_field448_square(&g, z);
    cpq_field448_add_scaled(&f, &g, &f, ED448_MINUS_D);
    cpq_field448_add(&g, &g, &g);
    cpq_field448_sub(&g, &g, &f);

    cpq_field448_sub(&h, &h, x);
    cpq_field448_sub(&h, &h, y);
    cpq_field448_sub(y, y, x);
    cpq_field448_mul(x, &h, &f);
    cpq_field448_mul(x, x, z);
    cpq_field448_mul(y, y, &g);
    cpq_field448_mul(y, y, z);
    cpq_field448_mul(z, &f, &g);
}

/* Section 5.2.3, but gives the point's negative, which is what the equation needs. */
__attribute__((noinline)) static bool decode_negated(struct edwards_point *out,
                                                     const uint8_t in[ED448_ENCODED_BYTES])
{
    const unsigned x_is_odd = in[FIELD448_BYTES] >> 7;
    uint8_t canonical[FIELD448_BYTES];
    struct field448 u;
    struct field448 v;

    cpq_field448_decode(&out->y, in);
    cpq_field448_encode(canonical, &out->y);
    if (memcmp(canonical, in, sizeof canonical) != 0 || (in[FIELD448_BYTES] & 0x7f) != 0) {
        return false;
    }
    out->z = cpq_field448_one;

    /* x^2 = u / v = (1 - y^2) / (1 - d y^2), so x = u / sqrt(u v). */
    cpq_field448_square(&v, &out->y);
    cpq_field448_sub(&u, &cpq_field448_one, &v);
    cpq_field448_add_scaled(&v, &cpq_field448_one, &v, ED448_MINUS_D);
    cpq_field448_mul(&out->x, &u, &v);
    cpq_field448_inverse_sqrt(&out->x, &out->x);
    cpq_field448_mul(&out->x, &out->x, &u);

    cpq_field448_mul(&v, &v, &out->x);
    cpq_field448_mul(&v, &v, &out->x);
    if (!equal(&u, &v) || (x_is_odd && equal(&out->x, &cpq_field448_zero))) {
        return false;
    }
    cpq_field448_encode(canonical, &out->x);
    if ((canonical[0] & 1U) == x_is_odd) {
        cpq_field448_sub(&out->x, &cpq_field448_zero, &out->x);
    }
    return true;
}

/* False unless the scalar is below L. */
static bool decode_scalar(uint32_t out[WORDS448], const uint8_t in[ED448_ENCODED_BYTES])
{
    uint32_t difference[WORDS448];

    cpq_words_load(out, WORDS448, in, FIELD448_BYTES);
    return in[FIELD448_BYTES] == 0 && cpq_words_subtract(difference, out, cpq_ed448_order) == 1;
}

/* Fills in 3 P, 5 P and so on from P, the first of the multiples. */
static void prepare_term(struct term *term, struct edwards_point *scratch)
{
    *scratch = term->odd_multiples[0];
    double_point(scratch);
    for (size_t i = 1; i < ODD_MULTIPLES; i++) {
        term->odd_multiples[i] = term->odd_multiples[i - 1];
        add_point(&term->odd_multiples[i], scratch);
    }
    term->window = 0;
}

static unsigned scalar_bit(const struct term *term, size_t position)
{
    return (term->scalar[position / 32] >> (position % 32)) & 1;
}

/* A window opens at a set bit and ends at the lowest set bit in reach, where it is added. */
static void add_term_at(struct edwards_point *sum, struct term *term, size_t position)
{
    if (term->window == 0 && scalar_bit(term, position)) {
        unsigned bits = 0;

        for (size_t i = 0; i < WINDOW_BITS && i <= position; i++) {
            bits = (bits << 1) | scalar_bit(term, position - i);
            if (bits & 1) {
                term->window = bits;
                term->window_end = position - i;
            }
        }
    }
    if (term->window != 0 && term->window_end == position) {
        add_point(sum, &term->odd_multiples[term->window / 2]);
        term->window = 0;
    }
}

/* The two products share their doublings. Scalars are below 2^446. */
static void sum_terms(struct edwards_point *sum, struct term *first, struct term *second)
{
    prepare_term(first, sum);
    prepare_term(second, sum);
    sum->x = cpq_field448_zero;
    sum->y = cpq_field448_one;
    sum->z = cpq_field448_one;
    for (size_t position = SCALAR_BITS; position-- > 0;) {
        double_point(sum);
        add_term_at(sum, first, position);
        add_term_at(sum, second, position);
        if (position % BITS_PER_PROGRESS == 0) {
            cpq_progress();
        }
    }
}

void cpq_ed448_verify_start(struct cpq_ed448_verifier *verifier,
                            const uint8_t signature[CPQ_ED448_SIGNATURE_BYTES],
                            const uint8_t public_key[CPQ_ED448_PUBLIC_KEY_BYTES],
                            const uint8_t *context, size_t context_length)
{
    memcpy(verifier->signature, signature, sizeof verifier->signature);
    memcpy(verifier->public_key, public_key, sizeof verifier->public_key);
    verifier->context_fits = context_length <= CPQ_ED448_MAX_CONTEXT_BYTES;

    cpq_ed448_start_hash(&verifier->challenge, context,
                         verifier->context_fits ? context_length : 0);
    cpq_keccak_absorb(&verifier->challenge, signature, ED448_ENCODED_BYTES);
    cpq_keccak_absorb(&verifier->challenge, public_key, CPQ_ED448_PUBLIC_KEY_BYTES);
}

void cpq_ed448_verify_update(struct cpq_ed448_verifier *verifier, const uint8_t *piece,
                             size_t length)
{
    cpq_keccak_absorb(&verifier->challenge, piece, length);
}

bool cpq_ed448_verify_finish(struct cpq_ed448_verifier *verifier)
{
    struct term base;
    struct term key;
    struct edwards_point sum;

    if (!verifier->context_fits ||
        !decode_scalar(base.scalar, verifier->signature + ED448_ENCODED_BYTES) ||
        !decode_negated(&key.odd_multiples[0], verifier->public_key)) {
        return false;
    }
    cpq_ed448_finish_hash(key.scalar, &verifier->challenge);
    base.odd_multiples[0].x = cpq_ed448_base_x;
    base.odd_multiples[0].y = cpq_ed448_base_y;
    base.odd_multiples[0].z = cpq_field448_one;
    sum_terms(&sum, &base, &key);

    /* 4 (S B - k A - R) must be the neutral point, the only one with y = 1. */
    struct edwards_point *minus_r = &key.odd_multiples[0];

    if (!decode_negated(minus_r, verifier->signature)) {
        return false;
    }
    add_point(&sum, minus_r);
    double_point(&sum);
    double_point(&sum);
    return equal(&sum.y, &sum.z);
}

bool cpq_ed448_verify(const uint8_t signature[CPQ_ED448_SIGNATURE_BYTES],
                      const uint8_t public_key[CPQ_ED448_PUBLIC_KEY_BYTES], const uint8_t *message,
                      size_t message_length, const uint8_t *context, size_t context_length)
{
    struct cpq_ed448_verifier verifier;

    cpq_ed448_verify_start(&verifier, signature, public_key, context, context_length);
    cpq_ed448_verify_update(&verifier, message, message_length);
    return cpq_ed448_verify_finish(&verifier);
}
