/* All that the card needs of the world. Callbacks that can fail give zero on success. */
#ifndef PAKEM_PORT_H
#define PAKEM_PORT_H

#include <stddef.h>
#include <stdint.h>

enum pakem_error {
    PAKEM_OK = 0,
    PAKEM_ERROR_RANDOM = -1,
    PAKEM_ERROR_STORAGE = -2,       /* the flash failed, or did not keep what was written */
    PAKEM_ERROR_FULL = -3,          /* a record does not fit the store */
    PAKEM_ERROR_DAMAGED = -4,       /* the flash holds something that no power cut explains */
    PAKEM_ERROR_VERSION = -5,       /* the flash was written by a later release */
    PAKEM_ERROR_GEOMETRY = -6,      /* the flash is unusable, or not the one that was formatted */
    PAKEM_ERROR_CRYPTO = -7,        /* the PSA provider failed */
    PAKEM_ERROR_CONFIGURATION = -8, /* no suite is offered, or one that is not linked */
};

const char *pakem_error_text(int error);

/* At least two blocks. Two banks, each a sixteenth or one block, hold the card's state. */
struct pakem_flash_geometry {
    uint32_t block_bytes; /* the unit of erasing; a multiple of 32 */
    uint32_t block_count;
    uint32_t write_bytes; /* the unit of programming; divides 32 */
    uint8_t erased_value;
};

struct pakem_port {
    void *context;

    /* Writes to the link, and may block until the bytes are out. */
    void (*send)(void *context, const uint8_t *bytes, size_t length);
    /* Cryptographically strong bytes. */
    int (*random)(void *context, uint8_t *out, size_t length);
    /* A clock that never runs backwards. */
    uint64_t (*microseconds)(void *context);
    /* Returns no sooner than asked, whatever arrives on the link. */
    void (*sleep)(void *context, uint32_t milliseconds);
    /* Writes a piece of a line to the console: printable ASCII and newlines only. */
    void (*show)(void *context, const char *text);
    /* The most stack used since the last call. For measuring builds; may be NULL. */
    uint32_t (*take_stack_peak)(void *context);

    /* Raw flash from offset zero. The card programs 32 aligned bytes at a time, once per erase. */
    int (*read)(void *context, uint32_t offset, uint8_t *out, size_t length);
    int (*program)(void *context, uint32_t offset, const uint8_t *bytes, size_t length);
    int (*erase)(void *context, uint32_t block);
    struct pakem_flash_geometry flash;
};

#endif
