/* The holder's files, in the flash behind the store, and the life cycle that locks them. */
#ifndef PAKEM_INTERNAL_DOCUMENTS_H
#define PAKEM_INTERNAL_DOCUMENTS_H

#include <pakem/internal/store.h>

/* These numbers are stored, and sent to the terminal. */
enum pakem_life_cycle {
    PAKEM_BLANK = 0,
    PAKEM_ISSUED = 1,
    PAKEM_SPECIMEN = 2,
};

#define PAKEM_MAX_FILES 16

#define PAKEM_FILE_DG1         0x0101
#define PAKEM_FILE_DG3         0x0103
#define PAKEM_FILE_DG4         0x0104
#define PAKEM_FILE_CARD_ACCESS 0x011C
#define PAKEM_FILE_SOD         0x011D
#define PAKEM_FILE_COM         0x011E

/* The stored record, cut after the last file. Files lie in this order, in whole slots. */
struct pakem_profile {
    uint8_t life_cycle;
    struct {
        uint8_t id[2];
        uint8_t size[4];
    } files[PAKEM_MAX_FILES];
};

struct pakem_documents {
    struct pakem_store *store;
    struct pakem_profile profile;
    uint8_t file_count;

    bool is_issuing;
    uint32_t bytes_missing;
    struct pakem_flash_writer writer;
};

struct pakem_file {
    const uint8_t *in_program; /* the specimen's; NULL for a file in flash */
    uint32_t offset;
    uint32_t size;
};

/* These two give an enum pakem_error. */
int pakem_documents_open(struct pakem_documents *documents, struct pakem_store *store,
                         enum pakem_life_cycle if_empty);
int pakem_documents_read(const struct pakem_documents *documents, const struct pakem_file *file,
                         uint32_t offset, uint8_t *out, size_t length);

bool pakem_documents_find(struct pakem_file *file, const struct pakem_documents *documents,
                          uint16_t id);
uint32_t pakem_documents_capacity(const struct pakem_documents *documents);

/* Issuing, in this order. A result is a status word or an enum pakem_error. */
int pakem_documents_begin(struct pakem_documents *documents);
int pakem_documents_create(struct pakem_documents *documents, uint16_t id, uint32_t size);
int pakem_documents_append(struct pakem_documents *documents, struct pakem_span bytes);
int pakem_documents_lock(struct pakem_documents *documents);

#endif
