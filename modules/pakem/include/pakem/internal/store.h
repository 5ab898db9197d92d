/*
 * Small records that survive power cuts: after one, a record has its old value or its new one.
 * docs/storage.md has the format. Results are enum pakem_error.
 */
#ifndef PAKEM_INTERNAL_STORE_H
#define PAKEM_INTERNAL_STORE_H

#include <pakem/internal/flash.h>

/* These numbers are part of the stored format. */
enum pakem_record {
    PAKEM_RECORD_PROFILE = 1,
    PAKEM_RECORD_COUNTERS = 2,
    PAKEM_RECORD_FIRST_PASSWORD = 3, /* four, in the order of enum pakem_password */
    PAKEM_RECORD_FIRST_EAC = 8,
    PAKEM_RECORD_FIRST_MCELIECE = 16,
    PAKEM_RECORD_LIMIT = 24,
};

struct pakem_store {
    const struct pakem_port *port;
    uint32_t bank_bytes;
    uint32_t bank; /* the offset of the one in use */
    uint32_t generation;
    /* Where the next record goes. The bank's end if a failed write may lie there. */
    uint32_t end;
    uint32_t offsets[PAKEM_RECORD_LIMIT];
    uint16_t lengths[PAKEM_RECORD_LIMIT];
};

/* Formats a flash that has never held a record. It changes nothing in one that it cannot open. */
int pakem_store_open(struct pakem_store *store, const struct pakem_port *port);

/* The flash from here on is not the store's. */
static inline uint32_t pakem_store_bytes(const struct pakem_store *store)
{
    return 2 * store->bank_bytes;
}

/* Zero for a record that is not there. */
static inline size_t pakem_store_length(const struct pakem_store *store, unsigned record)
{
    return store->lengths[record];
}

int pakem_store_read(const struct pakem_store *store, unsigned record, size_t offset, uint8_t *out,
                     size_t length);

/* An empty value removes the record. */
int pakem_store_put(struct pakem_store *store, unsigned record, struct pakem_span value);

/* Also erases the earlier values from the flash, which costs two erases of a bank. */
int pakem_store_replace_secret(struct pakem_store *store, unsigned record, struct pakem_span value);

/* Leaves this record alone in the store, and erases all else. */
int pakem_store_start_over(struct pakem_store *store, unsigned record, struct pakem_span value);

#endif
