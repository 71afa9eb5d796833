#include <stdlib.h>
#include <sys/wait.h>

#include "base/file.h"
#include "support/support.h"

static const char *take_output(const char *name, struct buffer *text)
{
    struct error error;
    char *const path = memory_printf("%s/%s", getenv("TMPDIR"), name);
    free(text->bytes);
    ck_assert_msg(file_read(path, 64 << 20, text, &error), "%s", error.message);
    remove(path);
    free(path);
    return (const char *)text->bytes;
}

/* `expected` is -1 for any status. */
static struct shell_result run(int expected, const char *format, va_list arguments)
{
    static struct buffer out;
    static struct buffer err;
    char *const command = memory_vprintf(format, arguments);
    char *const whole =
        memory_printf("{ %s\n} </dev/null >\"$TMPDIR/.out\" 2>\"$TMPDIR/.err\"", command);
    const int status = system(whole);
    const struct shell_result result = {WIFEXITED(status) ? WEXITSTATUS(status)
                                                          : 128 + WTERMSIG(status),
                                        take_output(".out", &out), take_output(".err", &err)};
    ck_assert_msg(expected < 0 || result.status == expected,
                  "%s\nexits with %d, not %d:\n%.3000s%.3000s", command, result.status, expected,
                  result.out, result.err);
    free(whole);
    free(command);
    return result;
}

struct shell_result shell(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct shell_result result = run(-1, format, arguments);
    va_end(arguments);
    return result;
}

struct shell_result shell_expect(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const struct shell_result result = run(status, format, arguments);
    va_end(arguments);
    return result;
}

void write_text(const char *path, const char *text)
{
    struct error error;
    ck_assert_msg(file_write(path, text, strlen(text), &error), "%s", error.message);
}

long long json_number(const char *text, const char *key)
{
    char *const quoted = memory_printf("\"%s\":", key);
    const char *const found = strstr(text, quoted);
    free(quoted);
    ck_assert_msg(found != NULL, "no %s in:\n%.3000s", key, text);
    return strtoll(found + strlen(key) + 3, NULL, 10);
}
