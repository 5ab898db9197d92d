/* Classic McEliece marks the values that it makes public. The constant-time checks see them too. */
#ifndef PQCLEAN_SHIM_CRYPTO_DECLASSIFY_H
#define PQCLEAN_SHIM_CRYPTO_DECLASSIFY_H

#include <cortexpq/secret.h>

#define crypto_declassify cpq_declassify

#endif
