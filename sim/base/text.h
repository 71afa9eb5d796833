/* Text that came from a user, and so may hold any bytes: reading it, and writing it to a report. */
#ifndef SIM_BASE_TEXT_H
#define SIM_BASE_TEXT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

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

/* Whether `size` bytes begin with the characters of `start`. */
bool text_begins(const void *bytes, size_t size, const char *start);

/* The length of the UTF-8 character that the bytes begin with, or 0 if they are not one. */
size_t text_decode(const char *text, size_t size, uint32_t *code_point);

/* The ending of a noun that follows this number. */
static inline const char *plural_of(uint64_t count)
{
    return count == 1 ? "" : "s";
}

enum text_form {
    TEXT_PLAIN,
    TEXT_MARKUP /* for HTML or XML, within an element or a quoted attribute */
};

/*
 * Writes valid UTF-8. Each byte that is none, and each control character but a tab or a new line,
 * becomes U+FFFD.
 */
void text_write(const char *text, size_t size, enum text_form form, FILE *file);

/* FNV-1a, for an id that is the same in every process. */
uint32_t text_hash(const char *text);

#endif
