/* BER-TLV with tags of one or two bytes and lengths below 65,536. It does not recurse. */
#ifndef PAKEM_INTERNAL_TLV_H
#define PAKEM_INTERNAL_TLV_H

#include <pakem/internal/apdu.h>
#include <pakem/internal/bytes.h>

#define PAKEM_TLV_HEADER_MAX_BYTES 5

/* Gives the header's size, or zero if `in` does not begin with a whole, valid one. */
size_t pakem_tlv_header(uint16_t *tag, size_t *length, struct pakem_span in);

/* Moves `in` past its first object if that is whole and has this tag. Else nothing changes. */
bool pakem_tlv_take(struct pakem_span *value, struct pakem_span *in, uint16_t tag);

/* The same for a value of exactly `length` bytes, or NULL. */
const uint8_t *pakem_tlv_take_exactly(struct pakem_span *in, uint16_t tag, size_t length);

/* The size of a whole object. */
size_t pakem_tlv_bytes(uint16_t tag, size_t length);

/* Appends a header whose content the caller appends next. */
void pakem_tlv_open(struct pakem_response *out, uint16_t tag, size_t length);

/* Appends an object and gives the place for its value. */
uint8_t *pakem_tlv_reserve(struct pakem_response *out, uint16_t tag, size_t length);

void pakem_tlv_put(struct pakem_response *out, uint16_t tag, struct pakem_span value);

#endif
