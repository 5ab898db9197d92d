/*
 * The secret order of the field's elements, as a Benes network on 2^bits positions. It has
 * 2 bits - 1 layers of 2^(bits - 1) conditional swaps, at distances 1, 2, 4 ... 4, 2, 1.
 */
#ifndef CORTEXPQ_MCELIECE_BENES_H
#define CORTEXPQ_MCELIECE_BENES_H

#include "words.h"

#define BENES_LAYER_BYTES(bits)   (((size_t)1 << (bits)) / 16)
#define BENES_CONTROL_BYTES(bits) ((2 * (bits)-1) * BENES_LAYER_BYTES(bits))

/* Bit i of the vector becomes what bit permutation[i] was. */
void cpq_benes_to_code_order(uint32_t *vector, const uint8_t *control, unsigned bits);
void cpq_benes_to_field_order(uint32_t *vector, const uint8_t *control, unsigned bits);

/* The specification's control bits. Destroys the permutation. `work` has 2 * 2^bits words. */
void cpq_benes_control_bits(uint8_t *control, scratch_half *permutation, unsigned bits,
                            uint32_t *work);

#endif
