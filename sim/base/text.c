#include "base/text.h"

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

/* What XML allows, less the controls, which a terminal would obey. */
static bool is_printable(uint32_t code_point)
{
    if (code_point < 0xA0) {
        return (code_point >= ' ' && code_point <= '~') || code_point == '\t' || code_point == '\n';
    }
    return code_point < 0xD800 || (code_point >= 0xE000 && code_point <= 0xFFFD) ||
           (code_point >= 0x10000 && code_point <= 0x10FFFF);
}

/* The length of the printable character that the bytes begin with, or 0. */
static size_t measure(const uint8_t *bytes, size_t size)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    if (*bytes < 0x80) {
        return is_printable(*bytes);
    }
    const size_t length = *bytes >= 0xF0 ? 4 : *bytes >= 0xE0 ? 3 : 2;
    if (*bytes < 0xC0 || *bytes >= 0xF8 || length > size) {
        return 0;
    }
    uint32_t code_point = *bytes & 0x7FU >> length;
    for (size_t at = 1; at < length; ++at) {
        if ((bytes[at] & 0xC0) != 0x80) {
            return 0;
        }
        code_point = code_point << 6 | (bytes[at] & 0x3FU);
    }
    return code_point >= least[length] && is_printable(code_point) ? length : 0;
}

void text_write(const char *text, size_t size, enum text_form form, FILE *file)
{
    static const char marks[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    size_t written = 0;
    for (size_t at = 0; at < size;) {
        const size_t length = measure((const uint8_t *)text + at, size - at);
        const char *const mark =
            form == TEXT_MARKUP && length == 1 ? strchr(marks, text[at]) : NULL;
        if (length > 0 && mark == NULL) {
            at += length;
            continue;
        }
        fwrite(text + written, 1, at - written, file);
        fputs(mark != NULL ? entities[mark - marks] : "\xEF\xBF\xBD", file);
        written = ++at;
    }
    fwrite(text + written, 1, size - written, file);
}

uint32_t text_hash(const char *text)
{
    uint32_t hash = 2166136261U;
    for (; *text != '\0'; ++text) {
        hash = (hash ^ (uint8_t)*text) * 16777619U;
    }
    return hash;
}
