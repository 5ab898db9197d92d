/* Starts the card, and gives each kind of frame its answer. */
#include <pakem/card.h>

#include <cortexpq/progress.h>
#include <cortexpq/secret.h>
#include <pakem/internal/commands.h>

#include <string.h>

#define STILL_WORKING_MICROSECONDS 200000

/* Deeper than the default handshake's hashes and curve go, and half of the smallest stack. */
#ifdef CONFIG_PAKEM_CLASSICAL_FROM_PSA
#define WIPED_STACK_BYTES 3072
#else
#define WIPED_STACK_BYTES 2048
#endif

int pakem_card_start(struct pakem_card *card, const struct pakem_port *port,
                     enum pakem_first_boot first_boot)
{
    struct pakem_suite preferred;
    size_t cursor = 0;

    memset(card, 0, sizeof(*card));
    card->port = port;
    card->link.port = port;
    card->pieces.buffer = card->link.answer.payload;
#ifdef CONFIG_PAKEM_METRICS
    card->metrics.port = port;
#endif
    if (pakem_suite_count() == 0 || !pakem_suite_next(&preferred, &cursor)) {
        return PAKEM_ERROR_CONFIGURATION;
    }
    card->fresh_key.expected_kem = preferred.kem;
    int error = pakem_crypto_start();

    if (error == PAKEM_OK) {
        error = pakem_store_open(&card->store, port);
    }
    if (error == PAKEM_OK) {
        error = pakem_documents_open(&card->documents, &card->store,
                                     first_boot == PAKEM_FIRST_BOOT_BLANK ? PAKEM_BLANK
                                                                          : PAKEM_SPECIMEN);
    }
    return error;
}

bool pakem_card_is_specimen(const struct pakem_card *card)
{
    return card->documents.profile.life_cycle == PAKEM_SPECIMEN;
}

static void keep_link_alive(void *context)
{
    struct pakem_card *card = context;
    uint64_t now = card->port->microseconds(card->port->context);

    if (now - card->last_sign_of_life >= STILL_WORKING_MICROSECONDS) {
        card->last_sign_of_life = now;
        pakem_link_still_working(&card->link);
    }
}

/* Every function wipes its own secrets, but not the copies that the compiler spills or pushes. */
static CPQ_STACK_WIPER(wipe_stack, WIPED_STACK_BYTES)

static size_t answer_apdu(struct pakem_card *card)
{
    card->last_sign_of_life = card->port->microseconds(card->port->context);
    cpq_on_progress(keep_link_alive, card);
    PAKEM_LAP_START(card);
    size_t length = pakem_exchange_apdu(card);

    cpq_on_progress(NULL, NULL);
    wipe_stack();
    return length;
}

static size_t answer_reset(struct pakem_card *card)
{
    /* Direct convention, T=0 and T=1, no historical bytes: what readers give a contactless card. */
    static const uint8_t answer_to_reset[] = {0x3B, 0x80, 0x80, 0x01, 0x01};

    pakem_exchange_reset(card);
    card->application_is_selected = false;
    card->selected_file = 0;
    card->documents.is_issuing = false;
    memcpy(card->link.answer.payload, answer_to_reset, sizeof(answer_to_reset));
    return sizeof(answer_to_reset);
}

#ifdef CONFIG_PAKEM_METRICS
static size_t answer_metrics(struct pakem_card *card)
{
    struct pakem_response response = {card->link.answer.payload, 0};

    /* The report needs the buffer that pieces wait in. */
    pakem_exchange_drop_unfinished(card);
    pakem_metrics_report(&response, &card->metrics, card->link.damaged_frames);
    return response.length;
}
#endif

static void serve(struct pakem_card *card)
{
    switch (card->link.request.type) {
    case PAKEM_FRAME_APDU:
        pakem_link_answer(&card->link, answer_apdu(card));
        break;
    case PAKEM_FRAME_RESET:
        pakem_link_answer(&card->link, answer_reset(card));
        break;
#ifdef CONFIG_PAKEM_METRICS
    case PAKEM_FRAME_METRICS:
        pakem_link_answer(&card->link, answer_metrics(card));
        break;
#endif
    default:
        pakem_link_discard(&card->link);
    }
}

void pakem_card_receive(struct pakem_card *card, const uint8_t *bytes, size_t length)
{
    for (size_t i = 0; i < length; i++) {
        if (pakem_link_take(&card->link, bytes[i])) {
            serve(card);
        }
    }
}

bool pakem_card_idle(struct pakem_card *card)
{
    bool has_worked = pakem_handshake_work_ahead(card);

    if (has_worked) {
        wipe_stack();
    }
    return has_worked;
}
