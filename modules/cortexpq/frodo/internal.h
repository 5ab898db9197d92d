/* What the parts of FrodoKEM share. Names in comments are those of the round 3 specification. */
#ifndef CORTEXPQ_FRODO_INTERNAL_H
#define CORTEXPQ_FRODO_INTERNAL_H

#include <cortexpq/keccak.h>
#include <stddef.h>
#include <stdint.h>

#include "aes.h"
#include "tile.h"

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "SHAKE and AES write entries in place");

#define FRODO_RHO_BYTES        16
#define FRODO_MAX_SECRET_BYTES 32

/* Produces the public matrix A in strips of eight rows, each from left to right. */
struct frodo_matrix {
    uint8_t rho[FRODO_RHO_BYTES];
    union {
        struct cpq_keccak shake_rows[8];
        struct {
            struct frodo_aes cipher;
            uint32_t row_terms[8][4];
        } aes;
    };
};

struct frodo_expander {
    /* The first strip must be the one at row 0. */
    void (*start_strip)(struct frodo_matrix *matrix, size_t first_row);
    /* `width` is a multiple of 8, and tiles follow each other without gaps. */
    void (*next_tile)(struct frodo_tile *tile, struct frodo_matrix *matrix, size_t first_column,
                      size_t width);
};

extern const struct frodo_expander cpq_frodo_expand_aes;
extern const struct frodo_expander cpq_frodo_expand_shake;

struct frodo_level {
    size_t n;
    unsigned modulus_bits; /* D; also the bytes that eight packed entries take */
    size_t secret_bytes;   /* of every seed and hash, and of the message: 8 B */
    void (*hash_init)(struct cpq_keccak *state);
    const uint16_t *noise_thresholds;
    size_t noise_threshold_count;
};

extern const struct frodo_level cpq_frodo_level640;
extern const struct frodo_level cpq_frodo_level976;
extern const struct frodo_level cpq_frodo_level1344;

/* A parameter set, and the scratch whose size depends on it. */
struct frodo {
    const struct frodo_level *level;
    const struct frodo_expander *expander;
    struct frodo_column_pair *wide; /* FRODO_WIDE_PAIRS(n) of them */
};

#define FRODO_WIDE_PAIRS(n) (((n) + 8) / 2)

/* encoding.c: each function handles eight entries. */
void cpq_frodo_pack(uint8_t *out, const uint16_t entries[8], const struct frodo_level *level);
void cpq_frodo_unpack(uint16_t entries[8], const uint8_t *in, const struct frodo_level *level);
void cpq_frodo_sample(uint16_t entries[8], struct cpq_keccak *noise,
                      const struct frodo_level *level);
void cpq_frodo_add_message(uint16_t entries[8], const uint8_t *message,
                           const struct frodo_level *level);
void cpq_frodo_round_message(uint8_t *message, const uint16_t entries[8],
                             const struct frodo_level *level);

/* pke.c. Secrets stay in frodo->wide for the next step; kem.c wipes it. */
void cpq_frodo_sample_secret(const struct frodo *frodo, struct cpq_keccak *noise,
                             const uint8_t *seed);
void cpq_frodo_make_public(uint8_t *public_key, struct cpq_keccak *noise,
                           const struct frodo *frodo);
void cpq_frodo_decrypt(uint8_t *message, const uint8_t *ciphertext, const struct frodo *frodo);
void cpq_frodo_encrypt(const struct frodo *frodo, const uint8_t *public_key, const uint8_t *message,
                       const uint8_t *seed);
void cpq_frodo_write_ciphertext(uint8_t *ciphertext, const struct frodo *frodo);
uint32_t cpq_frodo_matches_ciphertext(const uint8_t *ciphertext, const struct frodo *frodo);

/* kem.c */
void cpq_frodo_keygen(uint8_t *public_key, uint8_t *secret_key, const uint8_t *seed,
                      const struct frodo *frodo);
void cpq_frodo_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                      const uint8_t *message, const struct frodo *frodo);
void cpq_frodo_decaps(uint8_t *shared_secret, const uint8_t *ciphertext, const uint8_t *secret_key,
                      const struct frodo *frodo);
void cpq_frodo_generate_ephemeral(uint8_t *key, const uint8_t *seed, const struct frodo *frodo);
void cpq_frodo_decaps_ephemeral(uint8_t *shared_secret, const uint8_t *ciphertext,
                                const uint8_t *key, const struct frodo *frodo);

#endif
