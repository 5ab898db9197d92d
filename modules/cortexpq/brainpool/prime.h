/* RFC 5639's prime p, for C and for assembly. */
#ifndef CORTEXPQ_BRAINPOOL_PRIME_H
#define CORTEXPQ_BRAINPOOL_PRIME_H

/* Least significant first. */
#define BP256_PRIME_WORDS                                                                          \
    0x1f6e5377, 0x2013481d, 0xd5262028, 0x6e3bf623, 0x9d838d72, 0x3e660a90, 0xa1eea9bc, 0xa9fb57db

/* -1/p modulo 2^32. */
#define BP256_MONTGOMERY_FACTOR 0xcefd89b9

#endif
