/* Every whole frame is delivered once, a repeat gets the stored answer, and the rest is counted. */
#include "fuzz/support/input.h"
#include "fuzz/support/terminal.h"
#include "rig.h"

#include <pakem/internal/link.h>

#define MAX_STEPS 32

enum step {
    FRAME,
    NOISE,
    AGAIN,
    AGAIN_WITH_A_BYTE_CHANGED,
    AGAIN_WITH_A_BYTE_LOST,
    STEP_COUNT,
};

static struct rig rig;
static struct pakem_link link;
static uint8_t sent[MESSAGE_ROOM];

static struct {
    struct message arriving;
    struct message last_request;
    struct message last_answer;
    uint32_t damaged_frames;
} model;

static void check_answer_was_sent(void)
{
    static struct message content;
    size_t length = rig.controls.sent_bytes;

    assert(length > 2 && sent[0] == 0 && memchr(sent + 1, 0, length - 1) == sent + length - 1);
    assert(decode_frame(&content, PAKEM_SPAN(sent + 1, length - 2)));
    assert(are_equal(SPAN_OF(&content), SPAN_OF(&model.last_answer)));
}

/* Echoes as much as an answer can hold. Like the card, it leaves unknown types unanswered. */
static void serve(const struct message *request)
{
    size_t length = request->length - 2;

    length = length + PAKEM_FRAME_CRC_BYTES <= PAKEM_PAYLOAD_BYTES ? length : 0;
    assert(are_equal(PAKEM_SPAN(&link.request.type, 2 + link.request_length),
                     PAKEM_SPAN(request->bytes, 2 + length)));
    if (link.request.type != PAKEM_FRAME_APDU && link.request.type != PAKEM_FRAME_RESET) {
        pakem_link_discard(&link);
        return;
    }
    model.last_request = model.last_answer = *request;
    model.last_answer.length = 2 + length;
    memcpy(link.answer.payload, link.request.payload, length);
    pakem_link_answer(&link, length);
    check_answer_was_sent();
}

/* By type, sequence byte and CRC, as the protocol says. */
static bool is_repeat(const struct message *request)
{
    const struct message *last = &model.last_request;

    return last->length > 0 && request->bytes[0] != PAKEM_FRAME_RESET &&
           memcmp(request->bytes, last->bytes, 2) == 0 &&
           memcmp(request->bytes + request->length, last->bytes + last->length, 4) == 0;
}

static void end_frame(void)
{
    static struct message request;
    bool is_whole = decode_frame(&request, SPAN_OF(&model.arriving));

    rig.controls.sent_bytes = 0;
    bool is_delivered = pakem_link_take(&link, 0);

    assert(is_delivered == (is_whole && !is_repeat(&request)));
    if (is_whole && !is_delivered) {
        check_answer_was_sent();
    } else {
        assert(rig.controls.sent_bytes == 0);
    }
    if (is_delivered) {
        serve(&request);
    }
    model.damaged_frames += !is_whole && model.arriving.length > 0;
    model.arriving.length = 0;
    assert(link.damaged_frames == model.damaged_frames);
    assert(is_all_zero(&link.request, sizeof(link.request)));
}

static void feed(struct pakem_span bytes)
{
    for (size_t i = 0; i < bytes.length; i++) {
        if (bytes.data[i] == 0 || model.arriving.length == MESSAGE_ROOM) {
            end_frame();
        } else {
            model.arriving.bytes[model.arriving.length++] = bytes.data[i];
            assert(!pakem_link_take(&link, bytes.data[i]));
        }
    }
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct message field;
    static struct message wire;
    static uint8_t no_flash[1];
    struct pakem_span input = {data, size};

    rig_build(&rig, no_flash, (struct pakem_flash_geometry){0}, sent, sizeof(sent));
    link = (struct pakem_link){.port = &rig.port};
    memset(&model, 0, sizeof(model));
    encode_frame(&wire, PAKEM_TEXT("\x01\x01"));
    for (int steps = 0; steps < MAX_STEPS && input.length > 0; steps++) {
        enum step step = take_number(&input, 1) % STEP_COUNT;

        if (step == FRAME || step == NOISE) {
            field.length = take_field(field.bytes, DATA_ROOM, &input);
            if (step == FRAME) {
                encode_frame(&wire, SPAN_OF(&field));
            }
            feed(SPAN_OF(step == FRAME ? &wire : &field));
        } else if (step == AGAIN) {
            feed(SPAN_OF(&wire));
        } else {
            struct pakem_span rest = SPAN_OF(&wire);

            feed(take_bytes(&rest, take_number(&input, 2) % wire.length));
            feed(take_bytes(&input, step == AGAIN_WITH_A_BYTE_CHANGED));
            feed(PAKEM_SPAN(rest.data + 1, rest.length - 1));
        }
    }
    return 0;
}
