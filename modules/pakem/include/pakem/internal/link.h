/* Frames on the UART: 00 COBS(type, sequence, payload, CRC) 00. */
#ifndef PAKEM_INTERNAL_LINK_H
#define PAKEM_INTERNAL_LINK_H

#include <pakem/internal/sizes.h>
#include <pakem/port.h>

#include <stdbool.h>

enum pakem_frame_type {
    PAKEM_FRAME_APDU = 1,
    PAKEM_FRAME_RESET = 2,
    PAKEM_FRAME_WORKING = 3,
    PAKEM_FRAME_METRICS = 4,
};

#define PAKEM_FRAME_HEADER_BYTES 2
#define PAKEM_FRAME_CRC_BYTES    4

struct pakem_frame {
    uint8_t type;
    uint8_t sequence;
    uint8_t payload[PAKEM_PAYLOAD_BYTES];
};

struct pakem_link {
    const struct pakem_port *port;
    uint32_t damaged_frames;

    /* The frame that is arriving. `received` goes on counting past the buffer's end. */
    size_t received;
    uint32_t crc;
    uint32_t last_four_bytes;
    uint8_t block_code;
    uint8_t block_left;

    /* What it takes to repeat the last answer. */
    uint32_t answered_crc;
    size_t answer_length;

    /* A request that was too long has an empty payload. */
    size_t request_length;
    struct pakem_frame request;
    struct pakem_frame answer;
};

/*
 * Takes one byte. True means that `request` holds a new request, which pakem_link_answer() or
 * pakem_link_discard() must end. Damaged frames are counted and repeated ones are answered here.
 */
bool pakem_link_take(struct pakem_link *link, uint8_t byte);

/* Sends the first `length` bytes of the answer's payload, and puts the CRC behind them. */
void pakem_link_answer(struct pakem_link *link, size_t length);
void pakem_link_discard(struct pakem_link *link);
void pakem_link_still_working(struct pakem_link *link);

#endif
