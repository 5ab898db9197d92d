/* Mbed TLS's SHA-256 and AES in one call each, as references. They give a PSA status. */
#include <stddef.h>
#include <stdint.h>

#ifdef CONFIG_PORT_MBEDTLS

#include <psa/crypto.h>

int probe_mbedtls_sha256(uint8_t out[32], const uint8_t *in, size_t length)
{
    size_t written = 0;

    return psa_hash_compute(PSA_ALG_SHA_256, in, length, out, 32, &written);
}

/* Sets the key up and encrypts whole blocks. */
int probe_mbedtls_aes(uint8_t *out, const uint8_t *in, size_t length, const uint8_t *key,
                      size_t key_bytes)
{
    psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
    psa_key_id_t id = PSA_KEY_ID_NULL;
    size_t written = 0;

    psa_set_key_type(&attributes, PSA_KEY_TYPE_AES);
    psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_ENCRYPT);
    psa_set_key_algorithm(&attributes, PSA_ALG_ECB_NO_PADDING);

    psa_status_t status = psa_import_key(&attributes, key, key_bytes, &id);

    if (status == PSA_SUCCESS) {
        status = psa_cipher_encrypt(id, PSA_ALG_ECB_NO_PADDING, in, length, out, length, &written);
    }
    psa_destroy_key(id);
    return status;
}

#endif
