/* Folders, and scratch folders that do not outlive twin64. */
#ifndef SIM_BASE_FOLDER_H
#define SIM_BASE_FOLDER_H

#include "base/error.h"

bool folder_exists(const char *path);

/* With its parents. It may be there already. */
bool folder_make(const char *path, struct error *error);

/* With all that it holds. A link is removed, and not followed. */
void folder_remove(const char *path);

/* The names in it, in order, ending with NULL. None if it cannot be read. */
char **folder_list(const char *path);
void folder_free_list(char **names);

/* A new, private folder in the system's place for temporary files. */
char *scratch_open(struct error *error);

/* Removes it with all that it holds, and frees the name. It may be NULL. */
void scratch_close(char *path);

#endif
