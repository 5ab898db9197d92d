/* Classical PACE (ICAO 9303 part 11): generic mapping on brainpoolP256r1, with AES-128. */
#ifndef PAKEM_INTERNAL_PACE_H
#define PAKEM_INTERNAL_PACE_H

#include <cortexpq/brainpool.h>
#include <pakem/internal/bytes.h>

#include <stdbool.h>

#define PAKEM_PACE_STEPS       4
#define PAKEM_PACE_INFO_BYTES  18
#define PAKEM_PACE_KEY_BYTES   16
#define PAKEM_PACE_NONCE_BYTES 16
#define PAKEM_PACE_TOKEN_BYTES 8

/* Each secret is wiped by the step that is the last to need it. */
struct pakem_pace {
    uint8_t nonce[PAKEM_PACE_NONCE_BYTES];
    uint8_t mapping_key[CPQ_BRAINPOOL_BYTES];
    uint8_t agreement_key[CPQ_BRAINPOOL_BYTES];
    uint8_t generator[CPQ_BRAINPOOL_POINT_BYTES];
    uint8_t encryption_key[PAKEM_PACE_KEY_BYTES];
    uint8_t mac_key[PAKEM_PACE_KEY_BYTES];
    uint8_t terminal_token[PAKEM_PACE_TOKEN_BYTES];
    uint8_t card_token[PAKEM_PACE_TOKEN_BYTES];
};

/* The content of the PACEInfo sequence in EF.CardAccess. */
extern const uint8_t pakem_pace_info[PAKEM_PACE_INFO_BYTES];

/* From the Select command's objects 80 and 84. The second has NULL data if it is absent. */
bool pakem_pace_is_selected(struct pakem_span protocol, struct pakem_span parameter_id);

#endif
