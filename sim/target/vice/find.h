/* Where VICE and its ROMs are on this machine. */
#ifndef SIM_TARGET_VICE_FIND_H
#define SIM_TARGET_VICE_FIND_H

#include "base/error.h"

enum rom {
    ROM_KERNAL,
    ROM_BASIC,
    ROM_CHARGEN,
    ROM_DRIVE, /* optional: a 1541's */
    ROM_COUNT
};

struct vice_files {
    char *program;
    char *roms[ROM_COUNT];
    char *repaired_kernal; /* which VICE loads in place of that one (roms.h); or NULL */
    bool has_free_roms;
};

/*
 * `program` and `roms` are what the user named, or NULL to try TWIN64_VICE and TWIN64_ROMS and then
 * to search. If `wants_speed`, the search prefers x64, which is not cycle-exact, to x64sc.
 */
char *vice_find_program(const char *program, bool wants_speed, struct error *error);
bool vice_find_roms(struct vice_files *files, const char *roms, struct error *error);
void vice_files_free(struct vice_files *files);

#endif
