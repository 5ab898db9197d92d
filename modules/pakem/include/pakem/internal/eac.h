/* How far extended access control has come in this channel. docs/eac.md has the protocol. */
#ifndef PAKEM_INTERNAL_EAC_H
#define PAKEM_INTERNAL_EAC_H

#include <cortexpq/sha2.h>
#include <pakem/internal/crypto.h>
#include <pakem/internal/eac_certificate.h>

/* In the order of the protocol. All zeros is the start. */
enum pakem_eac_stage {
    PAKEM_EAC_AWAITS_AUTHORITY,
    PAKEM_EAC_AWAITS_CERTIFICATE,
    PAKEM_EAC_AWAITS_CHALLENGE_REQUEST,
    PAKEM_EAC_AWAITS_SIGNATURE,
    PAKEM_EAC_AWAITS_KEY_REQUEST,
    PAKEM_EAC_AWAITS_CIPHERTEXT,
    PAKEM_EAC_IS_OVER,
};

struct pakem_eac {
    enum pakem_eac_stage stage;
    uint8_t certificates;
    struct cpq_sha256 transcript;        /* on its way to X */
    uint8_t first_key[PAKEM_HASH_BYTES]; /* K1 */
    /* The chain's last holder, with the rights and last day that all above it have left it. */
    struct pakem_signer signer;
};

#endif
