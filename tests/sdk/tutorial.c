/*
 * Follows docs/tutorial.md. A `sh` block is run line by line. A `text` block is what the last
 * command printed; only a command that has one may fail. A `diff` block is an edit to the file that
 * its first line names.
 */
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "support/support.h"

/* The window is asked to close once it has been open for a moment. */
#define WINDOW "SDL_VIDEODRIVER=dummy SDL_AUDIODRIVER=dummy timeout --preserve-status -s INT 2 "

static struct shell_result last;
static const char *last_command = "";

static void assert_last_has_succeeded(void)
{
    ck_assert_msg(last.status == 0, "%s\nfails:\n%.2000s%.2000s", last_command, last.out, last.err);
}

static void run_commands(char *block)
{
    char *rest = NULL;
    for (char *line = strtok_r(block, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        assert_last_has_succeeded();
        last_command = line;
        if (strncmp(line, "cd ", 3) == 0) {
            ck_assert(chdir(line + 3) == 0);
        } else {
            last = shell("%s%s", strncmp(line, "twin64 play", 11) == 0 ? WINDOW : "", line);
        }
    }
}

static void check_output(char *block)
{
    char *rest = NULL;
    for (char *line = strtok_r(block, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        assert_contains(last.out, line);
    }
    last.status = 0;
}

static void apply_edit(char *block)
{
    struct buffer old = {0};
    struct buffer new = {0};
    struct buffer file;
    struct error error;
    char *rest = NULL;
    const char *const path = strtok_r(block, "\n", &rest) + strlen("--- ");
    for (const char *line = NULL; (line = strtok_r(NULL, "\n", &rest)) != NULL;) {
        buffer_print(&old, "%s%s", *line != '+' ? line + 1 : "", *line != '+' ? "\n" : "");
        buffer_print(&new, "%s%s", *line != '-' ? line + 1 : "", *line != '-' ? "\n" : "");
    }
    ck_assert(old.size > 0 && file_read(path, 1 << 20, &file, &error));
    const char *const text = (const char *)file.bytes;
    const char *const place = strstr(text, (const char *)old.bytes);
    ck_assert_msg(place != NULL, "%s lacks:\n%s", path, old.bytes);
    char *const edited =
        memory_printf("%.*s%s%s", (int)(place - text), text, new.bytes, place + old.size);
    write_text(path, edited);
    free(edited);
    free(file.bytes);
    free(old.bytes);
    free(new.bytes);
}

START_TEST(the_tutorial_does_what_it_says)
{
    struct buffer page;
    struct error error;
    ck_assert(file_read(SOURCE_FOLDER "/docs/tutorial.md", 1 << 20, &page, &error));
    size_t count = 0;
    for (char *fence = (char *)page.bytes; (fence = strstr(fence, "\n```")) != NULL; ++count) {
        const char *const kind = fence + 4;
        char *const block = strchr(kind, '\n') + 1;
        fence = strstr(block, "\n```");
        ck_assert_ptr_nonnull(fence);
        *fence++ = '\0';
        (*kind == 's' ? run_commands : *kind == 't' ? check_output : apply_edit)(block);
    }
    assert_last_has_succeeded();
    ck_assert_uint_ge(count, 10);
    free(page.bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, the_tutorial_does_what_it_says);
}
