#ifndef CORTEXPQ_MCELIECE_SORT_H
#define CORTEXPQ_MCELIECE_SORT_H

#include "words.h"

/* Sorts by ascending key, in constant time. Each payload follows its key. count = 2^k >= 2 */
void cpq_sort_with_payloads(uint32_t *keys, scratch_half *payloads, unsigned count);

#endif
