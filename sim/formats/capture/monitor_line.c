#include "formats/capture/monitor_line.h"

#include <string.h>
#include <strings.h>

enum {
    ESCAPE = 0x1B,
    TEXT_GAP = 3,   /* blanks before the text column; bytes have one or two between them */
    GROUP_SIZE = 4, /* bytes, with one more blank before them */
    DECIMAL_DIGITS = 3,
    ADDRESS_DIGITS = 4,
    MEMORY_PREFIX = 3 + ADDRESS_DIGITS, /* >C:15f5 */
    PROMPT_SIZE = 5 + ADDRESS_DIGITS    /* (C:$15f5) */
};

/* Returns where the digits end. */
static const char *take_number(const char *text, unsigned base, uint64_t *number)
{
    uint64_t value = 0;
    for (unsigned digit = 0; (digit = text_digit(*text)) < base; ++text) {
        value = value * base + digit;
    }
    *number = value;
    return text;
}

static bool take_address(const char *text, uint16_t *address)
{
    uint64_t number = 0;
    const bool ok = take_number(text, 16, &number) == text + ADDRESS_DIGITS;
    *address = (uint16_t)number;
    return ok;
}

static const char *skip_blanks(const char *text)
{
    while (*text == ' ' || *text == '\t') {
        ++text;
    }
    return text;
}

static void strip_escapes(struct lines *lines)
{
    char *to = memchr(lines->text, ESCAPE, lines->length);
    if (to == NULL) {
        return;
    }
    for (const char *from = to; *from != '\0';) {
        if (*from != ESCAPE) {
            *to++ = *from++;
            continue;
        }
        const bool has_parameters = *++from == '[';
        for (from += has_parameters; *from >= ' ' && *from < (has_parameters ? '@' : '0');) {
            ++from;
        }
        from += *from != '\0';
    }
    *to = '\0';
    lines->length = (size_t)(to - lines->text);
}

static const char *skip_prompts(const char *text, bool *has_prompt)
{
    *has_prompt = false;
    uint16_t address = 0;
    for (text = skip_blanks(text);
         text[0] == '(' && text[1] != '\0' && strncmp(text + 2, ":$", 2) == 0 &&
         take_address(text + 4, &address) && text[PROMPT_SIZE - 1] == ')';
         text = skip_blanks(text + PROMPT_SIZE)) {
        *has_prompt = true;
    }
    return text;
}

static bool ends_word(char character)
{
    return character == ' ' || character == '\0' || character == '\t';
}

/* Two hex digits, or three decimal ones after `radix d`. Returns its length, or 0. */
static size_t take_byte(const char *text, uint8_t *byte)
{
    const unsigned high = text_digit(text[0]);
    const unsigned low = high < 16 ? text_digit(text[1]) : 16;
    if (low < 16 && ends_word(text[2])) {
        *byte = (uint8_t)(high * 16 + low);
        return 2;
    }
    uint64_t number = 0;
    if (take_number(text, 10, &number) != text + 3 || !ends_word(text[3]) || number > UINT8_MAX) {
        return 0;
    }
    *byte = (uint8_t)number;
    return 3;
}

/* Whether a text column of the bytes so far may show these characters. It can lack any others. */
static bool may_show(const struct monitor_line *line, const char *text, size_t length)
{
    size_t found = 0;
    for (size_t at = 0; at < line->count && found < length; ++at) {
        found += line->bytes[at] == (uint8_t)text[found];
    }
    return found == length;
}

/*
 * A text column can begin just like one more decimal byte. But a row has a power of two of bytes,
 * so one that goes on from here is at least as long again.
 */
static bool is_text_column(const struct monitor_line *line, const char *rest)
{
    const size_t count = (size_t)line->count;
    return (count & (count - 1)) == 0 && strspn(rest, " ") >= TEXT_GAP &&
           strlen(rest + TEXT_GAP) < count * (DECIMAL_DIGITS + 1) &&
           may_show(line, rest + TEXT_GAP, 2);
}

/*
 * Decimal bytes in columns of three, padded with zeros or, from VICE 3.9, with blanks. Only their
 * places tell 40 from $40. Returns where they end.
 */
static const char *take_decimal_columns(struct monitor_line *line, const char *rest)
{
    for (line->count = 0; line->count < MONITOR_LINE_MAX_BYTES; ++line->count) {
        const size_t gap = line->count % GROUP_SIZE == 0 ? 2 : 1;
        const size_t blanks = strspn(rest, " ");
        uint64_t number = 0;
        const char *const end = take_number(rest + blanks, 10, &number);
        if (blanks < gap || end == rest + blanks || (size_t)(end - rest) != gap + DECIMAL_DIGITS ||
            !ends_word(*end) || number > UINT8_MAX || (gap == 2 && is_text_column(line, rest))) {
            break;
        }
        line->bytes[line->count] = (uint8_t)number;
        rest = end;
    }
    return rest;
}

/* Bytes of one length, a blank or two apart, as in hex or in a paste. Returns where they end. */
static const char *take_words(struct monitor_line *line, const char *rest)
{
    size_t first_length = 0;
    for (line->count = 0; line->count < MONITOR_LINE_MAX_BYTES; ++line->count) {
        const char *const next = skip_blanks(rest);
        const size_t length =
            next - rest < TEXT_GAP ? take_byte(next, &line->bytes[line->count]) : 0;
        const bool is_padded = line->count % GROUP_SIZE != 0 && strncmp(rest, "  ", 2) == 0;
        if (length == 0 || (line->count > 0 && (length != first_length || is_padded))) {
            break;
        }
        first_length = length;
        rest = next + length;
    }
    return rest;
}

/* Whether a number follows the bytes that is not their text column. */
static bool has_stray_number(const struct monitor_line *line, const char *rest)
{
    const char *const next = skip_blanks(rest);
    const size_t digits = strspn(next, "0123456789");
    return next - rest < TEXT_GAP && digits > 0 && digits <= DECIMAL_DIGITS &&
           ends_word(next[digits]) && !may_show(line, next, digits);
}

static bool fail_cut_off(const struct lines *lines, struct error *error)
{
    return LINES_FAIL(
        lines, error,
        "the file is cut off in this line (if it is whole, end it with a line break)");
}

/* An editor may have trimmed the blanks that the text column ends in. */
static bool is_text_whole(const struct monitor_line *line, const char *rest)
{
    size_t first = 0;
    size_t end = (size_t)line->count;
    while (end > 0 && line->bytes[end - 1] == ' ') {
        --end;
    }
    while (first < end && line->bytes[first] == ' ') {
        ++first;
    }
    return line->count > 0 && strlen(skip_blanks(rest)) >= end - first;
}

static bool parse_memory(struct monitor_line *line, const char *text, const struct lines *lines,
                         struct error *error)
{
    if (!take_address(text + 3, &line->address)) {
        return lines->is_terminated ? LINES_FAIL(lines, error, "'%.8s' has no address", text)
                                    : fail_cut_off(lines, error);
    }
    const char *const first = text + MEMORY_PREFIX;
    /* With one blank, it is the output of i or mc, or a paste that has lost its spacing. */
    const bool is_spaced = skip_blanks(first) - first == 2;
    const char *rest = take_decimal_columns(line, first);
    if (line->count == 0) {
        rest = take_words(line, first);
    }
    const char *const next = skip_blanks(rest);
    const size_t count = (size_t)line->count;
    line->kind = count > 0 ? LINE_MEMORY : LINE_OTHER;
    if (!lines->is_terminated && !is_text_whole(line, rest)) {
        return fail_cut_off(lines, error);
    }
    if (is_spaced && *next != '\0' && next - rest < TEXT_GAP && *rest != '\t' &&
        (count > 0 || strcspn(next, " ") == 2)) {
        return LINES_FAIL(lines, error, "'%.*s' is not a byte", (int)strcspn(next, " "), next);
    }
    if (count > 0 && has_stray_number(line, rest)) {
        return LINES_FAIL(lines, error,
                          "this line may be decimal that has lost its columns: dump it in hex");
    }
    return true;
}

/* "#1 (Trace  exec 0870)", or "#2 (Stop on store 15f5)". */
static void parse_hit(struct monitor_line *line, const char *text)
{
    const char *const rest = skip_blanks(take_number(text + 1, 10, &line->checkpoint));
    const char *const end = *rest == '(' ? strchr(rest, ')') : NULL;
    if (end != NULL && end - rest > ADDRESS_DIGITS &&
        take_address(end - ADDRESS_DIGITS, &line->address)) {
        line->kind = LINE_HIT;
    }
}

/* The clock follows the processor's flags, where a line of disassembly has an operand. */
static void parse_clock(struct monitor_line *line, const char *text, const char *end)
{
    while (end > text && end[-1] == ' ') {
        --end;
    }
    const char *first = end;
    while (first > text && text_digit(first[-1]) < 10) {
        --first;
    }
    if (first < end && first[-1] == ' ') {
        take_number(first, 10, &line->count);
        line->kind = LINE_CLOCK;
        const char *const stack = strstr(text, "SP:");
        uint16_t pc = 0;
        uint64_t pointer = 0;
        if (stack != NULL && take_address(text + 3, &pc)) {
            take_number(stack + 3, 16, &pointer);
        }
        line->site = (uint32_t)pc << 8 | (uint8_t)pointer;
    }
}

static void parse_words(struct monitor_line *line, const char *text)
{
    static const char ignores[] = "Will ignore the next ";
    if (strncasecmp(text, ignores, sizeof ignores - 1) == 0 && strchr(text, '#') != NULL) {
        take_number(text + sizeof ignores - 1, 10, &line->count);
        take_number(strchr(text, '#') + 1, 10, &line->checkpoint);
        line->kind = LINE_IGNORES;
    } else if (strncasecmp(text, "Stopwatch reset", 15) == 0) {
        line->kind = LINE_STOPWATCH_RESET;
    } else if (strncasecmp(text, "bank ", 5) == 0) {
        line->is_ram_bank = strncasecmp(skip_blanks(text + 5), "ram", 3) == 0;
        line->kind = LINE_BANK;
    }
}

static bool is_memory(const char *text)
{
    return text[0] == '>' && (text[1] == 'C' || text[1] == 'c') && text[2] == ':';
}

bool monitor_line_is_among(const uint8_t *bytes, size_t size)
{
    for (size_t at = 0; at + MEMORY_PREFIX + 1 < size; ++at) {
        const char *const text = (const char *)bytes + at;
        uint16_t address = 0;
        if (is_memory(text) && text[MEMORY_PREFIX] == ' ' && take_address(text + 3, &address)) {
            return true;
        }
    }
    return false;
}

bool monitor_line_parse(struct monitor_line *line, struct lines *lines, struct error *error)
{
    strip_escapes(lines);
    const char *text = skip_prompts(lines->text, &line->has_prompt);
    line->kind = LINE_OTHER;
    if (*text == '#') {
        parse_hit(line, text);
    } else if (*text == '.') {
        parse_clock(line, text, lines->text + lines->length);
    } else if (*text != '>') {
        parse_words(line, text);
    }
    /* A timestamp may come first, or the command that a terminal has echoed. */
    const char *const memory = line->kind == LINE_OTHER ? strchr(text, '>') : NULL;
    if (memory != NULL && is_memory(memory)) {
        return parse_memory(line, memory, lines, error);
    }
    return lines->is_terminated ||
           !(*text == '#' || *text == '>' || *text == '.' ||
             strncasecmp(text, "Executing:", 10) == 0) ||
           fail_cut_off(lines, error);
}
