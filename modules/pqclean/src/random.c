#include <pqclean/random.h>

#include <cortexpq/secret.h>

#include <stdbool.h>

/* The longest seed is mceliece6688128's for encapsulation. */
enum {
    MAX_SEED_BYTES = 512
};

static bool draw(uint8_t seed[MAX_SEED_BYTES], size_t length, const struct pqclean_random *random)
{
    return length <= MAX_SEED_BYTES && random->fill(random->context, seed, length) == 0;
}

int pqclean_keygen(uint8_t *public_key, uint8_t *secret_key, const struct cpq_kem *kem,
                   const struct pqclean_random *random)
{
    uint8_t seed[MAX_SEED_BYTES];
    int result = CPQ_ERROR_RANDOM;

    if (draw(seed, kem->keygen_seed_bytes, random)) {
        result = kem->keygen(public_key, secret_key, seed);
    }
    cpq_wipe(seed, sizeof(seed));
    return result;
}

int pqclean_encaps(uint8_t *ciphertext, uint8_t *shared_secret, const uint8_t *public_key,
                   const struct cpq_kem *kem, const struct pqclean_random *random)
{
    uint8_t seed[MAX_SEED_BYTES];
    int result = CPQ_ERROR_RANDOM;

    if (draw(seed, kem->encaps_seed_bytes, random)) {
        result = kem->encaps(ciphertext, shared_secret, public_key, seed);
    }
    cpq_wipe(seed, sizeof(seed));
    return result;
}
