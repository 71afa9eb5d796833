/* The text of a program's C sources, for what its debug file does not say. */
#ifndef SIM_SUBJECT_SOURCE_TEXT_H
#define SIM_SUBJECT_SOURCE_TEXT_H

#include "subject/sources.h"

/*
 * With comments, the insides of strings and preprocessor lines blanked out. It is empty if the file
 * is assembly, is gone, or has changed since the build. The file keeps it.
 */
const char *source_text(const struct source_file *file);

/* A line of that, from 1, with no blank in it. The caller frees it. */
char *source_line_code(const struct source_file *file, uint32_t line);

/* A debug file's paths are from wherever the compiler ran, which is mostly in or above its folder.
 */
void source_file_look_beside(struct source_file *file, const char *debug_path);

/* Of the name or number that the text begins with; or 0. */
int source_word_length(const char *text);

#endif
