#include "benes.h"
#include "gf.h"

#include <cortexpq/mceliece.h>

/* A random mask with this many more rows than columns loses rank once in 2^32. */
#define SPARE_ROWS 32

#define CHUNKS(columns) (((columns) + 31) / 32)

#define SIZES(m, n, t)                                                                             \
    .length = (n), .errors = (t), .rows = (m) * (t), .head_chunks = CHUNKS((m) * (t)),             \
    .masked_chunks = CHUNKS(n), .masked_chunk_bytes = 4 * ((m) * (t) + SPARE_ROWS),                \
    .key_chunks = CHUNKS((n) - (m) * (t)), .key_chunk_bytes = 4 * (m) * (t),                       \
    .public_key_bytes = (m) * (t) * (((n) - (m) * (t) + 7) / 8),                                   \
    .secret_key_bytes = CPQ_MCELIECE_SEED_BYTES + 8 + 2 * (t) + (n) / 8 + BENES_CONTROL_BYTES(m),  \
    .ciphertext_bytes = ((m) * (t) + 7) / 8, .keygen_scratch_bytes = 10 << (m),                    \
    .decaps_scratch_bytes = (2 * sizeof(struct gf_slice) + 4) << ((m)-5),                          \
    .solve_scratch_bytes = 4 * ((m) * (t) + SPARE_ROWS) * CHUNKS(n),                               \
    .keygen_state_bytes = sizeof(struct cpq_mceliece_keygen),                                      \
    .encaps_state_bytes = sizeof(struct cpq_mceliece_encaps)

/* The header's MAX_ sizes cover the larger field only if it is configured, or nothing is. */
#if defined(CONFIG_CORTEXPQ_MCELIECE348864) || !defined(CONFIG_CORTEXPQ_MCELIECE)
const struct cpq_mceliece cpq_mceliece348864 = {
    SIZES(12, 3488, 64),
    .name = "mceliece348864",
    .field = &cpq_gf12,
    .modulus = {{3, 1}, {1, 1}, {0, 2}},
};
#endif

#if defined(CONFIG_CORTEXPQ_MCELIECE460896) || !defined(CONFIG_CORTEXPQ_MCELIECE)
const struct cpq_mceliece cpq_mceliece460896 = {
    SIZES(13, 4608, 96),
    .name = "mceliece460896",
    .field = &cpq_gf13,
    .modulus = {{10, 1}, {9, 1}, {6, 1}, {0, 1}},
};
#endif

#if defined(CONFIG_CORTEXPQ_MCELIECE6688128) || !defined(CONFIG_CORTEXPQ_MCELIECE)
const struct cpq_mceliece cpq_mceliece6688128 = {
    SIZES(13, 6688, 128),
    .name = "mceliece6688128",
    .field = &cpq_gf13,
    .modulus = {{7, 1}, {2, 1}, {1, 1}, {0, 1}},
};
#endif

#if defined(CONFIG_CORTEXPQ_MCELIECE6960119) || !defined(CONFIG_CORTEXPQ_MCELIECE)
const struct cpq_mceliece cpq_mceliece6960119 = {
    SIZES(13, 6960, 119),
    .name = "mceliece6960119",
    .field = &cpq_gf13,
    .modulus = {{8, 1}, {0, 1}},
};
#endif

#if defined(CONFIG_CORTEXPQ_MCELIECE8192128) || !defined(CONFIG_CORTEXPQ_MCELIECE)
const struct cpq_mceliece cpq_mceliece8192128 = {
    SIZES(13, 8192, 128),
    .name = "mceliece8192128",
    .field = &cpq_gf13,
    .modulus = {{7, 1}, {2, 1}, {1, 1}, {0, 1}},
};
#endif
