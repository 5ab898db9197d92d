/* The command that starts a handshake: it names the password and the suite. */
#include <pakem/internal/commands.h>

#include <pakem/internal/passwords.h>
#include <pakem/internal/tlv.h>

#include <string.h>

enum select_object {
    PROTOCOL = 0x80,
    PASSWORD = 0x83,
    SUITE = 0x84,
    RIGHTS = 0x7F4C,
};

struct selection {
    struct pakem_span protocol;
    struct pakem_span password;
    struct pakem_span suite;
    struct pakem_span rights;
};

/* The objects may come in any order, once each. */
static bool parse_selection(struct selection *selection, struct pakem_span data)
{
    *selection = (struct selection){0};
    while (data.length > 0) {
        if (!((selection->protocol.data == NULL &&
               pakem_tlv_take(&selection->protocol, &data, PROTOCOL)) ||
              (selection->password.data == NULL &&
               pakem_tlv_take(&selection->password, &data, PASSWORD)) ||
              (selection->suite.data == NULL && pakem_tlv_take(&selection->suite, &data, SUITE)) ||
              (selection->rights.data == NULL &&
               pakem_tlv_take(&selection->rights, &data, RIGHTS)))) {
            return false;
        }
    }
    return selection->password.length == 1 && selection->rights.length <= PAKEM_RIGHTS_MAX_BYTES;
}

static bool find_suite(struct pakem_suite *suite, const struct selection *selection)
{
    size_t cursor = 0;

    if (selection->protocol.length != sizeof(pakem_oid) ||
        memcmp(selection->protocol.data, pakem_oid, sizeof(pakem_oid)) != 0) {
        return false;
    }
    if (selection->suite.data == NULL) {
        return pakem_suite_count() == 1 && pakem_suite_next(suite, &cursor);
    }
    return selection->suite.length == 2 &&
           pakem_suite_find(suite, (uint16_t)pakem_load(selection->suite.data, 2));
}

static uint8_t *add_to_context(struct pakem_handshake *handshake, size_t prefix_bytes,
                               size_t length)
{
    uint8_t *at = handshake->context + handshake->context_length;

    pakem_save(at, prefix_bytes, length);
    handshake->context_length += prefix_bytes + length;
    return at + prefix_bytes;
}

/* All of ctx but the nonces. `scratch` has room for EF.CardAccess. */
static int begin_context(struct pakem_handshake *handshake, struct pakem_span selection,
                         struct pakem_response scratch)
{
    add_to_context(handshake, PAKEM_NONCES_OFFSET, 2 * PAKEM_NONCE_BYTES);
    const struct pakem_span names[] = {PAKEM_TEXT("terminal"), PAKEM_TEXT("card")};
    struct pakem_span version = PAKEM_TEXT("pakem-v1");

    for (size_t i = 0; i < PAKEM_COUNT(names); i++) {
        memcpy(add_to_context(handshake, 4, names[i].length), names[i].data, names[i].length);
    }
    memcpy(add_to_context(handshake, 2, version.length), version.data, version.length);
    uint8_t *card_access_hash = add_to_context(handshake, 2, PAKEM_HASH_BYTES);

    memcpy(add_to_context(handshake, 2, selection.length), selection.data, selection.length);
    pakem_card_access(&scratch);
    return pakem_sha256(card_access_hash, &PAKEM_SPAN(scratch.data, scratch.length), 1);
}

int pakem_select_handshake(struct pakem_card *card, const struct pakem_command *command,
                           struct pakem_response *response)
{
    struct pakem_handshake *handshake = &card->handshake;
    struct pakem_span data = {command->data, command->length};
    struct selection selection;
    struct pakem_suite suite;
    bool is_classical = false;

    if (card->documents.profile.life_cycle == PAKEM_BLANK) {
        return PAKEM_SW_NOT_NOW;
    }
    if (data.length > PAKEM_SELECT_MAX_BYTES || !parse_selection(&selection, data)) {
        return PAKEM_SW_BAD_DATA;
    }
#ifdef CONFIG_PAKEM_PACE
    is_classical = pakem_pace_is_selected(selection.protocol, selection.suite);
#endif
    if (!is_classical && !find_suite(&suite, &selection)) {
        return PAKEM_SW_BAD_DATA;
    }
    if (selection.password.data[0] < PAKEM_MRZ || selection.password.data[0] > PAKEM_PUK) {
        return PAKEM_SW_UNKNOWN_REFERENCE;
    }
    handshake->step = 1;
#ifdef CONFIG_PAKEM_PACE
    handshake->is_classical = is_classical;
#endif
    handshake->password = selection.password.data[0];
    int status = pakem_password_warning(&card->store, handshake->password);

    if (!is_classical) {
        if (selection.rights.data != NULL) {
            handshake->asked_rights.length = (uint8_t)selection.rights.length;
            memcpy(handshake->asked_rights.content, selection.rights.data, selection.rights.length);
        }
        card->fresh_key.expected_kem = suite.kem;
        pakem_key_exchange_begin(&handshake->exchange, &suite);
        int error = begin_context(handshake, data, *response);

        status = error != PAKEM_OK ? error : status;
    }
    if (status < 0) {
        pakem_handshake_end(card);
    }
    PAKEM_LAP(card, PAKEM_PART_SETUP);
    return status;
}
