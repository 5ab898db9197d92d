/* The two matrix products, a tile at a time. All sums are modulo 2^16, which q divides. */
#ifndef CORTEXPQ_FRODO_TILE_H
#define CORTEXPQ_FRODO_TILE_H

#define FRODO_TILE_COLUMNS 80

#ifndef __ASSEMBLER__

#include <stddef.h>
#include <stdint.h>

/* A piece of eight rows of a public matrix. */
struct frodo_tile {
    _Alignas(4) uint16_t row[8][FRODO_TILE_COLUMNS];
};

/*
 * Two columns of a matrix with eight rows. An array of these is a "wide" matrix: neighbours in a
 * row share a word, for the dual multiplier, and no offset depends on the width.
 */
struct frodo_column_pair {
    _Alignas(4) uint16_t row[8][2];
};

/* sums[i][k] += the sum over j < width of tile[i][j] * wide[k][j]. `width` is 8, 16, ... */
void cpq_frodo_tile_times_wide(uint16_t sums[8][8], const struct frodo_tile *tile,
                               const struct frodo_column_pair *wide, size_t width);

/* wide[k][j] += the sum over i < 8 of square[k][i] * tile[i][j], for j < width, likewise. */
void cpq_frodo_square_times_tile(struct frodo_column_pair *wide,
                                 const struct frodo_column_pair square[4],
                                 const struct frodo_tile *tile, size_t width);

#endif
#endif
