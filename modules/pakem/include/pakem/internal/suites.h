/* The suites that this build offers, and EF.CardAccess, which lists them. */
#ifndef PAKEM_INTERNAL_SUITES_H
#define PAKEM_INTERNAL_SUITES_H

#include <cortexpq/kem.h>
#include <pakem/internal/apdu.h>
#include <pakem/internal/cpace.h>
#include <pakem/internal/kdf.h>

#define PAKEM_OID_BYTES 20
extern const uint8_t pakem_oid[PAKEM_OID_BYTES];

struct pakem_suite {
    uint16_t id;
    const struct cpq_kem *kem;
    /* NULL for a suite without a curve. */
    const struct pakem_curve *curve;
    uint8_t cipher_key_bytes;
};

/* Gives the suites on offer in turn, best first. `cursor` starts at zero. */
bool pakem_suite_next(struct pakem_suite *suite, size_t *cursor);
bool pakem_suite_find(struct pakem_suite *suite, uint16_t id);

/* Zero also if the build lists a suite whose parts it lacks. */
size_t pakem_suite_count(void);

void pakem_card_access(struct pakem_response *out);

#endif
