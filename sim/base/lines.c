#include "base/lines.h"

#include <errno.h>
#include <inttypes.h>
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
        lines->failed = !LINES_FAIL(lines, error, "the line is longer than the limit of %d bytes",
                                    LINES_MAX_LENGTH);
    } else if (lines->is_terminated) {
        lines->next += ending_size(ending);
        *ending = '\0';
    } else if (lines->next != lines->end) {
        lines->failed = !LINES_FAIL(lines, error, "%s", TEXT_HAS_ZERO);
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

bool lines_locate(const struct lines *lines, struct error *error)
{
    error_prefix(error, "%s:%" PRIu64 ": ", lines->path, lines->number > 0 ? lines->number : 1);
    return false;
}
