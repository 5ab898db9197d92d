/* Mbed TLS's X25519 with the arguments of ours, as a reference. */
#include <stdint.h>

#ifdef CONFIG_PORT_MBEDTLS_X25519

#include <psa/crypto.h>

int probe_mbedtls_x25519(uint8_t out[32], const uint8_t scalar[32], const uint8_t u[32])
{
    psa_key_attributes_t attributes = PSA_KEY_ATTRIBUTES_INIT;
    psa_key_id_t key = PSA_KEY_ID_NULL;
    size_t length = 0;
    psa_status_t status = psa_crypto_init();

    psa_set_key_type(&attributes, PSA_KEY_TYPE_ECC_KEY_PAIR(PSA_ECC_FAMILY_MONTGOMERY));
    psa_set_key_usage_flags(&attributes, PSA_KEY_USAGE_DERIVE);
    psa_set_key_algorithm(&attributes, PSA_ALG_ECDH);
    if (status == PSA_SUCCESS) {
        status = psa_import_key(&attributes, scalar, 32, &key);
    }
    if (status == PSA_SUCCESS) {
        status = psa_raw_key_agreement(PSA_ALG_ECDH, key, u, 32, out, 32, &length);
    }
    psa_destroy_key(key);
    return status;
}

#endif
