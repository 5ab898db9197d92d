/*
 * Feeds a seed to the schemes that have no deterministic entry point and call randombytes().
 * That function takes no context, so there is one tape at a time in the whole program.
 */
#ifndef PQCLEAN_TAPE_H
#define PQCLEAN_TAPE_H

#include "sponge.h"

/* Plays the seed itself and then, for a scheme that rejects it and asks again, its SHAKE-256. */
struct pqclean_tape {
    const uint8_t *unread;
    size_t unread_bytes;
    struct pqclean_sponge overflow;
};

void pqclean_tape_insert(struct pqclean_tape *tape, const uint8_t *seed, size_t length);

/* Traps if there is no tape: the callers would carry on after an error. */
int pqclean_tape_read(uint8_t *out, size_t length);

/* Wipes the tape. */
void pqclean_tape_eject(void);

#endif
