/* The commands, which see plain and whole APDUs, and what the layers above ask of them. */
#ifndef PAKEM_INTERNAL_COMMANDS_H
#define PAKEM_INTERNAL_COMMANDS_H

#include <pakem/internal/state.h>

/* Gives a status word or an enum pakem_error. Data goes out only with 9000 and 6282. */
typedef int pakem_handler(struct pakem_card *card, const struct pakem_command *command,
                          struct pakem_response *response);

pakem_handler pakem_execute;
/* Whether its data can be long enough to need fragments. */
bool pakem_may_be_chained(const struct pakem_command *command);

pakem_handler pakem_select_handshake, pakem_handshake_step;
pakem_handler pakem_select_file, pakem_read_binary, pakem_read_binary_far;
pakem_handler pakem_reset_retry_counter, pakem_get_status, pakem_show_message;
pakem_handler pakem_issue_begin, pakem_issue_create, pakem_issue_append, pakem_issue_put;
pakem_handler pakem_issue_lock;

/* An optional feature answers PAKEM_SW_UNKNOWN_INSTRUCTION to what is not its own. */
pakem_handler pakem_eac_execute, pakem_mceliece_execute;
/* Called when the channel ends, or a handshake replaces it. */
void pakem_eac_forget(struct pakem_card *card);
void pakem_mceliece_forget(struct pakem_card *card);

/* Classical PACE's step `card->handshake.step`, given the content of 7C. */
int pakem_pace_step(struct pakem_card *card, struct pakem_span objects,
                    struct pakem_response *response);

/* Makes a key of the expected KEM unless one is ready. Gives an enum pakem_error. */
int pakem_fresh_key_make(struct pakem_card *card);
void pakem_fresh_key_wipe(struct pakem_fresh_key *key);

void pakem_handshake_end(struct pakem_card *card);
bool pakem_handshake_work_ahead(struct pakem_card *card);

/* Answers the APDU in the link's request in the link's answer, and gives the length. */
size_t pakem_exchange_apdu(struct pakem_card *card);
/* Forgets any handshake, and any command or answer in pieces. */
void pakem_exchange_drop_unfinished(struct pakem_card *card);
/* Forgets the channel too. */
void pakem_exchange_reset(struct pakem_card *card);

/* Gives an enum pakem_error. */
static inline int pakem_random(struct pakem_card *card, void *out, size_t length)
{
    return card->port->random(card->port->context, out, length) == 0 ? PAKEM_OK
                                                                     : PAKEM_ERROR_RANDOM;
}

static inline uint16_t pakem_parameters(const struct pakem_command *command)
{
    return (uint16_t)(command->p1 << 8 | command->p2);
}

#endif
