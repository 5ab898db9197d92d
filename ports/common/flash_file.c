#include "flash_file.h"

#include "platform.h"

#include <string.h>

int flash_file_read(void *context, uint32_t offset, uint8_t *out, size_t length)
{
    int file = *(int *)context;

    return platform_seek(file, offset) && platform_read(file, out, length) ? 0 : -1;
}

int flash_file_program(void *context, uint32_t offset, const uint8_t *bytes, size_t length)
{
    int file = *(int *)context;

    return platform_seek(file, offset) && platform_write(file, bytes, length) ? 0 : -1;
}

int flash_file_erase(void *context, uint32_t block)
{
    int file = *(int *)context;
    uint8_t erased[256];
    bool done = platform_seek(file, (size_t)block * CONFIG_PORT_FLASH_BLOCK_BYTES);

    memset(erased, FLASH_FILE_ERASED, sizeof(erased));
    for (size_t at = 0; at < CONFIG_PORT_FLASH_BLOCK_BYTES && done; at += sizeof(erased)) {
        done = platform_write(file, erased, sizeof(erased));
    }
    return done ? 0 : -1;
}
