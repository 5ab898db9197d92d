/*
 * Arithmetic modulo q by Plantard's method, for C and assembly. It needs no long multiply.
 *
 * The "multiplier" of a constant w is round(2^32 * w / q). A value times a multiplier, modulo 2^32,
 * is then the fractional part of value * w / q, and q times that fraction is the residue. This is
 * exact for |value| < 2^20, and the result is the centred residue, in [-1664, 1664].
 */
#ifndef CORTEXPQ_MLKEM_MODULAR_H
#define CORTEXPQ_MLKEM_MODULAR_H

#define MLKEM_Q 3329
/* 2^15 + q/2: rounds, and makes up for the low half of the fraction, which is dropped. */
#define MLKEM_ROUNDING 34432

/* 1/q mod 2^32. It is the multiplier of F = -2^-32, and exact for |value| < 2 * 10^9. */
#define MLKEM_TIMES_F 0x6ba8f301
/* The multipliers of 1 and 1/F. */
#define MLKEM_TIMES_ONE 0x0013afb7
#define MLKEM_OVER_F    0x97f44fab
/* The multipliers of 1/(128 F) and zeta[1]/(128 F), for the inverse NTT's last layer. */
#define MLKEM_LAST_SUM        0x912fe89f
#define MLKEM_LAST_DIFFERENCE 0x94921c25

#ifndef __ASSEMBLER__

#include <cortexpq/secret.h>

/* Hidden from the compiler, which would replace one multiply by three shifts and adds. */
static inline int32_t opaque_q(void)
{
    return (int32_t)cpq_opaque(MLKEM_Q);
}

static inline int32_t residue_of_fraction(uint32_t fraction)
{
    return (((int32_t)fraction >> 16) * opaque_q() + MLKEM_ROUNDING) >> 16;
}

static inline int32_t multiply(int32_t value, uint32_t multiplier)
{
    return residue_of_fraction((uint32_t)value * multiplier);
}

#endif
#endif
