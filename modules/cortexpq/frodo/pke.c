/*
 * FrodoPKE with one matrix of eight rows in memory: the secret S^T while making a key or
 * decrypting, and the ciphertext (B' | C) while encrypting. Everything else is streamed.
 */
#include <cortexpq/progress.h>
#include <cortexpq/secret.h>
#include <string.h>

#include "internal.h"

enum noise_domain {
    KEY_NOISE = 0x5f,
    CIPHERTEXT_NOISE = 0x96,
};

static void start_noise(struct cpq_keccak *noise, uint8_t domain, const uint8_t *seed,
                        const struct frodo_level *level)
{
    level->hash_init(noise);
    cpq_keccak_absorb(noise, &domain, 1);
    cpq_keccak_absorb(noise, seed, level->secret_bytes);
}

static void start_matrix(struct frodo_matrix *matrix, const uint8_t *public_key)
{
    memcpy(matrix->rho, public_key, FRODO_RHO_BYTES);
    /* It is part of the public key, and a handshake sends it in clear. */
    cpq_declassify(matrix->rho, FRODO_RHO_BYTES);
}

static size_t tile_width(size_t first_column, size_t n)
{
    return n - first_column < FRODO_TILE_COLUMNS ? n - first_column : FRODO_TILE_COLUMNS;
}

static void set_entries(struct frodo_column_pair pairs[4], size_t row, const uint16_t entries[8])
{
    for (size_t pair = 0; pair < 4; pair++) {
        memcpy(pairs[pair].row[row], &entries[2 * pair], sizeof(pairs[pair].row[row]));
    }
}

/* Fills a wide matrix with noise, row by row. */
static void sample_wide(struct frodo_column_pair *wide, size_t columns, struct cpq_keccak *noise,
                        const struct frodo_level *level)
{
    uint16_t entries[8];

    for (size_t k = 0; k < 8; k++) {
        for (size_t j = 0; j < columns; j += 8) {
            cpq_frodo_sample(entries, noise, level);
            set_entries(&wide[j / 2], k, entries);
        }
    }
    cpq_wipe(entries, sizeof(entries));
    cpq_progress();
}

/* Puts S^T into frodo->wide, and leaves `noise` where E begins. */
void cpq_frodo_sample_secret(const struct frodo *frodo, struct cpq_keccak *noise,
                             const uint8_t *seed)
{
    start_noise(noise, KEY_NOISE, seed, frodo->level);
    sample_wide(frodo->wide, frodo->level->n, noise, frodo->level);
}

/* Writes B = A S + E behind the rho that `public_key` already holds. */
void cpq_frodo_make_public(uint8_t *public_key, struct cpq_keccak *noise, const struct frodo *frodo)
{
    const struct frodo_level *level = frodo->level;
    uint8_t *packed = public_key + FRODO_RHO_BYTES;
    struct frodo_matrix matrix;
    struct frodo_tile tile;
    uint16_t sums[8][8];

    start_matrix(&matrix, public_key);
    for (size_t strip = 0; strip < level->n; strip += 8) {
        for (size_t i = 0; i < 8; i++) {
            cpq_frodo_sample(sums[i], noise, level);
        }
        frodo->expander->start_strip(&matrix, strip);
        for (size_t j = 0; j < level->n; j += FRODO_TILE_COLUMNS) {
            size_t width = tile_width(j, level->n);

            frodo->expander->next_tile(&tile, &matrix, j, width);
            cpq_frodo_tile_times_wide(sums, &tile, &frodo->wide[j / 2], width);
        }
        for (size_t i = 0; i < 8; i++, packed += level->modulus_bits) {
            cpq_frodo_pack(packed, sums[i], level);
        }
        cpq_progress();
    }
    cpq_wipe(sums, sizeof(sums));
}

/* Decodes C - B' S, with S^T in frodo->wide. */
void cpq_frodo_decrypt(uint8_t *message, const uint8_t *ciphertext, const struct frodo *frodo)
{
    const struct frodo_level *level = frodo->level;
    const size_t bits = level->modulus_bits;
    struct frodo_tile tile;
    uint16_t sums[8][8] = {{0}};

    for (size_t j = 0; j < level->n; j += FRODO_TILE_COLUMNS) {
        size_t width = tile_width(j, level->n);

        for (size_t i = 0; i < 8; i++) {
            for (size_t column = 0; column < width; column += 8) {
                size_t group = (i * level->n + j + column) / 8;

                cpq_frodo_unpack(&tile.row[i][column], ciphertext + group * bits, level);
            }
        }
        cpq_frodo_tile_times_wide(sums, &tile, &frodo->wide[j / 2], width);
    }
    for (size_t i = 0; i < 8; i++) {
        cpq_frodo_unpack(tile.row[i], ciphertext + (level->n + i) * bits, level);
        for (size_t k = 0; k < 8; k++) {
            sums[i][k] = (uint16_t)(tile.row[i][k] - sums[i][k]);
        }
        cpq_frodo_round_message(message + i * (level->secret_bytes / 8), sums[i], level);
    }
    cpq_wipe(sums, sizeof(sums));
}

/*
 * S' is drawn row by row but used column by column. Instead of the matrix, this keeps the
 * generator as it stood at the start of each row, and moves `noise` on to E'.
 */
static void mark_rows(struct cpq_keccak rows[8], struct cpq_keccak *noise, size_t n)
{
    uint16_t skipped[16];

    for (size_t k = 0; k < 8; k++) {
        rows[k] = *noise;
        for (size_t j = 0; j < n; j += 16) {
            cpq_keccak_squeeze((uint8_t *)skipped, sizeof(skipped), noise);
        }
    }
    cpq_wipe(skipped, sizeof(skipped));
}

/* Puts (B' | C) = S' (A | B) + (E' | E'' + Encode(message)) into frodo->wide. */
void cpq_frodo_encrypt(const struct frodo *frodo, const uint8_t *public_key, const uint8_t *message,
                       const uint8_t *seed)
{
    const struct frodo_level *level = frodo->level;
    const uint8_t *packed = public_key + FRODO_RHO_BYTES;
    struct frodo_column_pair *c = &frodo->wide[level->n / 2];
    struct frodo_matrix matrix;
    struct {
        struct cpq_keccak noise;
        struct cpq_keccak rows[8];
        struct frodo_column_pair square[4]; /* the columns of S' that meet this strip */
        struct frodo_tile tile;             /* B is secret while it hides a password */
        uint16_t entries[8];
    } secret;

    start_noise(&secret.noise, CIPHERTEXT_NOISE, seed, level);
    mark_rows(secret.rows, &secret.noise, level->n);
    sample_wide(frodo->wide, level->n, &secret.noise, level);
    for (size_t k = 0; k < 8; k++) {
        cpq_frodo_sample(secret.entries, &secret.noise, level);
        cpq_frodo_add_message(secret.entries, message + k * (level->secret_bytes / 8), level);
        set_entries(c, k, secret.entries);
    }

    start_matrix(&matrix, public_key);
    for (size_t strip = 0; strip < level->n; strip += 8) {
        for (size_t k = 0; k < 8; k++) {
            cpq_frodo_sample(secret.entries, &secret.rows[k], level);
            set_entries(secret.square, k, secret.entries);
        }
        frodo->expander->start_strip(&matrix, strip);
        for (size_t j = 0; j < level->n; j += FRODO_TILE_COLUMNS) {
            size_t width = tile_width(j, level->n);

            frodo->expander->next_tile(&secret.tile, &matrix, j, width);
            cpq_frodo_square_times_tile(&frodo->wide[j / 2], secret.square, &secret.tile, width);
        }
        for (size_t i = 0; i < 8; i++, packed += level->modulus_bits) {
            cpq_frodo_unpack(secret.tile.row[i], packed, level);
        }
        cpq_frodo_square_times_tile(c, secret.square, &secret.tile, 8);
        cpq_progress();
    }
    cpq_wipe(&secret, sizeof(secret));
}

/* Packs eight entries of the ciphertext in frodo->wide, and says where in it they belong. */
static size_t pack_group(uint8_t *out, size_t row, size_t column, const struct frodo *frodo)
{
    const size_t n = frodo->level->n;
    uint16_t entries[8];

    for (size_t j = 0; j < 8; j++) {
        entries[j] = frodo->wide[(column + j) / 2].row[row][j % 2];
    }
    cpq_frodo_pack(out, entries, frodo->level);
    cpq_wipe(entries, sizeof(entries));
    return (column < n ? (row * n + column) / 8 : n + row) * frodo->level->modulus_bits;
}

void cpq_frodo_write_ciphertext(uint8_t *ciphertext, const struct frodo *frodo)
{
    uint8_t packed[16];

    for (size_t row = 0; row < 8; row++) {
        for (size_t column = 0; column <= frodo->level->n; column += 8) {
            size_t offset = pack_group(packed, row, column, frodo);

            memcpy(ciphertext + offset, packed, frodo->level->modulus_bits);
        }
    }
}

/* All ones if frodo->wide holds this ciphertext, else zero. */
uint32_t cpq_frodo_matches_ciphertext(const uint8_t *ciphertext, const struct frodo *frodo)
{
    uint32_t matches = UINT32_MAX;
    uint8_t packed[16];

    for (size_t row = 0; row < 8; row++) {
        for (size_t column = 0; column <= frodo->level->n; column += 8) {
            size_t offset = pack_group(packed, row, column, frodo);

            matches &= cpq_equal_mask(ciphertext + offset, packed, frodo->level->modulus_bits);
        }
    }
    cpq_wipe(packed, sizeof(packed));
    return matches;
}
