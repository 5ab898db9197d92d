/* Raw flash in a file, with the callbacks that pakem_port wants. The context is the handle. */
#ifndef PORT_FLASH_FILE_H
#define PORT_FLASH_FILE_H

#include <stddef.h>
#include <stdint.h>

#define FLASH_FILE_ERASED 0xFF

int flash_file_read(void *context, uint32_t offset, uint8_t *out, size_t length);
int flash_file_program(void *context, uint32_t offset, const uint8_t *bytes, size_t length);
int flash_file_erase(void *context, uint32_t block);

#endif
