/*
 * Each level writes f(scale x) = f0(x^2 + x) + x f1(x^2 + x). Since x and x + 1 have the same
 * image, f0 and f1 are needed on half as many points, which the next level treats alike.
 *
 * At level l the coefficients are 2^l polynomials interleaved. That part is small and is done on
 * single elements. The last level leaves constants on 32 points each, so every butterfly works on
 * whole slices.
 */
#include "fft.h"

void cpq_fft_plan(struct fft_plan *plan, const struct cpq_gf *field)
{
    uint16_t span[GF_MAX_BITS] = {0};

    plan->field = field;
    plan->levels = field->bits - 5;
    plan->size = 1U << plan->levels;
    for (unsigned b = 0; b < field->bits; b++) {
        span[b] = (uint16_t)(1U << (field->bits - 1 - b));
    }
    for (unsigned level = 0; level < plan->levels; level++) {
        unsigned top = field->bits - 1 - level;
        uint16_t inverse = cpq_gf_invert(field, span[top]);

        plan->scale[level] = span[top];
        for (unsigned b = 0; b < top; b++) {
            uint16_t x = cpq_gf_multiply(field, span[b], inverse);

            plan->basis[level][b] = x;
            span[b] = cpq_gf_multiply(field, x, x) ^ x;
        }
    }
}

/* f(x) becomes f(scale x). This is its own transpose. */
static void twist(uint16_t *coefficients, unsigned degree, const struct fft_plan *plan,
                  unsigned level)
{
    const struct cpq_gf field = *plan->field;
    unsigned stride = 1U << level;
    uint32_t power = 1;

    if (plan->scale[level] == 1) {
        return;
    }
    for (unsigned first = stride; first <= degree; first += stride) {
        power = cpq_gf_multiply(&field, power, plan->scale[level]);
        for (unsigned i = first; i < first + stride && i <= degree; i++) {
            coefficients[i] = gf_reduce(&field, gf_carryless(coefficients[i], power));
        }
    }
}

/* Divides again and again by (x^2 + x)^q = x^2q + x^q, for q a power of two. */
static void expand(uint16_t *coefficients, unsigned degree, unsigned size, unsigned level)
{
    for (unsigned quarter = size / 4; quarter >= 1U << level; quarter /= 2) {
        for (unsigned start = 0; start + 2 * quarter <= degree; start += 4 * quarter) {
            for (unsigned i = start + quarter; i < start + 2 * quarter; i++) {
                coefficients[i + quarter] ^= coefficients[i + 2 * quarter];
                coefficients[i] ^= coefficients[i + quarter];
            }
        }
    }
}

static void expand_transposed(uint16_t *sums, unsigned degree, unsigned size, unsigned level)
{
    for (unsigned quarter = 1U << level; quarter <= size / 4; quarter *= 2) {
        for (unsigned start = 0; start + 2 * quarter <= degree; start += 4 * quarter) {
            for (unsigned i = start + quarter; i < start + 2 * quarter; i++) {
                sums[i + quarter] ^= sums[i];
                sums[i + 2 * quarter] ^= sums[i + quarter];
            }
        }
    }
}

static void add_to_lanes(struct gf_slice *slice, uint32_t element, uint32_t lanes)
{
#pragma GCC unroll 13
    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        slice->plane[b] ^= bit_mask(element, b) & lanes;
    }
}

/*
 * Moves `points` to the step'th slice of a level, and returns that slice's index. In Gray code
 * order each slice differs from the last by one basis element.
 */
static unsigned visit(struct gf_slice *points, const uint16_t *basis, unsigned step)
{
    if (step == 0) {
        cpq_gf_broadcast(points, 0);
        for (unsigned b = 0; b < 5; b++) {
            add_to_lanes(points, basis[b], ~lower_lanes(b));
        }
    } else {
        add_to_lanes(points, basis[5 + __builtin_ctz(step)], UINT32_MAX);
    }
    return step ^ step >> 1;
}

/* first += term, then second += first. */
static void add_through(struct gf_slice *restrict second, struct gf_slice *restrict first,
                        const struct gf_slice *restrict term)
{
#pragma GCC unroll 13
    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        first->plane[b] ^= term->plane[b];
        second->plane[b] ^= first->plane[b];
    }
}

void cpq_fft(struct gf_slice *values, uint16_t *coefficients, unsigned degree,
             const struct fft_plan *plan)
{
    struct gf_slice points;
    struct gf_slice product;

    for (unsigned i = degree + 1; i < plan->size; i++) {
        coefficients[i] = 0;
    }
    for (unsigned level = 0; level < plan->levels; level++) {
        twist(coefficients, degree, plan, level);
        expand(coefficients, degree, plan->size, level);
    }
    for (unsigned v = 0; v < plan->size; v++) {
        cpq_gf_broadcast(&values[v], coefficients[reverse_bits(v, plan->levels)]);
    }
    for (unsigned level = plan->levels; level-- > 0;) {
        unsigned half = plan->size >> (level + 1);

        for (unsigned step = 0; step < half; step++) {
            unsigned first = visit(&points, plan->basis[level], step);

            for (unsigned v = first; v < plan->size; v += 2 * half) {
                /* The odd half may lie wholly beyond the degree, and then it is zero. */
                if (reverse_bits(v - first + half, plan->levels) > degree) {
                    values[v + half] = values[v];
                    continue;
                }
                plan->field->multiply(&product, &points, &values[v + half]);
                add_through(&values[v + half], &values[v], &product);
            }
        }
    }
}

void cpq_fft_transposed(uint16_t *sums, struct gf_slice *values, unsigned degree,
                        const struct fft_plan *plan)
{
    struct gf_slice points;
    struct gf_slice product;

    for (unsigned level = 0; level < plan->levels; level++) {
        unsigned half = plan->size >> (level + 1);

        for (unsigned step = 0; step < half; step++) {
            unsigned first = visit(&points, plan->basis[level], step);

            for (unsigned v = first; v < plan->size; v += 2 * half) {
                cpq_gf_add_slice(&values[v], &values[v + half]);
                if (reverse_bits(v - first + half, plan->levels) <= degree) {
                    plan->field->multiply(&product, &points, &values[v]);
                    cpq_gf_add_slice(&values[v + half], &product);
                }
            }
        }
    }
    /* No sum depends on a later one, so those beyond the degree may be anything. */
    for (unsigned j = 0; j < plan->size; j++) {
        sums[j] = j <= degree ? cpq_gf_sum_lanes(&values[reverse_bits(j, plan->levels)]) : 0;
    }
    for (unsigned level = plan->levels; level-- > 0;) {
        expand_transposed(sums, degree, plan->size, level);
        twist(sums, degree, plan, level);
    }
}
