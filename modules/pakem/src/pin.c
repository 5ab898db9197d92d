/* RESET RETRY COUNTER: the holder changes the PIN, or unblocks it. */
#include <pakem/internal/commands.h>

#include <pakem/internal/passwords.h>

enum operation {
    CHANGE = 0x02,
    UNBLOCK = 0x03,
};

int pakem_reset_retry_counter(struct pakem_card *card, const struct pakem_command *command,
                              struct pakem_response *response)
{
    (void)response;
    if (command->p1 != CHANGE && command->p1 != UNBLOCK) {
        return PAKEM_SW_WRONG_PARAMETERS;
    }
    if (command->p2 != PAKEM_PIN) {
        return PAKEM_SW_UNKNOWN_REFERENCE;
    }
    if (card->session.password != (command->p1 == CHANGE ? PAKEM_PIN : PAKEM_PUK)) {
        return PAKEM_SW_ACCESS_DENIED;
    }
    if (command->p1 == CHANGE) {
        return pakem_password_set(&card->store, PAKEM_PIN,
                                  PAKEM_SPAN(command->data, command->length));
    }
    return command->length != 0 ? PAKEM_SW_WRONG_LENGTH : pakem_pin_unblock(&card->store);
}
