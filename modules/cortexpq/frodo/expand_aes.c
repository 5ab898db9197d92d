/*
 * Frodo.Gen with AES: entries j to j + 7 of row i encrypt the block (i, j, 0, ...).
 *
 * Round 1 sends each of the four bytes of i and j to a column of its own, so no S-box of round 2
 * sees two of them. The state after round 2 is therefore f(i, j) = f(i, 0) ^ f(0, 0) ^ f(0, j),
 * and a block needs only its last eight rounds.
 */
#include "internal.h"

static void start_strip(struct frodo_matrix *matrix, size_t first_row)
{
    uint32_t origin[4];

    if (first_row == 0) {
        cpq_frodo_aes_init(&matrix->aes.cipher, matrix->rho);
    }
    cpq_frodo_aes_start(origin, 0, &matrix->aes.cipher);
    for (size_t i = 0; i < 8; i++) {
        uint32_t *term = matrix->aes.row_terms[i];

        cpq_frodo_aes_start(term, (uint32_t)(first_row + i), &matrix->aes.cipher);
        for (size_t c = 0; c < 4; c++) {
            term[c] ^= origin[c];
        }
    }
}

static void next_tile(struct frodo_tile *tile, struct frodo_matrix *matrix, size_t first_column,
                      size_t width)
{
    for (size_t j = 0; j < width; j += 8) {
        uint32_t column_term[4];

        cpq_frodo_aes_start(column_term, (uint32_t)(first_column + j) << 16, &matrix->aes.cipher);
        for (size_t i = 0; i < 8; i++) {
            cpq_frodo_aes_finish(&tile->row[i][j], matrix->aes.row_terms[i], column_term,
                                 &matrix->aes.cipher);
        }
    }
}

const struct frodo_expander cpq_frodo_expand_aes = {start_strip, next_tile};
