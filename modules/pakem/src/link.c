#include <pakem/internal/link.h>

#include <cortexpq/secret.h>
#include <pakem/internal/bytes.h>
#include <pakem/internal/crc.h>

#define FULL_BLOCK_CODE 0xFF
/* The CRC of any bytes followed by their own CRC. */
#define CRC_RESIDUE 0x2144DF1CU

#define FRAMING_BYTES (PAKEM_FRAME_HEADER_BYTES + PAKEM_FRAME_CRC_BYTES)

static void send_encoded(const struct pakem_port *port, const uint8_t *frame, size_t length)
{
    static const uint8_t delimiter = 0;
    size_t at = 0;

    port->send(port->context, &delimiter, 1);
    for (;;) {
        uint8_t run = 0;

        while (run < FULL_BLOCK_CODE - 1 && at + run < length && frame[at + run] != 0) {
            run++;
        }
        uint8_t code = run + 1;

        port->send(port->context, &code, 1);
        port->send(port->context, frame + at, run);
        at += run;
        if (at == length) {
            break;
        }
        /* Any shorter block stands for the zero behind it too. */
        at += code != FULL_BLOCK_CODE;
    }
    port->send(port->context, &delimiter, 1);
}

static void send_frame(const struct pakem_port *port, uint8_t *frame, size_t payload_length)
{
    size_t length = PAKEM_FRAME_HEADER_BYTES + payload_length;
    uint32_t crc = pakem_crc_public(0, frame, length);

    for (size_t i = 0; i < PAKEM_FRAME_CRC_BYTES; i++) {
        frame[length++] = (uint8_t)(crc >> 8 * i);
    }
    send_encoded(port, frame, length);
}

static void keep(struct pakem_link *link, uint8_t byte)
{
    if (link->received < sizeof(link->request)) {
        ((uint8_t *)&link->request)[link->received] = byte;
    }
    link->received += link->received <= sizeof(link->request);
    link->crc = pakem_crc_public(link->crc, &byte, 1);
    link->last_four_bytes = link->last_four_bytes << 8 | byte;
}

static bool repeats_last_request(const struct pakem_link *link)
{
    return link->request.type == link->answer.type && link->answer.type != 0 &&
           link->request.type != PAKEM_FRAME_RESET &&
           link->request.sequence == link->answer.sequence &&
           link->last_four_bytes == link->answered_crc;
}

static bool end_frame(struct pakem_link *link)
{
    if (link->block_left != 0 || link->received < FRAMING_BYTES || link->crc != CRC_RESIDUE) {
        /* Two delimiters in a row are no frame at all. */
        link->damaged_frames += link->block_code != 0;
    } else if (repeats_last_request(link)) {
        send_frame(link->port, (uint8_t *)&link->answer, link->answer_length);
    } else {
        bool fits = link->received <= sizeof(link->request);

        link->request_length = fits ? link->received - FRAMING_BYTES : 0;
        return true;
    }
    pakem_link_discard(link);
    return false;
}

bool pakem_link_take(struct pakem_link *link, uint8_t byte)
{
    if (byte == 0) {
        return end_frame(link);
    }
    if (link->block_left > 0) {
        keep(link, byte);
        link->block_left--;
        return false;
    }
    if (link->block_code != 0 && link->block_code != FULL_BLOCK_CODE) {
        keep(link, 0);
    }
    link->block_code = byte;
    link->block_left = byte - 1;
    return false;
}

void pakem_link_discard(struct pakem_link *link)
{
    /* The request was decrypted in place, and may have held a password. */
    cpq_wipe(&link->request, pakem_min(link->received, sizeof(link->request)));
    link->received = 0;
    link->crc = 0;
    link->block_code = 0;
    link->block_left = 0;
}

void pakem_link_answer(struct pakem_link *link, size_t length)
{
    link->answer.type = link->request.type;
    link->answer.sequence = link->request.sequence;
    link->answer_length = length;
    link->answered_crc = link->last_four_bytes;
    /* It goes on the wire now. */
    cpq_declassify(link->answer.payload, length);
    send_frame(link->port, (uint8_t *)&link->answer, length);
    pakem_link_discard(link);
}

void pakem_link_still_working(struct pakem_link *link)
{
    uint8_t frame[FRAMING_BYTES] = {PAKEM_FRAME_WORKING, link->request.sequence};

    send_frame(link->port, frame, 0);
}
