#include "secret_key.h"

/* A random mask with this many more rows than columns loses rank once in 2^32. */
#define SPARE_ROWS 32

#define CHUNKS(columns) (((columns) + 31) / 32)

#define MASKED_CHUNK_BYTES(m, t) (4 * ((m) * (t) + SPARE_ROWS))
#define KEY_CHUNKS(m, n, t)      CHUNKS((n) - (m) * (t))
#define SECRET_KEY_BYTES(m, n, t)                                                                  \
    (SECRET_KEY_GOPPA_OFFSET + 2 * (t) + (n) / 8 + BENES_CONTROL_BYTES(m))
#define KEYGEN_SCRATCH_BYTES(m) (10 << (m))
#define DECAPS_SCRATCH_BYTES(m) ((2 * sizeof(struct gf_slice) + 4) << ((m)-5))

#define SIZES(m, n, t)                                                                             \
    .length = (n), .errors = (t), .rows = (m) * (t), .head_chunks = CHUNKS((m) * (t)),             \
    .masked_chunks = CHUNKS(n), .masked_chunk_bytes = MASKED_CHUNK_BYTES(m, t),                    \
    .key_chunks = KEY_CHUNKS(m, n, t), .key_chunk_bytes = 4 * (m) * (t),                           \
    .public_key_bytes = (m) * (t) * (((n) - (m) * (t) + 7) / 8),                                   \
    .secret_key_bytes = SECRET_KEY_BYTES(m, n, t), .ciphertext_bytes = ((m) * (t) + 7) / 8,        \
    .keygen_scratch_bytes = KEYGEN_SCRATCH_BYTES(m),                                               \
    .decaps_scratch_bytes = DECAPS_SCRATCH_BYTES(m),                                               \
    .solve_scratch_bytes = MASKED_CHUNK_BYTES(m, t) * CHUNKS(n),                                   \
    .keygen_state_bytes = sizeof(struct cpq_mceliece_keygen),                                      \
    .encaps_state_bytes = sizeof(struct cpq_mceliece_encaps)

#define ASSERT_FITS(m, n, t)                                                                       \
    _Static_assert((t) <= CPQ_MCELIECE_MAX_ERRORS &&                                               \
                       4 * CHUNKS((m) * (t)) <= CPQ_MCELIECE_MAX_CIPHERTEXT_BYTES &&               \
                       MASKED_CHUNK_BYTES(m, t) <= CPQ_MCELIECE_MAX_CHUNK_BYTES &&                 \
                       KEY_CHUNKS(m, n, t) * CPQ_MCELIECE_HASH_BYTES <=                            \
                           CPQ_MCELIECE_MAX_CHUNK_HASHES_BYTES &&                                  \
                       SECRET_KEY_BYTES(m, n, t) <= CPQ_MCELIECE_MAX_SECRET_KEY_BYTES &&           \
                       KEYGEN_SCRATCH_BYTES(m) <= CPQ_MCELIECE_MAX_KEYGEN_SCRATCH_BYTES &&         \
                       DECAPS_SCRATCH_BYTES(m) <= CPQ_MCELIECE_MAX_DECAPS_SCRATCH_BYTES,           \
                   "a MAX_ size in mceliece.h is too small")

/* The header's MAX_ sizes cover the larger field only if it is configured, or nothing is. */
#if defined(CONFIG_CORTEXPQ_MCELIECE348864) || !defined(CONFIG_CORTEXPQ_MCELIECE)
ASSERT_FITS(12, 3488, 64);
const struct cpq_mceliece cpq_mceliece348864 = {
    SIZES(12, 3488, 64),
    .name = "mceliece348864",
    .field = &cpq_gf12,
    .modulus = {{3, 1}, {1, 1}, {0, 2}},
};
#endif

#if defined(CONFIG_CORTEXPQ_MCELIECE460896) || !defined(CONFIG_CORTEXPQ_MCELIECE)
ASSERT_FITS(13, 4608, 96);
const struct cpq_mceliece cpq_mceliece460896 = {
    SIZES(13, 4608, 96),
    .name = "mceliece460896",
    .field = &cpq_gf13,
    .modulus = {{10, 1}, {9, 1}, {6, 1}, {0, 1}},
};
#endif

#if defined(CONFIG_CORTEXPQ_MCELIECE6688128) || !defined(CONFIG_CORTEXPQ_MCELIECE)
ASSERT_FITS(13, 6688, 128);
const struct cpq_mceliece cpq_mceliece6688128 = {
    SIZES(13, 6688, 128),
    .name = "mceliece6688128",
    .field = &cpq_gf13,
    .modulus = {{7, 1}, {2, 1}, {1, 1}, {0, 1}},
};
#endif

#if defined(CONFIG_CORTEXPQ_MCELIECE6960119) || !defined(CONFIG_CORTEXPQ_MCELIECE)
ASSERT_FITS(13, 6960, 119);
const struct cpq_mceliece cpq_mceliece6960119 = {
    SIZES(13, 6960, 119),
    .name = "mceliece6960119",
    .field = &cpq_gf13,
    .modulus = {{8, 1}, {0, 1}},
};
#endif

#if defined(CONFIG_CORTEXPQ_MCELIECE8192128) || !defined(CONFIG_CORTEXPQ_MCELIECE)
ASSERT_FITS(13, 8192, 128);
const struct cpq_mceliece cpq_mceliece8192128 = {
    SIZES(13, 8192, 128),
    .name = "mceliece8192128",
    .field = &cpq_gf13,
    .modulus = {{7, 1}, {2, 1}, {1, 1}, {0, 1}},
};
#endif
