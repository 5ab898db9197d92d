#include "ladder448.h"

#include <cortexpq/progress.h>

#define STEPS_PER_PROGRESS 64

void cpq_ladder448_start(struct point448 *out, const struct field448 *u, const uint8_t *random)
{
#ifdef CONFIG_CORTEXPQ_CURVE448_POINT_RANDOMISATION
    /* Zero would lose the point. Forcing a bit instead would bias the products with a small u. */
    cpq_field448_decode(&out->z, random + CPQ_CURVE448_BLINDING_BYTES);
    cpq_words_copy_if(out->z.word, cpq_field448_one.word,
                      cpq_field448_equal_mask(&out->z, &cpq_field448_zero));
    cpq_field448_mul(&out->x, u, &out->z);
#else
    (void)random;
    out->x = *u;
    out->z = cpq_field448_one;
#endif
}

#ifdef CONFIG_CORTEXPQ_CURVE448_SCALAR_BLINDING
void cpq_ladder448_blind(uint32_t scalar[SCALAR448_WORDS], const uint32_t order[ORDER448_WORDS],
                         const uint8_t *random)
{
    uint32_t factor[BLINDING448_WORDS];

    cpq_words_load(factor, BLINDING448_WORDS, random, CPQ_CURVE448_BLINDING_BYTES);
    factor[BLINDING448_WORDS - 1] &=
        UINT32_MAX >> ((32 * BLINDING448_WORDS) - CPQ_CURVE448_BLINDING_BITS);
    for (size_t i = 0; i < BLINDING448_WORDS; i++) {
        scalar[ORDER448_WORDS + i] =
            cpq_words_multiply_add(scalar + i, order, ORDER448_WORDS, factor[i]);
    }
}
#endif

/*
 * Adds `doubled` to `added`, then doubles it; `base` is their difference. The names follow
 * RFC 7748, section 5. Not inlined, because the leakage test counts its calls.
 */
__attribute__((noinline)) static void
ladder448_step(struct point448 *doubled, struct point448 *added, const struct point448 *base)
{
    struct field448 a;
    struct field448 b;
    struct field448 da;
    struct field448 cb;

    cpq_field448_add(&a, &doubled->x, &doubled->z);
    cpq_field448_sub(&b, &doubled->x, &doubled->z);
    cpq_field448_sub(&da, &added->x, &added->z);
    cpq_field448_add(&cb, &added->x, &added->z);
    cpq_field448_mul(&da, &da, &a);
    cpq_field448_mul(&cb, &cb, &b);

    cpq_field448_add(&added->x, &da, &cb);
    cpq_field448_sub(&added->z, &da, &cb);
    cpq_field448_square(&added->x, &added->x);
    cpq_field448_square(&added->z, &added->z);
    cpq_field448_mul(&added->z, &added->z, &base->x);
#ifdef CONFIG_CORTEXPQ_CURVE448_POINT_RANDOMISATION
    /* The difference stays projective too: in CPace its u comes from the password. */
    cpq_field448_mul(&added->x, &added->x, &base->z);
#endif

    struct field448 *e = &b;

    cpq_field448_square(&a, &a);
    cpq_field448_square(&b, &b);
    cpq_field448_mul(&doubled->x, &a, &b);
    cpq_field448_sub(e, &a, &b);
    cpq_field448_add_scaled(&a, &a, e, (CURVE448_A - 2) / 4);
    cpq_field448_mul(&doubled->z, &a, e);
}

static void swap_points_if(struct point448 pair[2], uint32_t bit)
{
    cpq_field448_swap_if(&pair[0].x, &pair[1].x, 0U - bit);
    cpq_field448_swap_if(&pair[0].z, &pair[1].z, 0U - bit);
}

void cpq_ladder448(struct point448 out[2], const uint32_t scalar[SCALAR448_WORDS], size_t bits,
                   const struct point448 *base)
{
    uint32_t swapped = 0;

    out[0].x = base->z;
    out[0].z = cpq_field448_zero;
    out[1] = *base;
    for (size_t i = bits; i-- > 0;) {
        uint32_t bit = (scalar[i / 32] >> (i % 32)) & 1;

        swap_points_if(out, swapped ^ bit);
        swapped = bit;
        ladder448_step(&out[0], &out[1], base);
        if (i % STEPS_PER_PROGRESS == 0) {
            cpq_progress();
        }
    }
    swap_points_if(out, swapped);
}
