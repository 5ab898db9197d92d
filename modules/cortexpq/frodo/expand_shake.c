/* Frodo.Gen with SHAKE: row i is SHAKE128(i || rho), at every security level. */
#include "internal.h"

static void start_strip(struct frodo_matrix *matrix, size_t first_row)
{
    for (size_t i = 0; i < 8; i++) {
        struct cpq_keccak *row = &matrix->shake_rows[i];
        const uint8_t index[2] = {(uint8_t)(first_row + i), (uint8_t)((first_row + i) >> 8)};

        cpq_shake128_init(row);
        cpq_keccak_absorb(row, index, sizeof(index));
        cpq_keccak_absorb(row, matrix->rho, sizeof(matrix->rho));
    }
}

static void next_tile(struct frodo_tile *tile, struct frodo_matrix *matrix, size_t first_column,
                      size_t width)
{
    (void)first_column;
    for (size_t i = 0; i < 8; i++) {
        cpq_keccak_squeeze((uint8_t *)tile->row[i], 2 * width, &matrix->shake_rows[i]);
    }
}

const struct frodo_expander cpq_frodo_expand_shake = {start_strip, next_tile};
