#ifndef PORT_QEMU_SEMIHOSTING_H
#define PORT_QEMU_SEMIHOSTING_H

/* Splits QEMU's `arg=` options into at most `capacity` words and says how many there are. */
int semihosting_arguments(char **words, int capacity);

#endif
