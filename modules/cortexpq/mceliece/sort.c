/* Batcher's odd-even merge sort: the pairs that it compares depend on the count alone. */
#include "sort.h"

/* Puts position i in order with i + distance, for first <= i < first + distance. */
static inline void order_pairs(uint32_t *keys, scratch_half *payloads, unsigned first,
                               unsigned distance)
{
    for (unsigned i = first; i < first + distance; i++) {
        uint32_t low_key = keys[i], high_key = keys[i + distance];
        uint32_t low_payload = payloads[i], high_payload = payloads[i + distance];
        uint32_t swap = less_mask(high_key, low_key);
        uint32_t key_change = (low_key ^ high_key) & swap;
        uint32_t payload_change = (low_payload ^ high_payload) & swap;

        keys[i] = low_key ^ key_change;
        keys[i + distance] = high_key ^ key_change;
        payloads[i] = (uint16_t)(low_payload ^ payload_change);
        payloads[i + distance] = (uint16_t)(high_payload ^ payload_change);
    }
}

void cpq_sort_with_payloads(uint32_t *keys, scratch_half *payloads, unsigned count)
{
    for (unsigned run = 1; run < count; run *= 2) {
        for (unsigned start = 0; start < count; start += 2 * run) {
            order_pairs(keys, payloads, start, run);
            for (unsigned distance = run / 2; distance > 0; distance /= 2) {
                for (unsigned offset = distance; offset + distance < 2 * run;
                     offset += 2 * distance) {
                    order_pairs(keys, payloads, start + offset, distance);
                }
            }
        }
    }
}
