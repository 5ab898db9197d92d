/* What the card remembers between the commands of a handshake. */
#ifndef PAKEM_INTERNAL_HANDSHAKE_H
#define PAKEM_INTERNAL_HANDSHAKE_H

#include <pakem/internal/key_exchange.h>
#include <pakem/internal/sizes.h>

#ifdef CONFIG_PAKEM_PACE
#include <pakem/internal/pace.h>
#endif

#define PAKEM_NONCE_BYTES      16
#define PAKEM_SELECT_MAX_BYTES 80

/* ctx: the nonces, both names, the version, a hash and the Select command, with their lengths. */
#define PAKEM_CONTEXT_MAX_BYTES (36 + 12 + 8 + 10 + 34 + 2 + PAKEM_SELECT_MAX_BYTES)
#define PAKEM_NONCES_OFFSET     4

struct pakem_handshake {
    /* The step that comes next, from 1; zero while there is no handshake. */
    uint8_t step;
    enum pakem_password password;
    struct pakem_asked_rights asked_rights;
    uint8_t context_length;
    uint8_t context[PAKEM_CONTEXT_MAX_BYTES];
    struct pakem_key_exchange exchange;
#ifdef CONFIG_PAKEM_PACE
    bool is_classical;
    struct pakem_pace pace;
#endif
};

/* A KEM key, made ahead if there is time. It is wiped once any handshake has shown it. */
struct pakem_fresh_key {
    const struct cpq_kem *expected_kem;
    const struct cpq_kem *ready_kem; /* NULL while the block is empty */
    bool was_shown;
    union pakem_kem_key block;
};

#endif
