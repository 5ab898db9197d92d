/* One step of RFC 7748's ladder. The comments use its names. */
#include "ladder.h"

#include <cortexpq/secret.h>

static void copy_if(struct f25519 *out, const struct f25519 *in, uint32_t mask)
{
    for (size_t i = 0; i < F25519_WORDS; i++) {
        out->word[i] ^= mask & (out->word[i] ^ in->word[i]);
    }
}

void cpq_x25519_ladder_step(struct ladder25519 *ladder, uint32_t swap)
{
    struct f25519 *x2 = &ladder->x2;
    struct f25519 *z2 = &ladder->z2;
    struct f25519 *x3 = &ladder->x3;
    struct f25519 *z3 = &ladder->z3;
    struct f25519 *plus = &ladder->plus;
    struct f25519 *minus = &ladder->minus;
    uint32_t mask = cpq_opaque(0U - swap);

    cpq_f25519_add(plus, x2, z2);       /* A */
    cpq_f25519_subtract(minus, x2, z2); /* B */
    cpq_f25519_add(x2, x3, z3);         /* C */
    cpq_f25519_subtract(z2, x3, z3);    /* D */
    cpq_f25519_multiply(x3, z2, plus);  /* DA */
    cpq_f25519_multiply(z3, x2, minus); /* CB */
    copy_if(plus, x2, mask);
    copy_if(minus, z2, mask);

    cpq_f25519_subtract(z2, x3, z3);
    cpq_f25519_add(x3, x3, z3);
    cpq_f25519_square(x3, x3);
#ifdef CONFIG_CORTEXPQ_X25519_RANDOMISE_POINT
    cpq_f25519_multiply(x3, x3, &ladder->z1);
#endif
    cpq_f25519_square(z3, z2);
    cpq_f25519_multiply(z3, z3, &ladder->x1);

    cpq_f25519_square(plus, plus);   /* AA */
    cpq_f25519_square(minus, minus); /* BB */
    cpq_f25519_multiply(x2, plus, minus);
    cpq_f25519_subtract(minus, plus, minus); /* E */
    cpq_f25519_add_scaled(z2, plus, minus, (CURVE25519_A - 2) / 4);
    cpq_f25519_multiply(z2, z2, minus);
}
