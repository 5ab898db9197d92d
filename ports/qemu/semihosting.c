/* The platform, by ARM's semihosting calls. A board without a debugger would halt on them. */
#include "semihosting.h"

#include "platform.h"

#include <string.h>

enum operation {
    SYS_OPEN = 0x01,
    SYS_WRITE0 = 0x04,
    SYS_WRITE = 0x05,
    SYS_READ = 0x06,
    SYS_SEEK = 0x0A,
    SYS_GET_CMDLINE = 0x15,
    SYS_EXIT_EXTENDED = 0x20,
    SYS_ELAPSED = 0x30,
};

#define APPLICATION_EXIT 0x20026

static int call(enum operation operation, const void *parameters)
{
    register int result __asm__("r0") = operation;
    register const void *block __asm__("r1") = parameters;

    __asm__ volatile("bkpt 0xab" : "+r"(result) : "r"(block) : "memory");
    return result;
}

/* A transfer answers with the number of bytes that it did not move. */
static bool transfer(enum operation operation, int file, uintptr_t address, size_t length)
{
    while (length > 0) {
        size_t left = call(operation, (uintptr_t[]){file, address, length});

        if (left >= length) {
            return false;
        }
        address += length - left;
        length = left;
    }
    return true;
}

int semihosting_arguments(char **words, int capacity)
{
    static char line[64];
    int count = 0;

    if (call(SYS_GET_CMDLINE, (uintptr_t[]){(uintptr_t)line, sizeof(line)}) != 0) {
        return 0;
    }
    for (char *at = line; *at != '\0'; at++) {
        if (*at == ' ') {
            *at = '\0';
        } else if ((at == line || at[-1] == '\0') && count < capacity) {
            words[count++] = at;
        }
    }
    return count;
}

int platform_open(const char *path, enum platform_access access)
{
    static const uint8_t fopen_modes[] = {
        [PLATFORM_READ] = 1, [PLATFORM_WRITE] = 5, [PLATFORM_UPDATE] = 3};

    return call(SYS_OPEN, (uintptr_t[]){(uintptr_t)path, fopen_modes[access], strlen(path)});
}

bool platform_read(int file, void *out, size_t length)
{
    return transfer(SYS_READ, file, (uintptr_t)out, length);
}

bool platform_write(int file, const void *in, size_t length)
{
    return transfer(SYS_WRITE, file, (uintptr_t)in, length);
}

bool platform_seek(int file, size_t offset)
{
    return call(SYS_SEEK, (uintptr_t[]){file, offset}) == 0;
}

bool platform_random(void *out, size_t length)
{
    static int source = -1;

    if (source < 0) {
        source = platform_open("/dev/urandom", PLATFORM_READ);
    }
    return platform_read(source, out, length);
}

uint64_t platform_microseconds(void)
{
    uint64_t nanoseconds = 0;

    call(SYS_ELAPSED, &nanoseconds);
    return nanoseconds / 1000;
}

void platform_sleep(uint32_t milliseconds)
{
    uint64_t end = platform_microseconds() + (uint64_t)milliseconds * 1000;

    while (platform_microseconds() < end) {
    }
}

void platform_print(const char *text)
{
    call(SYS_WRITE0, text);
}

void platform_exit(int status)
{
    for (;;) {
        call(SYS_EXIT_EXTENDED, (uintptr_t[]){APPLICATION_EXIT, status});
    }
}
