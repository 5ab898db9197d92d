/*
 * PQClean's HQC: the superseded revision of 2023-04-30, with CVE-2025-48946 open.
 *
 * It leaves secrets on the stack. Only one keygen() or encaps() of HQC or Classic McEliece may run
 * at a time; a second one traps.
 */
#ifndef PQCLEAN_HQC_H
#define PQCLEAN_HQC_H

#include <cortexpq/kem.h>

#define PQCLEAN_HQC128_PUBLIC_KEY_BYTES 2249
#define PQCLEAN_HQC128_SECRET_KEY_BYTES 2305
#define PQCLEAN_HQC128_CIPHERTEXT_BYTES 4433
extern const struct cpq_kem pqclean_hqc128;

#define PQCLEAN_HQC192_PUBLIC_KEY_BYTES 4522
#define PQCLEAN_HQC192_SECRET_KEY_BYTES 4586
#define PQCLEAN_HQC192_CIPHERTEXT_BYTES 8978
extern const struct cpq_kem pqclean_hqc192;

#define PQCLEAN_HQC256_PUBLIC_KEY_BYTES 7245
#define PQCLEAN_HQC256_SECRET_KEY_BYTES 7317
#define PQCLEAN_HQC256_CIPHERTEXT_BYTES 14421
extern const struct cpq_kem pqclean_hqc256;

#endif
