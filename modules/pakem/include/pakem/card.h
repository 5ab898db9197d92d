/*
 * The card: bytes in, bytes out. Call everything from one thread. The headers in internal/ only
 * give the card its size, which depends on Kconfig; they are no part of the API.
 */
#ifndef PAKEM_CARD_H
#define PAKEM_CARD_H

#include <pakem/internal/state.h>
#include <pakem/port.h>

#include <stdbool.h>

/* What a card becomes if its flash is empty. After that, the flash decides. */
enum pakem_first_boot {
    PAKEM_FIRST_BOOT_BLANK,
    PAKEM_FIRST_BOOT_SPECIMEN,
};

/* Gives an enum pakem_error. `port` must outlive the card. */
int pakem_card_start(struct pakem_card *card, const struct pakem_port *port,
                     enum pakem_first_boot first_boot);

/* Takes bytes from the link in any pieces, and answers each request that they complete. */
void pakem_card_receive(struct pakem_card *card, const uint8_t *bytes, size_t length);

/* Does one piece of work ahead of need. Call it when no byte waits, until it gives false. */
bool pakem_card_idle(struct pakem_card *card);

/* True for the specimen, whose passwords are public. */
bool pakem_card_is_specimen(const struct pakem_card *card);

#endif
