/*
 * A text file, line by line, in constant memory. Lines may end in LF, CRLF or CR, and a UTF-8
 * byte-order mark is skipped.
 */
#ifndef SIM_BASE_LINES_H
#define SIM_BASE_LINES_H

#include <stdio.h>

#include "base/memory.h"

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

/* Sets a bad-input error that begins with the file and the line. */
void lines_error(const struct lines *lines, struct error *error, const char *format, ...)
    PRINTF_LIKE(3, 4);
#define LINES_FAIL(...) (lines_error(__VA_ARGS__), false)

/* Cuts blanks, no-break spaces included, off both ends, in place. */
char *text_trim(char *text);

/* The value of a hex digit, or 16 if it is none. */
static inline unsigned text_digit(char character)
{
    const unsigned digit = (unsigned char)character - (unsigned)'0';
    const unsigned letter = ((unsigned char)character | 0x20U) - (unsigned)'a';
    return digit < 10 ? digit : letter < 6 ? letter + 10 : 16;
}

/* All of `text` as a whole number: decimal, or hex after $ or 0x, with an optional sign. */
bool text_to_number(const char *text, int64_t *number);

#endif
