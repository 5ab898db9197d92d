/* The two macros that the KEMs take from PQClean's compat.h, which needs glibc in some releases. */
#ifndef PQCLEAN_SHIM_COMPAT_H
#define PQCLEAN_SHIM_COMPAT_H

/* Only Classic McEliece's key generation uses this, and always with the same count. */
#define PQCLEAN_VLA(type, name, count) type name[count]

#define PQCLEAN_PREVENT_BRANCH_HACK(value) __asm__("" : "+r"(value));

#endif
