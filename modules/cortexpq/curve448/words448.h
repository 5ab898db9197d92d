/*
 * Integers as arrays of 32-bit words, least significant first. Only lengths steer branches, and
 * no product is wider than 32 bits, as the Cortex-M3's long multiplies are not constant-time.
 */
#ifndef CORTEXPQ_WORDS448_H
#define CORTEXPQ_WORDS448_H

#include <stddef.h>
#include <stdint.h>

#define WORDS448 14

/* Reads `length` little-endian bytes into `count` words, which must have room for them. */
void cpq_words_load(uint32_t *out, size_t count, const uint8_t *in, size_t length);

/* Writes 56 little-endian bytes. */
void cpq_words_store(uint8_t *out, const uint32_t in[WORDS448]);

/* out = a - b mod 2^448. Returns the borrow, 0 or 1. `out` may be either input. */
uint32_t cpq_words_subtract(uint32_t out[WORDS448], const uint32_t a[WORDS448],
                            const uint32_t b[WORDS448]);

/* Brings a value below 2 * modulus to below the modulus. */
void cpq_words_reduce_once(uint32_t value[WORDS448], const uint32_t modulus[WORDS448]);

/* Copies where `mask` is all ones, and changes nothing where it is zero. */
void cpq_words_copy_if(uint32_t out[WORDS448], const uint32_t in[WORDS448], uint32_t mask);

/* sum += a * factor, over `count` words. Returns the word that is carried out. */
uint32_t cpq_words_multiply_add(uint32_t *sum, const uint32_t *a, size_t count, uint32_t factor);

#endif
