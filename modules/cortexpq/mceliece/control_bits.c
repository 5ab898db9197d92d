/*
 * Control bits by the formulas of Bernstein's "Verified fast formulas for control bits for
 * permutation networks", which the specification requires. Secret permutations are composed by
 * sorting: ordering the pairs (p(x), q(x)) by p leaves q(p^-1(y)) at position y.
 *
 * Removing a network's outer layers leaves two networks, on its even and on its odd positions.
 * They stay interleaved in place, so the recursion is a loop over depths.
 */
#include "benes.h"
#include "sort.h"

#include <cortexpq/progress.h>
#include <string.h>

struct subnetwork {
    scratch_half *permutation; /* entry x is at x * stride */
    size_t stride;
    unsigned size;
    uint32_t *pairs;
    scratch_half *payloads;
    scratch_half *minima;
};

static uint32_t entry(const struct subnetwork *net, unsigned x)
{
    return net->permutation[x * net->stride];
}

/* Both are below 2^16. */
static uint32_t pair(uint32_t key, uint32_t value)
{
    return key << 16 | value;
}

static uint32_t value_of(uint32_t pair)
{
    return pair & 0xffff;
}

static void sort_pairs(const struct subnetwork *net)
{
    cpq_sort_with_payloads(net->pairs, net->payloads, net->size);
    if (net->size >= 512) {
        cpq_progress();
    }
}

/*
 * With p the permutation, let P(y) = p(p^-1(y ^ 1) ^ 1). Finds the least element of each x's cycle
 * under P. A cycle has at most size / 2 elements, and each round doubles the stretch seen.
 */
static void find_cycle_minima(const struct subnetwork *net)
{
    for (unsigned x = 0; x < net->size; x++) {
        net->pairs[x] = pair(entry(net, x) ^ 1, entry(net, x ^ 1));
        net->minima[x] = (uint16_t)x;
    }
    sort_pairs(net);
    for (unsigned seen = 1; seen < net->size / 2; seen *= 2) {
        /* Every power Q of P has Q^-1(x) = Q(x ^ 1) ^ 1, so one sort squares Q. */
        for (unsigned x = 0; x < net->size; x += 2) {
            uint32_t even = value_of(net->pairs[x]), odd = value_of(net->pairs[x + 1]);

            net->pairs[x] = pair(odd ^ 1, even);
            net->pairs[x + 1] = pair(even ^ 1, odd);
        }
        memcpy(net->payloads, net->minima, net->size * sizeof *net->minima);
        sort_pairs(net);
        for (unsigned x = 0; x < net->size; x++) {
            uint32_t ahead = net->payloads[x], here = net->minima[x];

            net->minima[x] = (uint16_t)select_by(less_mask(ahead, here), ahead, here);
        }
    }
}

static void set_control(uint8_t *layer, size_t index, uint32_t bit)
{
    layer[index / 8] |= (uint8_t)(bit << index % 8);
}

/* Sets a subnetwork's swaps in its two outer layers, and leaves the permutations inside it. */
static void peel(uint8_t *first_layer, uint8_t *last_layer, const struct subnetwork *net,
                 size_t offset)
{
    find_cycle_minima(net);

    /* Compose the first layer with p, by way of p^-1. */
    for (unsigned x = 0; x < net->size; x++) {
        net->pairs[x] = pair(entry(net, x), x);
    }
    sort_pairs(net);
    for (unsigned y = 0; y < net->size; y++) {
        net->pairs[y] = pair(value_of(net->pairs[y]), y ^ (net->minima[y & ~1U] & 1U));
    }
    sort_pairs(net);

    for (unsigned x = 0; x < net->size; x += 2) {
        uint32_t even = value_of(net->pairs[x]), odd = value_of(net->pairs[x + 1]);
        uint32_t swap = cpq_opaque(bit_mask(even, 0));
        size_t index = x / 2 * net->stride + offset;

        set_control(first_layer, index, net->minima[x] & 1U);
        set_control(last_layer, index, swap & 1);
        net->permutation[x * net->stride] = (uint16_t)(select_by(swap, odd, even) / 2);
        net->permutation[(x + 1) * net->stride] = (uint16_t)(select_by(swap, even, odd) / 2);
    }
}

void cpq_benes_control_bits(uint8_t *control, scratch_half *permutation, unsigned bits,
                            uint32_t *work)
{
    size_t size = (size_t)1 << bits;
    size_t layer_bytes = BENES_LAYER_BYTES(bits);
    struct subnetwork net;

    net.pairs = work;
    net.payloads = (scratch_half *)(work + size);
    net.minima = net.payloads + size;
    memset(control, 0, BENES_CONTROL_BYTES(bits));
    for (unsigned depth = 0; depth < bits - 1; depth++) {
        net.stride = (size_t)1 << depth;
        net.size = 1U << (bits - depth);
        for (size_t offset = 0; offset < net.stride; offset++) {
            net.permutation = permutation + offset;
            peel(control + depth * layer_bytes, control + (2 * bits - 2 - depth) * layer_bytes,
                 &net, offset);
            if (offset * net.size % 1024 == 0) {
                cpq_progress();
            }
        }
    }
    for (size_t offset = 0; offset < size / 2; offset++) {
        set_control(control + (bits - 1) * layer_bytes, offset, permutation[offset]);
    }
}
