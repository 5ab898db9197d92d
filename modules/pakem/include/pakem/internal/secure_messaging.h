/* ICAO's AES secure messaging, in place. Each call moves the session's counter. */
#ifndef PAKEM_INTERNAL_SECURE_MESSAGING_H
#define PAKEM_INTERNAL_SECURE_MESSAGING_H

#include <pakem/internal/apdu.h>
#include <pakem/internal/session.h>

/* The most plain data whose protected form fits a short response. */
#define PAKEM_SHORT_PROTECTED_BYTES 223

/* Makes `command` plain. Anything but PAKEM_SW_OK, an enum pakem_error too, ends the channel. */
int pakem_unprotect(struct pakem_command *command, struct pakem_session *session);

/* Replaces the data with its objects, which take up to 35 bytes more. Gives an enum pakem_error. */
int pakem_protect(struct pakem_response *response, uint16_t status, uint8_t instruction,
                  struct pakem_session *session);

#endif
