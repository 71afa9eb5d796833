/* Text that came from a user, on its way into a report. It may hold any bytes. */
#ifndef SIM_BASE_TEXT_H
#define SIM_BASE_TEXT_H

#include <stdint.h>
#include <stdio.h>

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
