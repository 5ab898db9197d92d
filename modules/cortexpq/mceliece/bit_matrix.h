/* Matrices over GF(2) with 32 columns, a word to a row. All of it runs in constant time. */
#ifndef CORTEXPQ_MCELIECE_BIT_MATRIX_H
#define CORTEXPQ_MCELIECE_BIT_MATRIX_H

#include "words.h"

/* multiply_add takes rows four at a time, so its buffers are this long. */
#define PADDED_ROWS(rows) (((size_t)(rows) + 3) / 4 * 4)

void cpq_bit_matrix_transpose(uint32_t block[32]);

/* Turns a 32 x 32 block into the form that multiply_add takes. */
void cpq_bit_matrix_to_diagonals(uint32_t block[32]);

/* sums += left * block, for a multiple of 4 rows. */
void cpq_bit_matrix_multiply_add(uint32_t *sums, const uint32_t *left, size_t rows,
                                 const uint32_t diagonals[32]);

#endif
