/* One APDU's way through the card: protection off, pieces together, the command, and back. */
#include <pakem/internal/commands.h>

#include <cortexpq/secret.h>
#include <pakem/internal/secure_messaging.h>

#include <string.h>

static uint16_t status_word(int result)
{
    if (result >= 0) {
        return (uint16_t)result;
    }
    return result == PAKEM_ERROR_RANDOM || result == PAKEM_ERROR_CRYPTO ? PAKEM_SW_CARD_FAILED
                                                                        : PAKEM_SW_STORAGE_FAILED;
}

void pakem_exchange_drop_unfinished(struct pakem_card *card)
{
    pakem_pieces_drop(&card->pieces);
    pakem_handshake_end(card);
    cpq_wipe(&card->next_session, sizeof(card->next_session));
}

static void forget_channel(struct pakem_card *card)
{
    cpq_wipe(&card->session, sizeof(card->session));
#ifdef CONFIG_PAKEM_EAC
    pakem_eac_forget(card);
#endif
#ifdef CONFIG_PAKEM_MCELIECE
    pakem_mceliece_forget(card);
#endif
}

void pakem_exchange_reset(struct pakem_card *card)
{
    pakem_exchange_drop_unfinished(card);
    forget_channel(card);
}

static void switch_session(struct pakem_card *card)
{
    /* Rekeying keeps the transcript; a new handshake has its own. */
    uint32_t is_same = cpq_equal_mask(card->session.transcript, card->next_session.transcript,
                                      sizeof(card->session.transcript));

    /* The commands on the wire tell which it was. */
    cpq_declassify(&is_same, sizeof(is_same));
    if (is_same == 0) {
        forget_channel(card);
    }
    card->session = card->next_session;
    cpq_wipe(&card->next_session, sizeof(card->next_session));
}

static bool has_known_class(uint8_t cla)
{
    return (cla & ~(PAKEM_CLASS_PROPRIETARY | PAKEM_CLASS_CHAINED)) == 0;
}

static int open_command(struct pakem_card *card, struct pakem_command *command)
{
    if (!pakem_apdu_parse(command, card->link.request.payload, card->link.request_length)) {
        return PAKEM_SW_WRONG_LENGTH;
    }
    uint8_t protection = command->cla & PAKEM_CLASS_PROTECTED;

    if (pakem_session_is_open(&card->session)) {
        return protection == PAKEM_CLASS_PROTECTED ? pakem_unprotect(command, &card->session)
                                                   : PAKEM_SW_PROTECTION_MISSING;
    }
    return protection == PAKEM_CLASS_PROTECTED && has_known_class(command->cla & ~protection)
               ? PAKEM_SW_PROTECTION_WRONG
               : PAKEM_SW_OK;
}

static uint16_t run(struct pakem_card *card, struct pakem_command *command,
                    struct pakem_response *response)
{
    uint16_t status = status_word(pakem_execute(card, command, response));

    /* A command that was gathered reaches beyond the frame, which is all that the link wipes. */
    cpq_wipe(command->data, command->length);
    if (status != PAKEM_SW_OK && status != PAKEM_SW_END_OF_FILE) {
        cpq_wipe(response->data, response->length);
        cpq_wipe(&card->next_session, sizeof(card->next_session));
        response->length = 0;
    }
    return status;
}

static uint16_t answer(struct pakem_card *card, struct pakem_command *command,
                       struct pakem_response *response)
{
    bool is_short_and_protected = pakem_session_is_open(&card->session) && !command->extended;
    size_t most = pakem_min(command->le, is_short_and_protected ? PAKEM_SHORT_PROTECTED_BYTES
                                                                : PAKEM_MESSAGE_BYTES);
    bool is_expected = pakem_pieces_expect(&card->pieces, command);

    if (is_expected && card->pieces.waiting > 0) {
        /* Without Le, 61xx again would keep a terminal fetching for ever. */
        return pakem_pieces_next(&card->pieces, response,
                                 most > 0 ? most : PAKEM_SHORT_PROTECTED_BYTES);
    }
    if (!is_expected && (card->pieces.waiting > 0 || card->pieces.gathered > 0)) {
        pakem_exchange_drop_unfinished(card);
    }
    if ((command->cla & ~PAKEM_CLASS_CHAINED) != 0 ||
        command->ins != PAKEM_INS_GENERAL_AUTHENTICATE) {
        pakem_handshake_end(card);
    }
    if (!has_known_class(command->cla)) {
        return PAKEM_SW_UNKNOWN_CLASS;
    }
    if ((command->cla & PAKEM_CLASS_CHAINED) != 0 && !pakem_may_be_chained(command)) {
        return PAKEM_SW_CHAINING_REFUSED;
    }
    switch (pakem_pieces_gather(&card->pieces, command, card->link.request.payload)) {
    case PAKEM_COMMAND_GOES_ON:
        return PAKEM_SW_OK;
    case PAKEM_COMMAND_IS_TOO_LONG:
        pakem_exchange_drop_unfinished(card);
        return PAKEM_SW_WRONG_LENGTH;
    case PAKEM_COMMAND_IS_WHOLE:
        break;
    }
    /* An odd instruction's answer states its own length, and JMRTD takes it only in one piece. */
    if (command->le_is_open || command->ins % 2 == 1) {
        command->le = most;
    }
    uint16_t status = run(card, command, response);

    if (response->length <= most) {
        return status;
    }
    pakem_pieces_hold(&card->pieces, response, status);
    return pakem_pieces_next(&card->pieces, response, most);
}

size_t pakem_exchange_apdu(struct pakem_card *card)
{
    struct pakem_command command;
    struct pakem_response response = {card->link.answer.payload, 0};
    int failure = open_command(card, &command);
    uint16_t status = 0;

    if (failure == PAKEM_SW_OK) {
        status = answer(card, &command, &response);
        failure = pakem_session_is_open(&card->session)
                      ? pakem_protect(&response, status, command.ins, &card->session)
                      : PAKEM_OK;
    }
    if (failure != PAKEM_OK) {
        /* An answer without protection always ends the channel, so no counter can drift. */
        pakem_exchange_reset(card);
        cpq_wipe(response.data, response.length);
        response.length = 0;
        status = status_word(failure);
    } else if (pakem_session_is_open(&card->next_session) && card->pieces.waiting == 0) {
        switch_session(card);
    }
    pakem_save(response.data + response.length, 2, status);
    return response.length + 2;
}
