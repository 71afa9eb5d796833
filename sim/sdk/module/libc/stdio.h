#include_next <stdio.h>

#if defined(TWIN64_TRACED) && !defined(SIM_SDK_MODULE_LIBC_STDIO_H)
#define SIM_SDK_MODULE_LIBC_STDIO_H

#include "checked.h"

int twin64_sprintf(char *to, const char *format, ...);
int twin64_snprintf(char *to, size_t room, const char *format, ...);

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

#undef snprintf
#undef sprintf
#undef sscanf
#undef vsnprintf
#undef vsprintf
#undef vsscanf
#define snprintf twin64_snprintf
#define sprintf twin64_sprintf
#define sscanf(...) TWIN64_WRITES(sscanf, __VA_ARGS__)
#define vsnprintf(...) TWIN64_WRITES(vsnprintf, __VA_ARGS__)
#define vsprintf(...) TWIN64_WRITES(vsprintf, __VA_ARGS__)
#define vsscanf(...) TWIN64_WRITES(vsscanf, __VA_ARGS__)

#endif
