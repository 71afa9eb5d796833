/* What a recording was made with: "game rooms, data 5E1C09AA cave.json, model pal". A
 * foreign program's has no data, and ends with "step scan" or the like. */
#ifndef SIM_TARGET_ORIGIN_H
#define SIM_TARGET_ORIGIN_H

#include "target/target.h"

#define ORIGIN_SIZE 320

/* The data goes by a checksum. Its file, if `data_path` is not NULL, is named only for people. */
void origin_describe(const struct target_options *options, const char *data_path,
                     char origin[ORIGIN_SIZE]);

/* One that says nothing else, for a script that suits any build. The caller frees it. */
char *origin_of_stepping(enum stepping stepping);
bool origin_has_stepping(const char *origin, enum stepping stepping); /* `origin` may be NULL */

/* "was recorded with model ntsc, and this is model pal", to be freed. NULL if they are the same. */
char *origin_compare(const char *recorded, const char *present);

#endif
