/* The parser takes exactly the standard's seven cases, and what it took encodes to the input. */
#include "fuzz/support/input.h"
#include "fuzz/support/terminal.h"

static bool fits_a_case(const uint8_t *apdu, size_t length)
{
    if (length <= 5) {
        return length >= 4;
    }
    if (apdu[4] != 0) {
        return length == 5U + apdu[4] || length == 6U + apdu[4];
    }
    if (length <= 7) {
        return length == 7;
    }
    size_t data_bytes = apdu[5] * 256 + apdu[6];

    return data_bytes > 0 && (length == 7 + data_bytes || length == 9 + data_bytes);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static struct message given;
    static struct message again;
    struct pakem_command command;

    given.length = take_field(given.bytes, DATA_ROOM, &PAKEM_SPAN(data, size));
    uint8_t *apdu = exact_copy(SPAN_OF(&given));
    bool is_taken = pakem_apdu_parse(&command, apdu, given.length);

    assert(is_taken == fits_a_case(given.bytes, given.length));
    if (is_taken) {
        again.length = 0;
        encode_command(&again, &command);
        assert(are_equal(SPAN_OF(&again), SPAN_OF(&given)));
        assert(command.le_is_open == (command.le == (command.extended ? 65536 : 256)));
    }
    free(apdu);
    return 0;
}
