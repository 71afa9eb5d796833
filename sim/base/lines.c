#include "base/lines.h"

#include <errno.h>
#include <inttypes.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"

enum {
    BLOCK_SIZE = 4 * (LINES_MAX_LENGTH + 1)
};

static const char byte_order_mark[] = "\xEF\xBB\xBF";

void lines_from_text(struct lines *lines, const char *text, const char *path)
{
    *lines = (struct lines){
        .path = path, .block = memory_printf("%s", text), .end = strlen(text), .at_end = true};
}

bool lines_open(struct lines *lines, const char *path, struct error *error)
{
    FILE *const file = file_open(path, error);
    if (file != NULL) {
        *lines = (struct lines){.path = path, .file = file, .block = memory_new(BLOCK_SIZE + 1, 1)};
    }
    return file != NULL;
}

/* Keeps a whole line of the greatest length, with its ending, ahead of `next`. */
static bool refill(struct lines *lines, struct error *error)
{
    const size_t left = lines->end - lines->next;
    if (lines->at_end || left > LINES_MAX_LENGTH + 6) {
        return true;
    }
    memmove(lines->block, lines->block + lines->next, left);
    lines->next = 0;
    lines->end = left + fread(lines->block + left, 1, BLOCK_SIZE - left, lines->file);
    lines->block[lines->end] = '\0';
    lines->at_end = lines->end < BLOCK_SIZE;
    if (ferror(lines->file)) {
        return FAIL(error, STATUS_BAD_INPUT, "%s: %s", lines->path, strerror(errno));
    }
    return true;
}

const uint8_t *lines_peek(struct lines *lines, size_t *size, struct error *error)
{
    const bool ok = refill(lines, error);
    *size = lines->end;
    return ok ? (const uint8_t *)lines->block : NULL;
}

bool lines_take_all(struct lines *lines, size_t limit, struct buffer *contents, struct error *error)
{
    *contents = (struct buffer){0};
    do {
        if (!refill(lines, error)) {
            return false;
        }
        buffer_append(contents, lines->block, lines->end);
        lines->next = lines->end;
    } while (!lines->at_end && contents->size <= limit);
    buffer_append(contents, "", 1);
    --contents->size;
    return contents->size <= limit ||
           FAIL(error, STATUS_BAD_INPUT, "%s: larger than the limit of %zu bytes", lines->path,
                limit);
}

/* A terminal's log, or a file twice converted for Windows, has CR CR LF. */
static size_t ending_size(const char *ending)
{
    if (ending[0] != '\r') {
        return 1;
    }
    return ending[1] == '\n' ? 2 : ending[1] == '\r' && ending[2] == '\n' ? 3 : 1;
}

bool lines_next(struct lines *lines, struct error *error)
{
    lines->failed = !refill(lines, error);
    if (lines->number == 0 && strncmp(lines->block, byte_order_mark, 3) == 0) {
        lines->next = 3;
    }
    if (lines->failed || lines->next == lines->end) {
        return false;
    }
    ++lines->number;
    lines->text = lines->block + lines->next;
    lines->length = strcspn(lines->text, "\r\n");
    while (lines->allows_zeros && lines->text[lines->length] == '\0' &&
           lines->next + lines->length != lines->end) {
        lines->text[lines->length] = '.';
        lines->length += strcspn(lines->text + lines->length, "\r\n");
    }
    lines->next += lines->length;
    char *const ending = lines->text + lines->length;
    lines->is_terminated = *ending != '\0';
    if (lines->length > LINES_MAX_LENGTH) {
        lines_error(lines, error, "the line is longer than the limit of %d bytes",
                    LINES_MAX_LENGTH);
        lines->failed = true;
    } else if (lines->is_terminated) {
        lines->next += ending_size(ending);
        *ending = '\0';
    } else if (lines->next != lines->end) {
        lines_error(lines, error, "%s", TEXT_HAS_ZERO);
        lines->failed = true;
    }
    return !lines->failed;
}

void lines_close(struct lines *lines)
{
    if (lines->file != NULL) {
        file_close(lines->file);
    }
    free(lines->block);
}

void lines_error(const struct lines *lines, struct error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
    error->status = STATUS_BAD_INPUT;
    error_prefix(error, "%s:%" PRIu64 ": ", lines->path, lines->number > 0 ? lines->number : 1);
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
