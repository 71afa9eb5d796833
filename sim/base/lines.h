/*
 * A text file, line by line, in constant memory. Lines may end in LF, CRLF or CR, and a UTF-8
 * byte-order mark is skipped.
 */
#ifndef SIM_BASE_LINES_H
#define SIM_BASE_LINES_H

#include <stdio.h>

#include "base/memory.h"
#include "base/text.h"

#define LINES_MAX_LENGTH 65535
#define TEXT_HAS_ZERO "this holds a zero byte, as UTF-16 and binary files do: save it as UTF-8 text"

struct lines {
    const char *path;
    uint64_t number;    /* of the current line, from 1 */
    char *text;         /* the current line without its ending; the caller may change it */
    size_t length;      /* of text */
    bool is_terminated; /* false for a last line with no ending, as in a file that was cut off */
    bool failed;        /* lines_next stopped at an error, not at the end */
    bool allows_zeros;  /* the caller may set this: a zero byte then reads as a dot */

    FILE *file;
    char *block;
    size_t next; /* in block */
    size_t end;
    bool at_end;
};

bool lines_open(struct lines *lines, const char *path, struct error *error);

/* The same for text in memory, which it copies. */
void lines_from_text(struct lines *lines, const char *text, const char *path);

/* False at the end, and at an error, which sets `failed`. */
bool lines_next(struct lines *lines, struct error *error);

/* Before the first line: the file's first bytes, as many as a line may have or more. Or NULL. */
const uint8_t *lines_peek(struct lines *lines, size_t *size, struct error *error);

/* In place of lines, after a peek: the whole file, with a zero after it as from file_read. */
bool lines_take_all(struct lines *lines, size_t limit, struct buffer *contents,
                    struct error *error);

void lines_close(struct lines *lines);

/* Puts the file and the line before an error's message. Returns false. */
bool lines_locate(const struct lines *lines, struct error *error);
#define LINES_FAIL(lines, error, ...) \
    (error_set(error, STATUS_BAD_INPUT, __VA_ARGS__), lines_locate(lines, error), false)

#endif
