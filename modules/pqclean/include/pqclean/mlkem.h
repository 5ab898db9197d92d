/*
 * PQClean's ML-KEM (FIPS 203). Seeds are d || z and m. encaps() and decaps() make the standard's
 * key checks each time, and write nothing if one fails. With a NULL `hide_seed`, generate() does
 * not hide the key, for a caller that only measures the KEM.
 */
#ifndef PQCLEAN_MLKEM_H
#define PQCLEAN_MLKEM_H

#include <cortexpq/kem.h>

#define PQCLEAN_MLKEM512_PUBLIC_KEY_BYTES 800
#define PQCLEAN_MLKEM512_SECRET_KEY_BYTES 1632
#define PQCLEAN_MLKEM512_CIPHERTEXT_BYTES 768
#define PQCLEAN_MLKEM512_HIDDEN_BYTES     782
#define PQCLEAN_MLKEM512_KEY_BYTES        2432
extern const struct cpq_kem pqclean_mlkem512;

#define PQCLEAN_MLKEM768_PUBLIC_KEY_BYTES 1184
#define PQCLEAN_MLKEM768_SECRET_KEY_BYTES 2400
#define PQCLEAN_MLKEM768_CIPHERTEXT_BYTES 1088
#define PQCLEAN_MLKEM768_HIDDEN_BYTES     1173
#define PQCLEAN_MLKEM768_KEY_BYTES        3584
extern const struct cpq_kem pqclean_mlkem768;

#define PQCLEAN_MLKEM1024_PUBLIC_KEY_BYTES 1568
#define PQCLEAN_MLKEM1024_SECRET_KEY_BYTES 3168
#define PQCLEAN_MLKEM1024_CIPHERTEXT_BYTES 1568
#define PQCLEAN_MLKEM1024_HIDDEN_BYTES     1564
#define PQCLEAN_MLKEM1024_KEY_BYTES        4736
extern const struct cpq_kem pqclean_mlkem1024;

#endif
