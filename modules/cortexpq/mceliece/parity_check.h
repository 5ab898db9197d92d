/*
 * The secret parity-check matrix, 32 columns at a time. In the column of the support's element x,
 * row m i + b is bit b of x^i / g(x).
 */
#ifndef CORTEXPQ_MCELIECE_PARITY_CHECK_H
#define CORTEXPQ_MCELIECE_PARITY_CHECK_H

#include "gf.h"

#include <cortexpq/mceliece.h>

/* A reader that goes down the rows. It may be copied, and must be wiped. */
struct parity_columns {
    struct gf_slice support;
    struct gf_slice entries; /* x^i / g(x) */
    uint32_t next_plane;
    uint32_t rows_left;
};

/* Columns beyond the code's length read as zero. */
void cpq_parity_columns_open(struct parity_columns *columns, const struct cpq_mceliece_keygen *key,
                             uint32_t first_column);

/* Rows beyond the last read as zero. */
void cpq_parity_columns_read(uint32_t *rows, size_t count, struct parity_columns *columns,
                             const struct cpq_gf *field);

#endif
