/* The KEM key that the next handshake will show. */
#include <pakem/internal/commands.h>

#include <cortexpq/secret.h>

/* ML-KEM-1024's two seeds are the longest of any KEM's. */
#define KEY_SEEDS_MAX_BYTES 200

void pakem_fresh_key_wipe(struct pakem_fresh_key *key)
{
    if (key->ready_kem != NULL) {
        cpq_wipe(&key->block, key->ready_kem->ephemeral.key_bytes);
    }
    key->ready_kem = NULL;
    key->was_shown = false;
}

int pakem_fresh_key_make(struct pakem_card *card)
{
    struct pakem_fresh_key *key = &card->fresh_key;
    const struct cpq_kem *kem = key->expected_kem;
    uint8_t seeds[KEY_SEEDS_MAX_BYTES];
    size_t seed_bytes = kem->keygen_seed_bytes + kem->ephemeral.hide_seed_bytes;

    if (key->ready_kem == kem) {
        return PAKEM_OK;
    }
    PAKEM_LAP_START(card);
    pakem_fresh_key_wipe(key);
    int error = seed_bytes <= sizeof(seeds) ? pakem_random(card, seeds, seed_bytes)
                                            : PAKEM_ERROR_CONFIGURATION;

    if (error == PAKEM_OK) {
        kem->ephemeral.generate(&key->block, seeds, seeds + kem->keygen_seed_bytes);
        key->ready_kem = kem;
    }
    cpq_wipe(seeds, sizeof(seeds));
    PAKEM_LAP(card, PAKEM_PART_KEYGEN);
    return error;
}
