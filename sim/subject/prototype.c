#include "subject/prototype.h"

#include <stdlib.h>
#include <string.h>

#include "subject/source_text.h"

#define MAX_TYPEDEF_DEPTH 8

struct type {
    int size; /* 0 if it is void or unknown */
    bool is_signed;
};

/* In the order in which they decide a type's size. An enum's depends on cc65's version. */
static const struct {
    const char *word;
    int size;
} basic_types[] = {{"struct", 0},   {"union", 0},   {"enum", 0},   {"void", 0},     {"long", 4},
                   {"char", 1},     {"short", 2},   {"int", 2},    {"unsigned", 2}, {"signed", 2},
                   {"bool", 1},     {"uint8_t", 1}, {"int8_t", 1}, {"uint16_t", 2}, {"int16_t", 2},
                   {"uint32_t", 4}, {"int32_t", 4}};

/* The next use of a whole word, from `from` on in `text`; or NULL. */
static const char *find_word(const char *text, const char *from, const char *word)
{
    for (; (from = strstr(from, word)) != NULL; ++from) {
        if ((from == text || source_word_length(from - 1) == 0) &&
            source_word_length(from + strlen(word)) == 0) {
            break;
        }
    }
    return from;
}

static bool has_word(const char *text, const char *word)
{
    return find_word(text, text, word) != NULL;
}

/* What stands before a word in its declaration or statement. The caller frees it. */
static char *text_before(const char *text, const char *word)
{
    const char *start = word;
    while (start > text && strchr(";{}", start[-1]) == NULL) {
        --start;
    }
    return memory_printf("%.*s", (int)(word - start), start);
}

static const char *skip_blanks(const char *text)
{
    return text + strspn(text, " \t\r\n");
}

/* The rest of `typedef ... name;`, to be freed; or NULL. */
static char *find_typedef(const struct sources *sources, const char *name)
{
    for (size_t at = 0; at < sources->file_count; ++at) {
        const char *const text = source_text(&sources->files[at]);
        for (const char *use = text; (use = find_word(text, use, name)) != NULL; ++use) {
            char *const before = text_before(text, use);
            const char next = *skip_blanks(use + strlen(name));
            if (has_word(before, "typedef") &&
                (next == ';' || (next == ')' && strchr(before, ')') == NULL))) {
                return before;
            }
            free(before);
        }
    }
    return NULL;
}

/* NOLINTNEXTLINE(misc-no-recursion) */
static struct type type_of(const struct sources *sources, const char *text, int depth)
{
    if (strpbrk(text, "*[(") != NULL) {
        return (struct type){2, false};
    }
    for (size_t at = 0; at < COUNT_OF(basic_types); ++at) {
        if (has_word(text, basic_types[at].word)) {
            return (struct type){basic_types[at].size,
                                 has_word(text, "int8_t") || has_word(text, "signed")};
        }
    }
    struct type type = {0};
    for (const char *word = text; *word != '\0' && type.size == 0 && depth < MAX_TYPEDEF_DEPTH;) {
        const int length = source_word_length(word);
        char *const name = memory_printf("%.*s", length, word);
        char *const definition = length > 0 ? find_typedef(sources, name) : NULL;
        type = definition != NULL ? type_of(sources, definition, depth + 1) : type;
        word += length > 0 ? length : 1;
        free(definition);
        free(name);
    }
    return type;
}

/* `list` follows the opening bracket. The last argument goes in registers, unless it is cdecl. */
static int pushed_bytes(const struct sources *sources, const char *list, bool is_cdecl)
{
    int pushed = 0;
    int nesting = 0;
    for (const char *start = list, *end = list; *end != '\0'; ++end) {
        nesting += (*end == '(') - (*end == ')');
        if (nesting >= 0 && (nesting > 0 || *end != ',')) {
            continue;
        }
        char *const parameter = memory_printf("%.*s", (int)(end - start), start);
        const int size = type_of(sources, parameter, 0).size;
        const bool is_variadic = strstr(parameter, "...") != NULL;
        const bool is_void = size == 0 && has_word(parameter, "void");
        const bool is_empty = *skip_blanks(parameter) == '\0';
        free(parameter);
        if (is_variadic) {
            return PUSHED_IN_Y;
        }
        if (nesting < 0 && !is_empty && (is_void || !is_cdecl)) {
            return pushed;
        }
        pushed = size == 0 || pushed < 0 ? PUSHED_UNKNOWN : pushed + size;
        if (nesting < 0) {
            return pushed;
        }
        start = end + 1;
    }
    return PUSHED_UNKNOWN;
}

static bool is_outside_braces(const char *text, const char *place)
{
    int depth = 0;
    for (; text < place; ++text) {
        depth += (*text == '{') - (*text == '}');
    }
    return depth <= 0;
}

struct prototype prototype_find(const struct sources *sources, const char *name)
{
    for (size_t at = 0; at < sources->file_count; ++at) {
        const char *const text = source_text(&sources->files[at]);
        for (const char *use = text; (use = find_word(text, use, name)) != NULL; ++use) {
            const char *const bracket = skip_blanks(use + strlen(name));
            char *const before = text_before(text, use);
            if (*bracket == '(' && !has_word(before, "static") &&
                (has_word(before, "extern") || is_outside_braces(text, use))) {
                const struct type result = type_of(sources, before, 0);
                const bool is_cdecl = strstr(before, "cdecl") || strstr(before, "CDECL");
                free(before);
                return (struct prototype){pushed_bytes(sources, bracket + 1, is_cdecl),
                                          result.size == 1, result.is_signed};
            }
            free(before);
        }
    }
    return (struct prototype){.pushed = PUSHED_UNKNOWN};
}
