#include "gf.h"

/* Covers the deepest chain of calls below an operation. A test looks for what it leaves. */
#define TEMPORARIES_BYTES 2560

#ifdef CONFIG_CORTEXPQ_ASM_THUMB2

void cpq_gf12_multiply_slices(struct gf_slice *out, const struct gf_slice *left,
                              const struct gf_slice *right);
void cpq_gf13_multiply_slices(struct gf_slice *out, const struct gf_slice *left,
                              const struct gf_slice *right);

#else

/* `tail` is the field's modulus without its leading term. */
static inline __attribute__((always_inline)) void multiply_slices(struct gf_slice *out,
                                                                  const struct gf_slice *left,
                                                                  const struct gf_slice *right,
                                                                  unsigned bits, uint32_t tail)
{
    uint32_t product[2 * GF_MAX_BITS - 1] = {0};

    for (unsigned i = 0; i < bits; i++) {
#pragma GCC unroll 13
        for (unsigned j = 0; j < bits; j++) {
            product[i + j] ^= left->plane[i] & right->plane[j];
        }
    }
    for (unsigned i = 2 * bits - 2; i >= bits; i--) {
#pragma GCC unroll 5
        for (unsigned term = 0; term < 5; term++) {
            product[i - bits + term] ^= product[i] & bit_mask(tail, term);
        }
    }
    for (unsigned i = 0; i < GF_MAX_BITS; i++) {
        out->plane[i] = i < bits ? product[i] : 0;
    }
}

static void cpq_gf12_multiply_slices(struct gf_slice *out, const struct gf_slice *left,
                                     const struct gf_slice *right)
{
    multiply_slices(out, left, right, 12, 0x09);
}

static void cpq_gf13_multiply_slices(struct gf_slice *out, const struct gf_slice *left,
                                     const struct gf_slice *right)
{
    multiply_slices(out, left, right, 13, 0x1b);
}

#endif

const struct cpq_gf cpq_gf12 = {.bits = 12, .multiply = cpq_gf12_multiply_slices};
const struct cpq_gf cpq_gf13 = {.bits = 13, .multiply = cpq_gf13_multiply_slices};

uint16_t cpq_gf_multiply(const struct cpq_gf *field, uint32_t left, uint32_t right)
{
    return gf_reduce(field, gf_carryless(left, right));
}

/* Both inversions raise to the power 2^bits - 2. */
uint16_t cpq_gf_invert(const struct cpq_gf *field, uint32_t element)
{
    uint32_t power = element;

    for (unsigned ones = 1; ones < field->bits - 1; ones++) {
        power = cpq_gf_multiply(field, cpq_gf_multiply(field, power, power), element);
    }
    return cpq_gf_multiply(field, power, power);
}

void cpq_gf_invert_slice(const struct cpq_gf *field, struct gf_slice *slice)
{
    struct gf_slice power = *slice;

    for (unsigned ones = 1; ones < field->bits - 1; ones++) {
        field->multiply(&power, &power, &power);
        field->multiply(&power, &power, slice);
    }
    field->multiply(slice, &power, &power);
}

void cpq_gf_broadcast(struct gf_slice *out, uint32_t element)
{
#pragma GCC unroll 13
    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        out->plane[b] = bit_mask(element, b);
    }
}

void cpq_gf_add_slice(struct gf_slice *sum, const struct gf_slice *term)
{
#pragma GCC unroll 13
    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        sum->plane[b] ^= term->plane[b];
    }
}

uint16_t cpq_gf_sum_lanes(const struct gf_slice *slice)
{
    uint32_t sum = 0;

#pragma GCC unroll 13
    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        sum |= parity(slice->plane[b]) << b;
    }
    return (uint16_t)sum;
}

__attribute__((noinline)) void cpq_gf_wipe_temporaries(void)
{
    uint32_t stack[TEMPORARIES_BYTES / sizeof(uint32_t)];

    cpq_wipe(stack, sizeof stack);
}
