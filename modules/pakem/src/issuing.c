/* The commands that fill a blank card. They travel in clear, so issue in a trusted place. */
#include <pakem/internal/commands.h>

#include <pakem/internal/passwords.h>

#define CREATE_BYTES 6

int pakem_issue_begin(struct pakem_card *card, const struct pakem_command *command,
                      struct pakem_response *response)
{
    (void)response;
    if (card->documents.profile.life_cycle != PAKEM_BLANK) {
        return PAKEM_SW_NOT_NOW;
    }
    return command->length != 0 ? PAKEM_SW_WRONG_LENGTH : pakem_documents_begin(&card->documents);
}

int pakem_issue_create(struct pakem_card *card, const struct pakem_command *command,
                       struct pakem_response *response)
{
    (void)response;
    if (!card->documents.is_issuing) {
        return PAKEM_SW_NOT_NOW;
    }
    if (command->length != CREATE_BYTES) {
        return PAKEM_SW_WRONG_LENGTH;
    }
    return pakem_documents_create(&card->documents, (uint16_t)pakem_load(command->data, 2),
                                  pakem_load(command->data + 2, 4));
}

int pakem_issue_append(struct pakem_card *card, const struct pakem_command *command,
                       struct pakem_response *response)
{
    (void)response;
    if (!card->documents.is_issuing) {
        return PAKEM_SW_NOT_NOW;
    }
    return pakem_documents_append(&card->documents, PAKEM_SPAN(command->data, command->length));
}

int pakem_issue_put(struct pakem_card *card, const struct pakem_command *command,
                    struct pakem_response *response)
{
    uint16_t reference = pakem_parameters(command);

    (void)response;
    if (!card->documents.is_issuing) {
        return PAKEM_SW_NOT_NOW;
    }
    if (reference < PAKEM_MRZ || reference > PAKEM_PUK) {
        return PAKEM_SW_UNKNOWN_REFERENCE;
    }
    return pakem_password_set(&card->store, reference, PAKEM_SPAN(command->data, command->length));
}

int pakem_issue_lock(struct pakem_card *card, const struct pakem_command *command,
                     struct pakem_response *response)
{
    (void)response;
    if (!card->documents.is_issuing || !pakem_passwords_are_set(&card->store)) {
        return PAKEM_SW_NOT_NOW;
    }
    return command->length != 0 ? PAKEM_SW_WRONG_LENGTH : pakem_documents_lock(&card->documents);
}
