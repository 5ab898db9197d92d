/* Which of EAC's commands may run when, and what a refusal undoes. */
#include "steps.h"

#include <cortexpq/secret.h>

#define OWN PAKEM_CLASS_PROPRIETARY

#define AT(stage)     (1U << (stage))
#define AT_ANY_STAGE  0xFFU
#define WHILE_ISSUING 0U

static const struct step {
    uint8_t cla;
    uint8_t ins;
    uint16_t parameters;
    uint8_t due;
    pakem_handler *handler;
} steps[] = {
    {OWN, 0xCA, 0x0042, AT_ANY_STAGE, pakem_eac_list_anchors},
    {0, 0x22, 0x81B6, AT(PAKEM_EAC_AWAITS_AUTHORITY) | AT(PAKEM_EAC_AWAITS_CHALLENGE_REQUEST),
     pakem_eac_select_authority},
    {0, 0x2A, 0x00BE, AT(PAKEM_EAC_AWAITS_CERTIFICATE), pakem_eac_verify_certificate},
    {0, 0x84, 0x0000, AT(PAKEM_EAC_AWAITS_CHALLENGE_REQUEST), pakem_eac_give_challenge},
    {0, 0x82, 0x0000, AT(PAKEM_EAC_AWAITS_SIGNATURE), pakem_eac_authenticate_terminal},
    {OWN, 0xCA, 0x7F49, AT(PAKEM_EAC_AWAITS_KEY_REQUEST), pakem_eac_show_chip_key},
    {0, 0x88, 0x0000, AT(PAKEM_EAC_AWAITS_CIPHERTEXT), pakem_eac_authenticate_chip},
#ifdef CONFIG_PAKEM_ISSUING
    {OWN, 0xDA, 0x0042, WHILE_ISSUING, pakem_eac_issue_anchor},
    {OWN, 0x46, 0x0000, WHILE_ISSUING, pakem_eac_issue_chip_key},
    {OWN, 0xDA, 0x5F37, WHILE_ISSUING, pakem_eac_issue_signature},
#endif
};

void pakem_eac_forget(struct pakem_card *card)
{
    cpq_wipe(&card->eac, sizeof(card->eac));
}

static int run_in_channel(const struct step *step, struct pakem_card *card,
                          const struct pakem_command *command, struct pakem_response *response)
{
    enum pakem_eac_stage stage = card->eac.stage;

    if (card->session.suite_id == 0) {
        return PAKEM_SW_NOT_NOW;
    }
    /* Issuing writes this record last. */
    if (pakem_store_length(&card->store, PAKEM_RECORD_CHIP_KEY_SIGNATURE) == 0) {
        return PAKEM_SW_NO_EAC;
    }
    int result =
        (step->due & AT(stage)) != 0 ? step->handler(card, command, response) : PAKEM_SW_NOT_NOW;

    if (result != PAKEM_SW_OK) {
        pakem_eac_forget(card);
        /* Step 2 has used up Keac, so there is no way back to the start. */
        if (stage > PAKEM_EAC_AWAITS_SIGNATURE) {
            card->eac.stage = PAKEM_EAC_IS_OVER;
        }
    }
    return result;
}

int pakem_eac_execute(struct pakem_card *card, const struct pakem_command *command,
                      struct pakem_response *response)
{
    for (const struct step *step = steps; step < steps + PAKEM_COUNT(steps); step++) {
        if (step->cla != (command->cla & OWN) || step->ins != command->ins ||
            step->parameters != pakem_parameters(command)) {
            continue;
        }
        if (step->due != WHILE_ISSUING) {
            return run_in_channel(step, card, command, response);
        }
        return card->documents.is_issuing ? step->handler(card, command, response)
                                          : PAKEM_SW_NOT_NOW;
    }
    return PAKEM_SW_UNKNOWN_INSTRUCTION;
}
