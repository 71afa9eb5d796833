#include "subject/subject.h"

#include <stdlib.h>

#include "base/memory.h"

static void print_kinds(struct buffer *text, unsigned kinds)
{
    static const char *const names[] = {"a C64 game", "an Atari 2600 game", "another program's PRG",
                                        "a trace", "a dump"};
    for (size_t bit = 0; bit < COUNT_OF(names); ++bit) {
        if (kinds >> bit & 1) {
            const bool is_last = kinds >> bit == 1;
            buffer_print(text, "%s%s", text->size == 0 ? "" : is_last ? " or " : ", ", names[bit]);
        }
    }
}

bool subject_check(const char *what, unsigned allowed, const char *name, unsigned kind,
                   struct error *error)
{
    if ((allowed & kind) != 0) {
        return true;
    }
    struct buffer actual = {0};
    struct buffer wanted = {0};
    print_kinds(&actual, kind);
    print_kinds(&wanted, allowed);
    error_set(error, STATUS_BAD_INPUT, "%s does not apply to %s, %s: it goes with %s", what, name,
              (const char *)actual.bytes, (const char *)wanted.bytes);
    free(actual.bytes);
    free(wanted.bytes);
    return false;
}
