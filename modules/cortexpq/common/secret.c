#include <cortexpq/secret.h>

#include <string.h>

#ifdef CONFIG_CORTEXPQ_VALGRIND
#include <valgrind/memcheck.h>
#endif

void cpq_wipe(void *secret, size_t length)
{
    memset(secret, 0, length);
    __asm__ volatile("" : : "r"(secret) : "memory");
}

uint32_t cpq_equal_mask(const void *left, const void *right, size_t length)
{
    const uint8_t *left_bytes = left;
    const uint8_t *right_bytes = right;
    uint32_t difference = 0;

    for (size_t i = 0; i < length; i++) {
        difference = cpq_opaque(difference | (uint32_t)(left_bytes[i] ^ right_bytes[i]));
    }
    return cpq_opaque(0U - ((difference - 1U) >> 31));
}

void cpq_copy_if(void *out, const void *in, size_t length, uint32_t mask)
{
    uint8_t *out_bytes = out;
    const uint8_t *in_bytes = in;

    mask = cpq_opaque(mask);
    for (size_t i = 0; i < length; i++) {
        out_bytes[i] ^= (uint8_t)(mask & (out_bytes[i] ^ in_bytes[i]));
    }
}

void cpq_declassify(void *value, size_t length)
{
#ifdef CONFIG_CORTEXPQ_VALGRIND
    VALGRIND_MAKE_MEM_DEFINED(value, length);
#endif
    __asm__ volatile("" : : "r"(value), "r"(length) : "memory");
}
