#ifndef CORTEXPQ_MCELIECE_BERLEKAMP_MASSEY_H
#define CORTEXPQ_MCELIECE_BERLEKAMP_MASSEY_H

#include "gf.h"

/*
 * Finds the shortest linear recurrence of 2t elements, t <= 128, and returns its length. If that
 * is at most t, `polynomial` is a multiple of the characteristic polynomial, of degree exactly t.
 * Otherwise it is some polynomial of degree t, and the length returned means nothing.
 */
uint32_t cpq_berlekamp_massey(uint16_t *polynomial, const uint16_t *sequence, unsigned t,
                              const struct cpq_gf *field);

#endif
