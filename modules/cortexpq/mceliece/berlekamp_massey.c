/*
 * Berlekamp-Massey without inversions. Lane i holds the coefficient of x^(i + 1), and constant
 * terms are kept apart, so that t + 1 coefficients need only t lanes.
 */
#include "berlekamp_massey.h"

#include <cortexpq/mceliece.h>

#define MAX_SLICES (CPQ_MCELIECE_MAX_ERRORS / 32)

struct recurrence {
    struct gf_slice current[MAX_SLICES];  /* the connection polynomial */
    struct gf_slice previous[MAX_SLICES]; /* it before the length last grew, times x per step */
    struct gf_slice history[MAX_SLICES];  /* the sequence so far, latest first */
    struct gf_slice left, right, product;
};

/* Moves every element up a lane, and puts `element` in the first. */
static void shift_in(struct gf_slice *slices, unsigned count, uint32_t element)
{
    for (unsigned s = count - 1; s > 0; s--) {
#pragma GCC unroll 13
        for (unsigned b = 0; b < GF_MAX_BITS; b++) {
            slices[s].plane[b] = slices[s].plane[b] << 1 | slices[s - 1].plane[b] >> 31;
        }
    }
#pragma GCC unroll 13
    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        slices[0].plane[b] = slices[0].plane[b] << 1 | (element >> b & 1);
    }
}

static void copy_slice_if(struct gf_slice *out, const struct gf_slice *in, uint32_t mask)
{
#pragma GCC unroll 13
    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        out->plane[b] = select_by(mask, in->plane[b], out->plane[b]);
    }
}

static uint16_t element_at(const struct gf_slice *slices, unsigned lane)
{
    uint32_t element = 0;

    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        element |= (slices[lane / 32].plane[b] >> lane % 32 & 1) << b;
    }
    return (uint16_t)element;
}

uint32_t cpq_berlekamp_massey(uint16_t *polynomial, const uint16_t *sequence, unsigned t,
                              const struct cpq_gf *field)
{
    struct recurrence r = {.previous[0].plane[0] = 1};
    unsigned slices = (t + 31) / 32;
    uint32_t constant = 1;
    uint32_t previous_discrepancy = 1;
    uint32_t length = 0;

    for (unsigned step = 0; step < 2 * t; step++) {
        /* No degree is above step + 1 yet. */
        unsigned used = step < t ? step / 32 + 1 : slices;

        field->multiply(&r.left, &r.current[0], &r.history[0]);
        for (unsigned s = 1; s < used; s++) {
            field->multiply(&r.product, &r.current[s], &r.history[s]);
            cpq_gf_add_slice(&r.left, &r.product);
        }
        uint32_t discrepancy =
            cpq_gf_sum_lanes(&r.left) ^ cpq_gf_multiply(field, constant, sequence[step]);
        uint32_t grow = ~zero_mask(discrepancy) & ~less_mask(step, 2 * length);

        cpq_gf_broadcast(&r.left, previous_discrepancy);
        cpq_gf_broadcast(&r.right, discrepancy);
        for (unsigned s = 0; s < used; s++) {
            field->multiply(&r.product, &r.previous[s], &r.right);
            copy_slice_if(&r.previous[s], &r.current[s], grow);
            field->multiply(&r.current[s], &r.current[s], &r.left);
            cpq_gf_add_slice(&r.current[s], &r.product);
        }
        shift_in(r.previous, slices, constant & grow);
        shift_in(r.history, slices, sequence[step]);
        constant = cpq_gf_multiply(field, constant, previous_discrepancy);
        previous_discrepancy = select_by(grow, discrepancy, previous_discrepancy);
        length = select_by(grow, step + 1 - length, length);
    }
    polynomial[t] = (uint16_t)constant;
    for (unsigned lane = 0; lane < t; lane++) {
        polynomial[t - 1 - lane] = element_at(r.current, lane);
    }
    cpq_wipe(&r, sizeof r);
    return length;
}
