/*
 * Follows the manual's guides, block by block:
 *
 *   sh      commands, one on each line. Only a command whose output is shown may fail
 *   text    whole lines that the last command printed, in order. "..." stands for any text
 *   diff    an edit to the file that its first line names
 *   other   a whole file, whose first line is a comment that begins with the file's name
 */
#include <fnmatch.h>
#include <stdio.h>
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

static bool line_matches(const char *shown, const char *printed)
{
    struct buffer pattern = {0};
    for (const char *at = shown; *at != '\0';) {
        if (strncmp(at, "...", 3) == 0) {
            buffer_print(&pattern, "*");
            at += 3;
        } else {
            buffer_print(&pattern, "\\%c", *at++);
        }
    }
    const bool matches = fnmatch((const char *)pattern.bytes, printed, 0) == 0;
    free(pattern.bytes);
    return matches;
}

static void check_output(char *block)
{
    char *const output = memory_printf("%s", last.out);
    char *unread = output;
    char *rest = NULL;
    for (char *line = strtok_r(block, "\n", &rest); line != NULL;
         line = strtok_r(NULL, "\n", &rest)) {
        bool is_found = strcmp(line, "...") == 0;
        while (!is_found) {
            char *const end = strchr(unread, '\n');
            ck_assert_msg(end != NULL, "%s\ndoes not print:\n%s\nin its place in:\n%.3000s%.1000s",
                          last_command, line, last.out, last.err);
            *end = '\0';
            is_found = line_matches(line, unread);
            unread = end + 1;
        }
    }
    free(output);
    last.status = 0;
}

static void write_file(const char *block)
{
    char name[64];
    ck_assert_msg(sscanf(block, "%*s %63[^: \n]", name) == 1, "this names no file:\n%s", block);
    char *const text = memory_printf("%s\n", block);
    write_text(name, text);
    free(text);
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

/* Returns the number of blocks. */
static size_t follow(char *page)
{
    size_t count = 0;
    for (char *fence = page; (fence = strstr(fence, "\n```")) != NULL; ++count) {
        const char *const kind = fence + 4;
        char *const block = strchr(kind, '\n') + 1;
        fence = strstr(block, "\n```");
        ck_assert_ptr_nonnull(fence);
        *fence++ = '\0';
        if (strncmp(kind, "sh\n", 3) == 0) {
            run_commands(block);
        } else if (strncmp(kind, "text\n", 5) == 0) {
            check_output(block);
        } else if (strncmp(kind, "diff\n", 5) == 0) {
            apply_edit(block);
        } else {
            write_file(block);
        }
    }
    assert_last_has_succeeded();
    return count;
}

static const char *const guides[] = {SOURCE_FOLDER "/docs/programs.md",
                                     SOURCE_FOLDER "/docs/tutorial.md",
                                     SOURCE_FOLDER "/docs/porting.md"};

START_TEST(a_guide_does_what_it_says)
{
    struct buffer page;
    struct error error;
    ck_assert(file_read(guides[_i], 1 << 20, &page, &error));
    ck_assert_uint_ge(follow((char *)page.bytes), 10);
    free(page.bytes);
}
END_TEST

#define BLOCK(kind, lines) "\n```" kind "\n" lines "\n```"

static const char *const wrong_pages[] = {BLOCK("sh", "false"),
                                          BLOCK("sh", "false\ntrue") BLOCK("text", "..."),
                                          BLOCK("sh", "echo 10 frames") BLOCK("text", "0 frames"),
                                          BLOCK("sh", "echo ab") BLOCK("text", "a*"),
                                          BLOCK("sh", "echo a; echo b") BLOCK("text", "b\na"),
                                          BLOCK("c", "/* a.c: one */")
                                              BLOCK("diff", "--- a.c\n-two\n+three")};

START_TEST(a_wrong_page_fails)
{
    char *const page = memory_printf("%s", wrong_pages[_i]);
    follow(page);
    free(page);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_guide_does_what_it_says, 0, (int)COUNT_OF(guides));
    /* A failed assertion ends a test's process with this status. */
    tcase_add_loop_exit_test(tests, a_wrong_page_fails, 1, 0, (int)COUNT_OF(wrong_pages));
}
