/*
 * A card only answers, so its requests to the key server travel as responses, and the server's
 * replies as commands. Results are status words or enum pakem_error; all but 9000 end the job.
 */
#ifndef PAKEM_MCELIECE_JOB_H
#define PAKEM_MCELIECE_JOB_H

#include <pakem/internal/commands.h>

#include <string.h>

/* The paper's five operations. These numbers are sent, as are the next. */
enum server_operation {
    SERVER_NOT_NEEDED = 0, /* the job is done, and its result follows */
    SERVER_INIT = 1,
    SERVER_RETRIEVE_KEY = 2,
    SERVER_STORE_MASKED = 3,
    SERVER_COMPUTE_KEY = 4,
    SERVER_GET_CHUNK = 5,
};

enum server_verdict {
    SERVER_DID_IT = 0,
    SERVER_FOUND_SINGULAR = 1,
    SERVER_CANNOT = 2,
};

#define TOKEN_BYTES 4

#define SW_NOT_THE_KEY       PAKEM_SW_WRONG_PASSWORD /* ISO's "verification failed" */
#define SW_ATTEMPTS_ARE_USED PAKEM_SW_BLOCKED

/* NULL for a number that this build lacks. */
const struct cpq_mceliece *pakem_mceliece_set(uint8_t number);

bool pakem_mceliece_key_fits(const struct pakem_store *store, const struct cpq_mceliece *set);
/* Replaces the stored key with the one in RAM, in one step. Gives an enum pakem_error. */
int pakem_mceliece_save_key(struct pakem_card *card);

/* Appends what commands give out in place of a shared secret, and wipes that. */
void pakem_mceliece_export(struct pakem_response *response,
                           uint8_t shared[CPQ_MCELIECE_SHARED_BYTES]);

/*
 * These move the job on to its next request. The last of a job appends the result to `response`.
 * `payload` is what follows the verdict in the server's reply.
 */
int pakem_mceliece_start_generation(struct pakem_card *card);
int pakem_mceliece_retry_generation(struct pakem_card *card);
int pakem_mceliece_continue_generation(struct pakem_card *card, struct pakem_span payload,
                                       struct pakem_response *response);
int pakem_mceliece_continue_encapsulation(struct pakem_card *card, struct pakem_span payload,
                                          struct pakem_response *response);

static inline int ask(struct pakem_mceliece *job, enum server_operation operation, uint32_t index)
{
    job->request.operation = operation;
    pakem_save(job->request.index, sizeof(job->request.index), index);
    return PAKEM_SW_OK;
}

static inline uint32_t asked_index(const struct pakem_mceliece *job)
{
    return pakem_load(job->request.index, sizeof(job->request.index));
}

static inline uint8_t *extend(struct pakem_response *response, size_t length)
{
    response->length += length;
    return response->data + response->length - length;
}

/* Begins the answer that carries a job's result. */
static inline void conclude(struct pakem_mceliece *job, struct pakem_response *response,
                            uint32_t attempts)
{
    ask(job, SERVER_NOT_NEEDED, attempts);
    memcpy(extend(response, sizeof(job->request)), &job->request, sizeof(job->request));
}

#endif
