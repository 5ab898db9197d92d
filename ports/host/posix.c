#include "platform.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/random.h>
#include <time.h>
#include <unistd.h>

int platform_open(const char *path, enum platform_access access)
{
    static const int flags[] = {
        [PLATFORM_READ] = O_RDONLY, [PLATFORM_WRITE] = O_WRONLY, [PLATFORM_UPDATE] = O_RDWR};

    return open(path, flags[access]);
}

bool platform_read(int file, void *out, size_t length)
{
    for (size_t done = 0; done < length;) {
        ssize_t moved = read(file, (uint8_t *)out + done, length - done);

        if (moved <= 0) {
            return false;
        }
        done += moved;
    }
    return true;
}

bool platform_write(int file, const void *in, size_t length)
{
    return write(file, in, length) == (ssize_t)length;
}

bool platform_seek(int file, size_t offset)
{
    return lseek(file, (off_t)offset, SEEK_SET) >= 0;
}

bool platform_random(void *out, size_t length)
{
    return getrandom(out, length, 0) == (ssize_t)length;
}

uint64_t platform_microseconds(void)
{
    struct timespec now;

    clock_gettime(CLOCK_MONOTONIC, &now);
    return (uint64_t)now.tv_sec * 1000000 + (uint64_t)now.tv_nsec / 1000;
}

void platform_sleep(uint32_t milliseconds)
{
    struct timespec left = {milliseconds / 1000, milliseconds % 1000 * 1000000L};

    while (nanosleep(&left, &left) != 0) {
    }
}

void platform_print(const char *text)
{
    (void)fputs(text, stderr);
}

void platform_exit(int status)
{
    exit(status);
}
