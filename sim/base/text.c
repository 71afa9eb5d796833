#include "base/text.h"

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

size_t text_decode(const char *text, size_t size, uint32_t *code_point)
{
    static const uint32_t least[] = {0, 0, 0x80, 0x800, 0x10000};
    const uint8_t *const bytes = (const uint8_t *)text;
    const size_t length = *bytes >= 0xF0 ? 4 : *bytes >= 0xE0 ? 3 : 2;
    *code_point = *bytes;
    if (*bytes < 0xC0 || *bytes >= 0xF8 || length > size) {
        return *bytes < 0x80;
    }
    *code_point &= 0x7FU >> length;
    for (size_t at = 1; at < length; ++at) {
        if ((bytes[at] & 0xC0) != 0x80) {
            return 0;
        }
        *code_point = *code_point << 6 | (bytes[at] & 0x3FU);
    }
    return *code_point >= least[length] ? length : 0;
}

bool text_begins(const void *bytes, size_t size, const char *start)
{
    return size >= strlen(start) && memcmp(bytes, start, strlen(start)) == 0;
}

void text_write(const char *text, size_t size, enum text_form form, FILE *file)
{
    static const char marks[] = "&<>\"'";
    static const char *const entities[] = {"&amp;", "&lt;", "&gt;", "&quot;", "&#39;"};
    size_t written = 0;
    for (size_t at = 0; at < size;) {
        uint32_t code_point = 0;
        const size_t length = text_decode(text + at, size - at, &code_point);
        const char *const mark =
            form == TEXT_MARKUP && length == 1 && code_point != 0 ? strchr(marks, text[at]) : NULL;
        if (length > 0 && is_printable(code_point) && mark == NULL) {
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

static bool is_blank(char character)
{
    return character == ' ' || (character >= '\t' && character <= '\r');
}

static bool is_no_break_space(const char *text)
{
    return text[0] == '\xC2' && text[1] == '\xA0';
}

char *text_trim(char *text)
{
    while (is_blank(*text) || is_no_break_space(text)) {
        text += is_blank(*text) ? 1 : 2;
    }
    for (size_t length = strlen(text);; text[length] = '\0') {
        if (length >= 1 && is_blank(text[length - 1])) {
            length -= 1;
        } else if (length >= 2 && is_no_break_space(text + length - 2)) {
            length -= 2;
        } else {
            return text;
        }
    }
}

bool text_to_number(const char *text, int64_t *number)
{
    const bool negative = *text == '-';
    text += negative || *text == '+';
    const size_t prefix = *text == '$'                                           ? 1
                          : text[0] == '0' && (text[1] == 'x' || text[1] == 'X') ? 2
                                                                                 : 0;
    const int64_t base = prefix > 0 ? 16 : 10;
    int64_t size = 0;
    text += prefix;
    do {
        const int64_t digit = text_digit(*text);
        if (digit >= base || __builtin_mul_overflow(size, base, &size) ||
            __builtin_add_overflow(size, digit, &size)) {
            return false;
        }
    } while (*++text != '\0');
    *number = negative ? -size : size;
    return true;
}
