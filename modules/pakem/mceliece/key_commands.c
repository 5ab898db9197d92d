/* The Classic McEliece commands: who may give them, and the exact shape of each message. */
#include "job.h"

#include <cortexpq/secret.h>

#define INS_MCELIECE 0x4C

/* In P1. */
enum function {
    DESCRIBE = 0,
    GENERATE = 1,
    ENCAPSULATE = 2,
    DECAPSULATE = 3,
    POLL = 4,
};

#define LAST_SET           5
#define REPLY_HEADER_BYTES (sizeof(struct pakem_mceliece_request) + 1)

_Static_assert(REPLY_HEADER_BYTES + CPQ_MCELIECE_MAX_CHUNK_BYTES <= PAKEM_MESSAGE_BYTES &&
                   TOKEN_BYTES + CPQ_MCELIECE_MAX_CHUNK_HASHES_BYTES <=
                       CPQ_MCELIECE_MAX_CHUNK_BYTES,
               "CONFIG_PAKEM_MESSAGE_BYTES is too small for a Classic McEliece chunk");

void pakem_mceliece_forget(struct pakem_card *card)
{
    if (card->mceliece.job != PAKEM_MCELIECE_IDLE) {
        cpq_wipe(&card->mceliece, sizeof(card->mceliece));
    }
}

/* As for every issuing command, the issuer is whoever has the card before it is locked. */
static bool is_issuer(const struct pakem_card *card)
{
    return card->documents.profile.life_cycle == PAKEM_BLANK;
}

/* Classical PACE does not count: its channel would not keep a post-quantum secret. */
static bool is_issuer_or_holder(const struct pakem_card *card)
{
    return is_issuer(card) || (card->session.password == PAKEM_PIN && card->session.suite_id != 0);
}

static int describe(const struct pakem_card *card, struct pakem_response *response)
{
    uint8_t sets = 0;
    int error = PAKEM_OK;

    for (uint8_t number = 1; number <= LAST_SET; number++) {
        sets |= (pakem_mceliece_set(number) != NULL) << (number - 1);
    }
    *extend(response, 1) = sets;
    /* The id names the card, so once that is issued only chip authentication tells it. */
    if (is_issuer(card) && pakem_mceliece_has_key(card)) {
        error = pakem_mceliece_key_id(extend(response, PAKEM_MCELIECE_ID_BYTES), card);
    }
    return error != PAKEM_OK ? error : PAKEM_SW_OK;
}

static int decapsulate(struct pakem_card *card, struct pakem_span ciphertext,
                       struct pakem_response *response)
{
    uint8_t shared[CPQ_MCELIECE_SHARED_BYTES];
    int result = pakem_mceliece_decapsulate(shared, card, ciphertext);

    if (result == PAKEM_SW_OK) {
        pakem_mceliece_export(response, shared);
    }
    return result;
}

/* `key` is a set's number to generate, and a whole id to encapsulate. */
static int start_job(struct pakem_card *card, enum pakem_mceliece_job kind, struct pakem_span key)
{
    struct pakem_mceliece *job = &card->mceliece;

    if (key.length != (kind == PAKEM_MCELIECE_GENERATING ? 1 : PAKEM_MCELIECE_ID_BYTES)) {
        return PAKEM_SW_WRONG_LENGTH;
    }
    job->set = pakem_mceliece_set(key.data[0]);
    if (job->set == NULL) {
        return PAKEM_SW_UNKNOWN_REFERENCE;
    }
    job->job = kind;
    memcpy(job->key.id, key.data, key.length);
    return kind == PAKEM_MCELIECE_GENERATING ? pakem_mceliece_start_generation(card)
                                             : ask(job, SERVER_RETRIEVE_KEY, 0);
}

static size_t expected_payload_bytes(const struct pakem_mceliece *job)
{
    switch (job->request.operation) {
    case SERVER_INIT:
        return TOKEN_BYTES;
    case SERVER_RETRIEVE_KEY:
        return TOKEN_BYTES + (size_t)job->set->key_chunks * CPQ_MCELIECE_HASH_BYTES;
    case SERVER_GET_CHUNK:
        return job->set->key_chunk_bytes;
    default:
        return 0;
    }
}

static int take_reply(struct pakem_card *card, struct pakem_span reply,
                      struct pakem_response *response)
{
    const struct pakem_mceliece *job = &card->mceliece;

    if (reply.length < REPLY_HEADER_BYTES ||
        memcmp(reply.data, &job->request, sizeof(job->request)) != 0) {
        return PAKEM_SW_BAD_DATA;
    }
    uint8_t verdict = reply.data[sizeof(job->request)];
    struct pakem_span payload = {reply.data + REPLY_HEADER_BYTES,
                                 reply.length - REPLY_HEADER_BYTES};

    if (verdict == SERVER_CANNOT) {
        return PAKEM_SW_UNKNOWN_REFERENCE;
    }
    if (payload.length != expected_payload_bytes(job)) {
        return PAKEM_SW_WRONG_LENGTH;
    }
    if (verdict == SERVER_FOUND_SINGULAR && job->request.operation == SERVER_COMPUTE_KEY) {
        return pakem_mceliece_retry_generation(card);
    }
    if (verdict != SERVER_DID_IT) {
        return PAKEM_SW_BAD_DATA;
    }
    return job->job == PAKEM_MCELIECE_GENERATING
               ? pakem_mceliece_continue_generation(card, payload, response)
               : pakem_mceliece_continue_encapsulation(card, payload, response);
}

static int write_request(struct pakem_mceliece *job, struct pakem_response *response)
{
    memcpy(extend(response, sizeof(job->request)), &job->request, sizeof(job->request));
    if (job->request.operation == SERVER_INIT) {
        *extend(response, 1) = job->key.id[0];
    } else if (job->request.operation == SERVER_RETRIEVE_KEY) {
        memcpy(extend(response, sizeof(job->key.id)), job->key.id, sizeof(job->key.id));
    } else if (job->request.operation == SERVER_STORE_MASKED &&
               cpq_mceliece_keygen_masked_chunk(extend(response, job->set->masked_chunk_bytes),
                                                &job->keygen.state,
                                                asked_index(job)) != CPQ_MCELIECE_OK) {
        return PAKEM_SW_CARD_FAILED;
    }
    return PAKEM_SW_OK;
}

static int run_function(struct pakem_card *card, uint8_t function, struct pakem_span data,
                        struct pakem_response *response)
{
    bool generates = function == GENERATE || card->mceliece.job == PAKEM_MCELIECE_GENERATING;

    if (function == DESCRIBE) {
        return data.length != 0 ? PAKEM_SW_WRONG_LENGTH : describe(card, response);
    }
    if (!(generates ? is_issuer(card) : is_issuer_or_holder(card))) {
        return PAKEM_SW_ACCESS_DENIED;
    }
    switch (function) {
    case GENERATE:
        return start_job(card, PAKEM_MCELIECE_GENERATING, data);
    case ENCAPSULATE:
        return start_job(card, PAKEM_MCELIECE_ENCAPSULATING, data);
    case DECAPSULATE:
        return decapsulate(card, data, response);
    default:
        if (card->mceliece.job == PAKEM_MCELIECE_IDLE) {
            return PAKEM_SW_NOT_NOW;
        }
        /* A poll without a reply gets the same request again. */
        return data.length == 0 ? PAKEM_SW_OK : take_reply(card, data, response);
    }
}

int pakem_mceliece_execute(struct pakem_card *card, const struct pakem_command *command,
                           struct pakem_response *response)
{
    struct pakem_mceliece *job = &card->mceliece;
    bool is_own = command->cla == PAKEM_CLASS_PROPRIETARY && command->ins == INS_MCELIECE;

    /* A job lives on only through polls, so a server that vanishes leaves no secret behind. */
    if (!is_own || command->p1 != POLL || command->p2 != 0) {
        pakem_mceliece_forget(card);
    }
    if (!is_own) {
        return PAKEM_SW_UNKNOWN_INSTRUCTION;
    }
    if (command->p1 > POLL || command->p2 != 0) {
        return PAKEM_SW_WRONG_PARAMETERS;
    }
    int result =
        run_function(card, command->p1, PAKEM_SPAN(command->data, command->length), response);

    if (result == PAKEM_SW_OK && job->request.operation != SERVER_NOT_NEEDED) {
        result = write_request(job, response);
    }
    if (result != PAKEM_SW_OK || job->request.operation == SERVER_NOT_NEEDED) {
        pakem_mceliece_forget(card);
    }
    return result;
}
