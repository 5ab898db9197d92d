/* GET STATUS: what a terminal should know before it starts. Anyone may ask. */
#include <pakem/internal/commands.h>

#include <pakem/internal/passwords.h>
#include <pakem/internal/tlv.h>

enum object {
    LIFE_CYCLE = 0x80,
    CAPACITY = 0x81,
    LARGEST_DATA = 0x82,
    FEATURES = 0x83,
    PIN_TRIES = 0x84,
    PUK_TRIES = 0x85,
    UNBLOCKS = 0x86,
};

static const uint8_t features = 0
#ifdef CONFIG_PAKEM_EAC
                                | 0x01
#endif
#ifdef CONFIG_PAKEM_MCELIECE
                                | 0x02
#endif
#ifdef CONFIG_PAKEM_METRICS
                                | 0x04
#endif
    ;

static void put_number(struct pakem_response *out, enum object tag, size_t length, uint32_t number)
{
    pakem_save(pakem_tlv_reserve(out, tag, length), length, number);
}

int pakem_get_status(struct pakem_card *card, const struct pakem_command *command,
                     struct pakem_response *response)
{
    struct pakem_counters counters;
    int error = pakem_counters_read(&counters, &card->store);

    if (error != PAKEM_OK || command->length != 0) {
        return error != PAKEM_OK ? error : PAKEM_SW_WRONG_LENGTH;
    }
    put_number(response, LIFE_CYCLE, 1, card->documents.profile.life_cycle);
    put_number(response, CAPACITY, 4, pakem_documents_capacity(&card->documents));
    put_number(response, LARGEST_DATA, 2, PAKEM_MESSAGE_BYTES);
    put_number(response, FEATURES, 1, features);
    put_number(response, PIN_TRIES, 1, pakem_tries_left(&counters, PAKEM_PIN));
    put_number(response, PUK_TRIES, 1, pakem_tries_left(&counters, PAKEM_PUK));
    put_number(response, UNBLOCKS, 1,
               PAKEM_UNBLOCKS - pakem_min(PAKEM_UNBLOCKS, counters.unblocks));
    return PAKEM_SW_OK;
}
