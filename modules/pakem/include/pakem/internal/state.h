/* Everything that a card holds in RAM. */
#ifndef PAKEM_INTERNAL_STATE_H
#define PAKEM_INTERNAL_STATE_H

#include <pakem/internal/documents.h>
#include <pakem/internal/handshake.h>
#include <pakem/internal/link.h>
#include <pakem/internal/metrics.h>
#include <pakem/internal/pieces.h>

#ifdef CONFIG_PAKEM_EAC
#include <pakem/internal/eac.h>
#endif
#ifdef CONFIG_PAKEM_MCELIECE
#include <pakem/internal/mceliece.h>
#endif

struct pakem_card {
    const struct pakem_port *port;
    uint64_t last_sign_of_life;

    struct pakem_session session;
    /* If open, it replaces `session` once the answer in progress is wholly out. */
    struct pakem_session next_session;

    bool application_is_selected;
    uint16_t selected_file; /* zero for none */

    struct pakem_pieces pieces;
    struct pakem_store store;
    struct pakem_documents documents;
    struct pakem_handshake handshake;
#ifdef CONFIG_PAKEM_METRICS
    struct pakem_metrics metrics;
#endif
#ifdef CONFIG_PAKEM_EAC
    struct pakem_eac eac;
#endif
#ifdef CONFIG_PAKEM_MCELIECE
    struct pakem_mceliece mceliece;
#endif
    struct pakem_fresh_key fresh_key;
    struct pakem_link link;
};

#endif
