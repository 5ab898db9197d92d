/* The same answers from PQClean and the PSA API. */
#include "../card/card.c" // NOLINT(bugprone-suspicious-include)
