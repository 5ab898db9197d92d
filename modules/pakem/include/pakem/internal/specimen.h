/* ICAO's specimen passport of Utopia. Its files are part of the program. */
#ifndef PAKEM_INTERNAL_SPECIMEN_H
#define PAKEM_INTERNAL_SPECIMEN_H

#include <pakem/internal/documents.h>

bool pakem_specimen_find(struct pakem_file *file, uint16_t id);

/* Gives an enum pakem_error. */
int pakem_specimen_store_passwords(struct pakem_store *store);

#endif
