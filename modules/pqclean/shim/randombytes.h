/* PQClean's schemes ignore a failing random source, so they only ever read bytes drawn before. */
#ifndef PQCLEAN_SHIM_RANDOMBYTES_H
#define PQCLEAN_SHIM_RANDOMBYTES_H

#include "tape.h"

#define randombytes pqclean_tape_read

#endif
