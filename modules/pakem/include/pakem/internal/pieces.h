/*
 * Commands that come in fragments, and answers that leave through GET RESPONSE. Both wait in the
 * far end of the answer's buffer, which a fragment's or a piece's own answer never reaches.
 */
#ifndef PAKEM_INTERNAL_PIECES_H
#define PAKEM_INTERNAL_PIECES_H

#include <pakem/internal/apdu.h>

struct pakem_pieces {
    uint8_t *buffer; /* PAKEM_PAYLOAD_BYTES */
    uint8_t header[4];
    size_t gathered;
    size_t waiting;
    uint16_t final_status;
};

enum pakem_gathering {
    PAKEM_COMMAND_IS_WHOLE,
    PAKEM_COMMAND_GOES_ON,
    PAKEM_COMMAND_IS_TOO_LONG,
};

/* Whether `command` is the next fragment, or fetches the next piece. */
bool pakem_pieces_expect(const struct pakem_pieces *pieces, const struct pakem_command *command);

/* A whole command that came in fragments is moved to `room`. */
enum pakem_gathering pakem_pieces_gather(struct pakem_pieces *pieces, struct pakem_command *command,
                                         uint8_t *room);

/* Keeps the whole of `response`, which lies at the buffer's start, for pakem_pieces_next(). */
void pakem_pieces_hold(struct pakem_pieces *pieces, struct pakem_response *response,
                       uint16_t status);

/* Gives up to `most` bytes, and 61xx or at last the held status. */
uint16_t pakem_pieces_next(struct pakem_pieces *pieces, struct pakem_response *response,
                           size_t most);

void pakem_pieces_drop(struct pakem_pieces *pieces);

#endif
