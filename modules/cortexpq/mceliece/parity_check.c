#include "parity_check.h"

#include "bit_matrix.h"

#include <string.h>

void cpq_parity_columns_open(struct parity_columns *columns, const struct cpq_mceliece_keygen *key,
                             uint32_t first_column)
{
    const struct cpq_mceliece *set = key->set;
    const struct cpq_gf *field = set->field;
    const scratch_half *order = (const scratch_half *)key->scratch;
    uint32_t elements[32] = {0};
    uint32_t present = 0;
    struct gf_slice coefficient;

    for (unsigned lane = 0; lane < 32 && first_column + lane < set->length; lane++) {
        elements[lane] = reverse_bits(order[first_column + lane], field->bits);
        present |= 1U << lane;
    }
    cpq_bit_matrix_transpose(elements);
    memcpy(&columns->support, elements, sizeof columns->support);

    cpq_gf_broadcast(&columns->entries, 1);
    for (unsigned i = set->errors; i-- > 0;) {
        field->multiply(&columns->entries, &columns->entries, &columns->support);
        cpq_gf_broadcast(&coefficient, key->goppa[i]);
        cpq_gf_add_slice(&columns->entries, &coefficient);
    }
    cpq_gf_invert_slice(field, &columns->entries);
    for (unsigned b = 0; b < GF_MAX_BITS; b++) {
        columns->entries.plane[b] &= present;
    }
    columns->next_plane = 0;
    columns->rows_left = set->rows;
    cpq_wipe(elements, sizeof elements);
    cpq_wipe(&coefficient, sizeof coefficient);
}

void cpq_parity_columns_read(uint32_t *rows, size_t count, struct parity_columns *columns,
                             const struct cpq_gf *field)
{
    size_t present = count < columns->rows_left ? count : columns->rows_left;
    uint32_t plane = columns->next_plane;

    for (size_t i = 0; i < present; i++) {
        if (plane == field->bits) {
            field->multiply(&columns->entries, &columns->entries, &columns->support);
            plane = 0;
        }
        rows[i] = columns->entries.plane[plane++];
    }
    memset(rows + present, 0, (count - present) * sizeof *rows);
    columns->next_plane = plane;
    columns->rows_left -= (uint32_t)present;
}
