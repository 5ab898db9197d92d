/* The protections must change no result, so the tests are the same. */
#include "../x25519/test_x25519.c" // NOLINT(bugprone-suspicious-include)
