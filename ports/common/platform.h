/* What an image needs of the computer under it: semihosting on QEMU, POSIX on the host. */
#ifndef PORT_PLATFORM_H
#define PORT_PLATFORM_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum platform_access {
    PLATFORM_READ,
    PLATFORM_WRITE,
    PLATFORM_UPDATE,
};

/* Gives a handle, or a negative number. The file must exist. */
int platform_open(const char *path, enum platform_access access);

/* These move every byte or fail. */
bool platform_read(int file, void *out, size_t length);
bool platform_write(int file, const void *in, size_t length);
bool platform_seek(int file, size_t offset);

bool platform_random(void *out, size_t length);
uint64_t platform_microseconds(void);
void platform_sleep(uint32_t milliseconds);
void platform_print(const char *text);
_Noreturn void platform_exit(int status);

#endif
