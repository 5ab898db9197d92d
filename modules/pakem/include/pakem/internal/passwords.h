/* The four passwords and their counters. A result is a status word or an enum pakem_error. */
#ifndef PAKEM_INTERNAL_PASSWORDS_H
#define PAKEM_INTERNAL_PASSWORDS_H

#include <pakem/internal/session.h>
#include <pakem/internal/store.h>

#define PAKEM_PIN_TRIES 3
#define PAKEM_PUK_TRIES 10
#define PAKEM_UNBLOCKS  10

/* An MRZ's information with the longest document number that a zone can hold has 38. */
#define PAKEM_PASSWORD_MAX_BYTES 40

struct pakem_password_text {
    size_t length;
    uint8_t bytes[PAKEM_PASSWORD_MAX_BYTES];
};

/* As stored. */
struct pakem_counters {
    uint8_t failures[4];
    uint8_t unblocks;
};

int pakem_counters_read(struct pakem_counters *counters, const struct pakem_store *store);
/* For the PIN and the PUK. */
unsigned pakem_tries_left(const struct pakem_counters *counters, enum pakem_password password);

/* What the Select command answers: for the PIN, a warning once a try is gone. */
int pakem_password_warning(const struct pakem_store *store, enum pakem_password password);

/* PAKEM_SW_OK if a handshake with this password may run inside `outer`, open or not. */
int pakem_password_may_try(const struct pakem_store *store, enum pakem_password password,
                           const struct pakem_session *outer);

/* Serves any delay, counts a failure in storage, and only then hands the password out to wipe. */
int pakem_password_take_try(struct pakem_password_text *text, struct pakem_store *store,
                            enum pakem_password password);

/* Ends a try: PAKEM_SW_OK once a right password's failures are cleared, else the refusal. */
int pakem_password_judge(struct pakem_store *store, enum pakem_password password, bool is_right);

int pakem_password_set(struct pakem_store *store, enum pakem_password password,
                       struct pakem_span text);
bool pakem_passwords_are_set(const struct pakem_store *store);

int pakem_pin_unblock(struct pakem_store *store);

#endif
