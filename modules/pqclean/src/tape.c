#include "tape.h"

#include "fips202.h"

#include <string.h>

static struct pqclean_tape *playing;

void pqclean_tape_insert(struct pqclean_tape *tape, const uint8_t *seed, size_t length)
{
    /* A second thread would take the first one's secrets. */
    if (playing != NULL) {
        __builtin_trap();
    }
    playing = tape;
    tape->unread = seed;
    tape->unread_bytes = length;
    shake256_inc_init(&tape->overflow);
    shake256_inc_absorb(&tape->overflow, seed, length);
    shake256_inc_finalize(&tape->overflow);
}

int pqclean_tape_read(uint8_t *out, size_t length)
{
    if (playing == NULL) {
        __builtin_trap();
    }
    size_t direct = length < playing->unread_bytes ? length : playing->unread_bytes;

    memcpy(out, playing->unread, direct);
    playing->unread += direct;
    playing->unread_bytes -= direct;
    shake256_inc_squeeze(out + direct, length - direct, &playing->overflow);
    return 0;
}

void pqclean_tape_eject(void)
{
    cpq_wipe(playing, sizeof(*playing));
    playing = NULL;
}
