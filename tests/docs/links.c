/* Every link in the manual leads to a file and a heading, and so does every page that code names.
 */
#include <ctype.h>
#include <glob.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "support/support.h"

static char *read_page(const char *path)
{
    struct buffer page;
    struct error error;
    ck_assert_msg(file_read(path, 1 << 20, &page, &error), "%s", error.message);
    return (char *)page.bytes;
}

/* As GitHub makes an anchor: in lower case, with hyphens for spaces and no other punctuation. */
static bool heading_has_anchor(const char *heading, const char *anchor)
{
    for (const char *at = heading + strspn(heading, "# "); *at != '\n' && *at != '\0'; ++at) {
        const int letter = *at == ' ' ? '-' : tolower((unsigned char)*at);
        if ((isalnum(letter) || letter == '-' || letter == '_') && letter != *anchor++) {
            return false;
        }
    }
    return *anchor == '\0';
}

static bool page_has_anchor(const char *path, const char *anchor)
{
    char *const page = read_page(path);
    const char *heading = strstr(page, "\n#");
    while (heading != NULL && !heading_has_anchor(heading + 1, anchor)) {
        heading = strstr(heading + 1, "\n#");
    }
    free(page);
    return heading != NULL;
}

static bool link_works(const char *from, const char *link)
{
    const int folder_length = (int)(path_name(from) - from);
    const int name_length = (int)strcspn(link, "#");
    char *const path = name_length == 0
                           ? memory_printf("%s", from)
                           : memory_printf("%.*s%.*s", folder_length, from, name_length, link);
    const bool works = access(path, R_OK) == 0 &&
                       (link[name_length] == '\0' || page_has_anchor(path, link + name_length + 1));
    free(path);
    return works;
}

/* Adds a line to `broken` for each link of a page that leads nowhere. */
static void list_broken_links(const char *path, struct buffer *broken)
{
    char *const page = read_page(path);
    for (char *link = page; (link = strstr(link, "](")) != NULL;) {
        link += 2;
        char *const end = strchr(link, ')');
        ck_assert_ptr_nonnull(end);
        *end = '\0';
        if (strstr(link, "://") == NULL && !link_works(path, link)) {
            buffer_print(broken, "%s: %s\n", path, link);
        }
        link = end + 1;
    }
    free(page);
}

START_TEST(every_link_works)
{
    glob_t pages;
    struct buffer broken = {0};
    ck_assert(chdir(SOURCE_FOLDER) == 0 && glob("*.md", 0, NULL, &pages) == 0 &&
              glob("docs/*.md", GLOB_APPEND, NULL, &pages) == 0 &&
              glob("docs/*/*.md", GLOB_APPEND, NULL, &pages) == 0);
    for (size_t at = 0; at < pages.gl_pathc; ++at) {
        list_broken_links(pages.gl_pathv[at], &broken);
    }
    ck_assert_msg(broken.size == 0, "these lead nowhere:\n%.4000s", broken.bytes);
    globfree(&pages);
}
END_TEST

START_TEST(a_broken_link_is_found)
{
    struct buffer broken = {0};
    write_text("a.md", "# A\n\n## The PC's `run`\n\n[1](#the-pcs-run) [2](a.md#the-pcs) [3](b.md)");
    list_broken_links("a.md", &broken);
    ck_assert_str_eq((const char *)broken.bytes, "a.md: a.md#the-pcs\na.md: b.md\n");
    free(broken.bytes);
}
END_TEST

START_TEST(every_page_that_code_names_exists)
{
    shell_expect(0, "cd $SOURCE && "
                    "pages=$(grep -rhoI 'docs/[a-z/-]*\\.md' cmake examples model scripts sim) && "
                    "ls $pages");
}
END_TEST

START_TEST(the_readme_lists_every_page)
{
    shell_expect(0, "cd $SOURCE && for page in docs/*.md docs/*/*.md; do "
                    "grep -q \"($page)\" README.md || { echo $page; exit 1; }; done");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_link_works);
    tcase_add_test(tests, a_broken_link_is_found);
    tcase_add_test(tests, every_page_that_code_names_exists);
    tcase_add_test(tests, the_readme_lists_every_page);
}
