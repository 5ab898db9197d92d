/* Gives Mbed TLS its arena and its randomness, as Zephyr does by itself. */
#include "platform.h"

#include <mbedtls/memory_buffer_alloc.h>
#include <psa/crypto.h>

_Alignas(8) uint8_t port_mbedtls_arena[CONFIG_PORT_MBEDTLS_ARENA_BYTES];

__attribute__((constructor)) static void start_arena(void)
{
    mbedtls_memory_buffer_alloc_init(port_mbedtls_arena, sizeof(port_mbedtls_arena));
}

psa_status_t mbedtls_psa_external_get_random(mbedtls_psa_external_random_context_t *context,
                                             uint8_t *output, size_t output_size,
                                             size_t *output_length)
{
    (void)context;
    *output_length = output_size;
    return platform_random(output, output_size) ? PSA_SUCCESS : PSA_ERROR_INSUFFICIENT_ENTROPY;
}
