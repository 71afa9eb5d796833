#include_next <stdio.h>

#ifndef SIM_SDK_MODULE_LIBC_STDIO_H
#define SIM_SDK_MODULE_LIBC_STDIO_H

#include "checked.h"

/* As snprintf with that `limit`, but it stops the game if the text runs out of its array. */
int twin64_print_to(const char *file, uint32_t line, size_t room, char *to, size_t limit,
                    const char *format, ...);
#undef snprintf
#undef sprintf
#define snprintf(to, ...) twin64_print_to(__FILE__, __LINE__, TWIN64_ROOM(to), to, __VA_ARGS__)
#define sprintf(to, ...) snprintf(to, SIZE_MAX, __VA_ARGS__)

#ifdef TWIN64_TRACED
/* The traced module plays again what the plain one has played, and has printed. */
int twin64_print_nothing(int unused, ...);
#undef fprintf
#undef printf
#undef putc
#undef putchar
#define fprintf(...) twin64_print_nothing(0, __VA_ARGS__)
#define fputc(...) twin64_print_nothing(0, __VA_ARGS__)
#define fputs(...) twin64_print_nothing(0, __VA_ARGS__)
#define printf(...) twin64_print_nothing(0, __VA_ARGS__)
#define putc(...) twin64_print_nothing(0, __VA_ARGS__)
#define putchar(...) twin64_print_nothing(0, __VA_ARGS__)
#define puts(...) twin64_print_nothing(0, __VA_ARGS__)
#define vfprintf(...) twin64_print_nothing(0, __VA_ARGS__)
#define vprintf(...) twin64_print_nothing(0, __VA_ARGS__)

#undef sscanf
#undef vsnprintf
#undef vsprintf
#undef vsscanf
#define sscanf(...) TWIN64_WRITES(sscanf, __VA_ARGS__)
#define vsnprintf(...) TWIN64_WRITES(vsnprintf, __VA_ARGS__)
#define vsprintf(...) TWIN64_WRITES(vsprintf, __VA_ARGS__)
#define vsscanf(...) TWIN64_WRITES(vsscanf, __VA_ARGS__)
#endif

#endif
