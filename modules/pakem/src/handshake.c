/* The handshake's three steps, in order and with exact lengths. */
#include <pakem/internal/commands.h>

#include <cortexpq/secret.h>
#include <pakem/internal/passwords.h>
#include <pakem/internal/tlv.h>

#include <string.h>

enum step_object {
    AUTHENTICATION_DATA = 0x7C,
    TERMINAL_NONCE = 0x80,
    CARD_NONCE = 0x81,
    TERMINAL_SHARE = 0x82,
    CARD_SHARE = 0x83,
    MASKED_KEY = 0x84,
    CIPHERTEXT = 0x85,
    TERMINAL_TAG = 0x86,
    CARD_TAG = 0x87,
};

void pakem_handshake_end(struct pakem_card *card)
{
    if (card->fresh_key.was_shown) {
        pakem_fresh_key_wipe(&card->fresh_key);
    }
    if (card->handshake.step != 0) {
        pakem_key_exchange_end(&card->handshake.exchange);
        cpq_wipe(&card->handshake, sizeof(card->handshake));
    }
}

bool pakem_handshake_work_ahead(struct pakem_card *card)
{
    struct pakem_fresh_key *key = &card->fresh_key;

    if (key->was_shown) {
        if (card->handshake.exchange.hidden_key_is_hashed) {
            return false;
        }
        PAKEM_LAP_START(card);
        pakem_key_exchange_work_ahead(&card->handshake.exchange, &key->block);
        PAKEM_LAP(card, PAKEM_PART_HASH_AHEAD);
        return true;
    }
    /* In a channel the next command is on its way, and should not wait for a key. */
    bool is_likely_needed = card->handshake.step != 0 || !pakem_session_is_open(&card->session);

    return is_likely_needed && key->ready_kem != key->expected_kem &&
           pakem_fresh_key_make(card) == PAKEM_OK;
}

static int exchange_nonces(struct pakem_card *card, struct pakem_span objects,
                           struct pakem_response *response)
{
    uint8_t *nonces = card->handshake.context + PAKEM_NONCES_OFFSET;
    const uint8_t *theirs = pakem_tlv_take_exactly(&objects, TERMINAL_NONCE, PAKEM_NONCE_BYTES);

    if (theirs == NULL || objects.length != 0) {
        return PAKEM_SW_BAD_DATA;
    }
    memcpy(nonces, theirs, PAKEM_NONCE_BYTES);
    int error = pakem_random(card, nonces + PAKEM_NONCE_BYTES, PAKEM_NONCE_BYTES);

    pakem_tlv_open(response, AUTHENTICATION_DATA, pakem_tlv_bytes(CARD_NONCE, PAKEM_NONCE_BYTES));
    pakem_tlv_put(response, CARD_NONCE, PAKEM_SPAN(nonces + PAKEM_NONCE_BYTES, PAKEM_NONCE_BYTES));
    PAKEM_LAP(card, PAKEM_PART_SETUP);
    return error != PAKEM_OK ? error : PAKEM_SW_OK;
}

static int send_masked_key(struct pakem_card *card, struct pakem_span objects,
                           struct pakem_response *response)
{
    struct pakem_handshake *handshake = &card->handshake;
    const struct pakem_suite *suite = &handshake->exchange.suite;
    size_t share_bytes = suite->curve != NULL ? suite->curve->point_bytes : 0;
    size_t masked_bytes = pakem_masked_key_bytes(suite->kem);
    const uint8_t *their_share = NULL;
    uint8_t *own_share = NULL;
    struct pakem_password_text password;
    struct {
        uint8_t mask_seed[PAKEM_MASK_SEED_BYTES];
        struct pakem_cpace_random cpace;
    } random;

    if (share_bytes > 0) {
        their_share = pakem_tlv_take_exactly(&objects, TERMINAL_SHARE, share_bytes);
    }
    if ((share_bytes > 0 && their_share == NULL) || objects.length != 0) {
        return PAKEM_SW_BAD_DATA;
    }
    pakem_tlv_open(response, AUTHENTICATION_DATA,
                   (share_bytes > 0 ? pakem_tlv_bytes(CARD_SHARE, share_bytes) : 0) +
                       pakem_tlv_bytes(MASKED_KEY, masked_bytes));
    if (share_bytes > 0) {
        own_share = pakem_tlv_reserve(response, CARD_SHARE, share_bytes);
    }
    uint8_t *masked = pakem_tlv_reserve(response, MASKED_KEY, masked_bytes);

    /* Randomness comes first, so that its failure costs no try. */
    int error = pakem_fresh_key_make(card);

    if (error == PAKEM_OK) {
        error = pakem_random(card, &random, sizeof(random));
    }
    if (error == PAKEM_OK) {
        error = pakem_password_take_try(&password, &card->store, handshake->password);
        PAKEM_LAP(card, PAKEM_PART_TAKE_TRY);
    }
    if (error == PAKEM_OK) {
        error = pakem_key_exchange_use_password(
            own_share, &handshake->exchange, PAKEM_SPAN(password.bytes, password.length),
            PAKEM_SPAN(handshake->context, handshake->context_length), their_share, &random.cpace);
        PAKEM_LAP(card, PAKEM_PART_PASSWORD);
    }
    cpq_wipe(&password, sizeof(password));
    if (error == PAKEM_OK) {
        card->fresh_key.was_shown = true;
        error = pakem_key_exchange_mask(masked, &handshake->exchange, &card->fresh_key.block,
                                        random.mask_seed);
        PAKEM_LAP(card, PAKEM_PART_MASK);
    }
    cpq_wipe(&random, sizeof(random));
    if (error == PAKEM_CPACE_BAD_SHARE) {
        return PAKEM_SW_BAD_DATA;
    }
    return error != PAKEM_OK ? error : PAKEM_SW_OK;
}

static int confirm(struct pakem_card *card, struct pakem_span objects,
                   struct pakem_response *response)
{
    struct pakem_handshake *handshake = &card->handshake;
    size_t ciphertext_bytes = handshake->exchange.suite.kem->ciphertext_bytes;
    const uint8_t *ciphertext =
        pakem_tlv_take_exactly(&objects, CIPHERTEXT, ciphertext_bytes + PAKEM_TAG_BYTES);
    const uint8_t *given_tag = pakem_tlv_take_exactly(&objects, TERMINAL_TAG, PAKEM_TAG_BYTES);
    struct {
        uint8_t decoy[PAKEM_HASH_BYTES];
        uint8_t expected_tag[PAKEM_TAG_BYTES];
    } secrets;

    if (ciphertext == NULL || given_tag == NULL || objects.length != 0) {
        return PAKEM_SW_BAD_DATA;
    }
    /* Neither the card's tag nor the session outlasts a refusal. */
    pakem_tlv_open(response, AUTHENTICATION_DATA, pakem_tlv_bytes(CARD_TAG, PAKEM_TAG_BYTES));
    uint8_t *card_tag = pakem_tlv_reserve(response, CARD_TAG, PAKEM_TAG_BYTES);
    int result = pakem_random(card, secrets.decoy, sizeof(secrets.decoy));

    if (result == PAKEM_OK) {
        pakem_key_exchange_decapsulate(&handshake->exchange, &card->fresh_key.block, ciphertext);
        PAKEM_LAP(card, PAKEM_PART_DECAPS);
        result = pakem_key_exchange_finish(&card->next_session, secrets.expected_tag, card_tag,
                                           &handshake->exchange, ciphertext + ciphertext_bytes,
                                           secrets.decoy);
        card->next_session.asked_rights = handshake->asked_rights;
        PAKEM_LAP(card, PAKEM_PART_DERIVE);
    }
    if (result == PAKEM_OK) {
        uint32_t is_right = cpq_equal_mask(secrets.expected_tag, given_tag, PAKEM_TAG_BYTES);

        /* The answer tells. */
        cpq_declassify(&is_right, sizeof(is_right));
        result = pakem_password_judge(&card->store, handshake->password, is_right != 0);
        PAKEM_LAP(card, PAKEM_PART_RESTORE_TRY);
    }
    cpq_wipe(&secrets, sizeof(secrets));
    return result;
}

int pakem_handshake_step(struct pakem_card *card, const struct pakem_command *command,
                         struct pakem_response *response)
{
    typedef int step_handler(struct pakem_card *, struct pakem_span, struct pakem_response *);
    static step_handler *const steps[] = {exchange_nonces, send_masked_key, confirm};
    struct pakem_handshake *handshake = &card->handshake;
    struct pakem_span data = {command->data, command->length};
    struct pakem_span objects;
    size_t last_step = PAKEM_COUNT(steps);

    if (handshake->step == 0) {
        return PAKEM_SW_NOT_NOW;
    }
    step_handler *handler = steps[pakem_min(handshake->step, last_step) - 1];

#ifdef CONFIG_PAKEM_PACE
    if (handshake->is_classical) {
        handler = pakem_pace_step;
        last_step = PAKEM_PACE_STEPS;
    }
#endif
    bool is_last = handshake->step == last_step;
    int status = handshake->step == 1
                     ? pakem_password_may_try(&card->store, handshake->password, &card->session)
                     : PAKEM_SW_OK;

    if (status != PAKEM_SW_OK) {
        return status;
    }
    if (is_last == ((command->cla & PAKEM_CLASS_CHAINED) != 0)) {
        return is_last ? PAKEM_SW_CHAIN_UNFINISHED : PAKEM_SW_NOT_NOW;
    }
    if (!pakem_tlv_take(&objects, &data, AUTHENTICATION_DATA) || data.length != 0) {
        return PAKEM_SW_BAD_DATA;
    }
    status = handler(card, objects, response);
    if (status == PAKEM_SW_OK && is_last) {
        card->next_session.password = handshake->password;
    } else if (status == PAKEM_SW_OK) {
        handshake->step++;
    }
    return status;
}
