/*
 * Sends what a game prints to stderr, since stdout may be carrying JSON, a trace or a script.
 * Within a module, these definitions take the place of the C library's.
 */
#undef _FORTIFY_SOURCE
#include <stdarg.h>
#include <stdio.h>

/* NOLINTBEGIN(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier) */

#ifdef _WIN32
/* Here stdout is a call through this import, which the linker wraps. printf is inline code. */
extern FILE *(*__real___imp___acrt_iob_func)(unsigned index);

static FILE *standard_stream(unsigned index)
{
    return __real___imp___acrt_iob_func(index == 1 ? 2 : index);
}

FILE *(*__wrap___imp___acrt_iob_func)(unsigned index) = standard_stream;
#else
__attribute__((visibility("hidden"))) FILE *stdout;

__attribute__((constructor)) static void redirect_stdout(void)
{
    stdout = stderr;
}

#define PRINT_TO_STDERR(format)                            \
    va_list arguments;                                     \
    va_start(arguments, format);                           \
    const int count = vfprintf(stderr, format, arguments); \
    va_end(arguments);                                     \
    return count

int printf(const char *format, ...)
{
    PRINT_TO_STDERR(format);
}

/* What printf becomes where the compiler fortifies by default. */
int __printf_chk(int level, const char *format, ...);
int __printf_chk(int level, const char *format, ...)
{
    (void)level;
    PRINT_TO_STDERR(format);
}

int vprintf(const char *format, va_list arguments)
{
    return vfprintf(stderr, format, arguments);
}
#endif

int puts(const char *text)
{
    return fprintf(stderr, "%s\n", text);
}

int putchar(int character)
{
    return fputc(character, stderr);
}

/* NOLINTEND(readability-inconsistent-declaration-parameter-name,bugprone-reserved-identifier) */
