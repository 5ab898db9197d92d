#include <cortexpq/kemeleon.h>
#include <cortexpq/secret.h>

#include <stddef.h>
#include <string.h>

#define Q 3329U

/*
 * Divides a little-endian number by q in place and returns the remainder. Each partial dividend
 * is below 256q, where multiplying by floor(2^23 / q) gives the quotient or one less.
 */
static uint32_t divide_by_q(uint8_t *number, size_t length)
{
    uint32_t remainder = 0;

    while (length-- > 0) {
        uint32_t dividend = remainder << 8 | number[length];
        uint32_t quotient = (dividend * ((1U << 23) / Q)) >> 23;

        quotient += cpq_opaque(Q - 1 - (dividend - quotient * Q)) >> 31;
        remainder = dividend - quotient * Q;
        number[length] = (uint8_t)quotient;
    }
    return remainder;
}

void cpq_kemeleon_decode(uint8_t packed[CPQ_KEMELEON_PACKED_BYTES],
                         const uint8_t in[CPQ_KEMELEON_ENCODED_BYTES])
{
    uint8_t number[CPQ_KEMELEON_ENCODED_BYTES];

    memcpy(number, in, sizeof(number));
    for (size_t pair = 0; pair < CPQ_KEMELEON_PACKED_BYTES / 3; pair++) {
        /* Each pair of digits has taken more than 23 bits off the number. */
        size_t length = sizeof(number) - pair * 23 / 8;
        uint32_t even = divide_by_q(number, length);
        uint32_t odd = divide_by_q(number, length);

        packed[3 * pair] = (uint8_t)even;
        packed[3 * pair + 1] = (uint8_t)(even >> 8 | odd << 4);
        packed[3 * pair + 2] = (uint8_t)(odd >> 4);
    }
    cpq_wipe(number, sizeof(number));
}
