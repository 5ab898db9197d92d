/* GF(2^12) and GF(2^13), one element at a time or 32 bitsliced. Elements are below 2^bits. */
#ifndef CORTEXPQ_MCELIECE_GF_H
#define CORTEXPQ_MCELIECE_GF_H

#include "words.h"

#define GF_MAX_BITS 13

/* Lane i of plane b is bit b of element i. In GF(2^12) the last plane is zero. */
struct gf_slice {
    uint32_t plane[GF_MAX_BITS];
};

struct cpq_gf {
    unsigned bits;
    /* Lane by lane. `out` may be an input. */
    void (*multiply)(struct gf_slice *out, const struct gf_slice *left,
                     const struct gf_slice *right);
};

extern const struct cpq_gf cpq_gf12; /* modulo z^12 + z^3 + 1 */
extern const struct cpq_gf cpq_gf13; /* modulo z^13 + z^4 + z^3 + z + 1 */

/*
 * The unreduced product of two elements, below 2^25. Each integer product takes every third bit
 * of its factors, so a column sums at most five ones and no carry reaches the next column.
 */
static inline uint32_t gf_carryless(uint32_t left, uint32_t right)
{
    const uint32_t thirds = 0x49249249;
    uint32_t l0 = left & thirds, l1 = left & thirds << 1, l2 = left & thirds << 2;
    uint32_t r0 = right & thirds, r1 = right & thirds << 1, r2 = right & thirds << 2;

    return (((l0 * r0) ^ (l1 * r2) ^ (l2 * r1)) & thirds) |
           (((l0 * r1) ^ (l1 * r0) ^ (l2 * r2)) & thirds << 1) |
           (((l0 * r2) ^ (l1 * r1) ^ (l2 * r0)) & thirds << 2);
}

/* wide < 2^(2 bits - 1) */
static inline uint16_t gf_reduce(const struct cpq_gf *field, uint32_t wide)
{
    if (field->bits == 12) {
        uint32_t high = wide >> 12;
        high ^= high >> 9;
        return (wide ^ high ^ high << 3) & 0xfff;
    }
    uint32_t high = wide >> 13;
    high ^= high >> 9 ^ high >> 10;
    return (wide ^ high ^ high << 1 ^ high << 3 ^ high << 4) & 0x1fff;
}

/* Two bytes of a secret key or of hash output. Their spare bits are ignored. */
static inline uint16_t gf_load(const struct cpq_gf *field, const uint8_t *in)
{
    return (uint16_t)(load16(in) & ((1U << field->bits) - 1));
}

uint16_t cpq_gf_multiply(const struct cpq_gf *field, uint32_t left, uint32_t right);

/* Both take zero to zero. */
uint16_t cpq_gf_invert(const struct cpq_gf *field, uint32_t element);
void cpq_gf_invert_slice(const struct cpq_gf *field, struct gf_slice *slice);

/* Puts one element in every lane. */
void cpq_gf_broadcast(struct gf_slice *out, uint32_t element);

void cpq_gf_add_slice(struct gf_slice *sum, const struct gf_slice *term);
uint16_t cpq_gf_sum_lanes(const struct gf_slice *slice);

/*
 * Wiping each temporary of each multiplication would be slow, so an operation ends with this
 * instead. It wipes the stack just below its caller, where those temporaries were.
 */
void cpq_gf_wipe_temporaries(void);

#endif
