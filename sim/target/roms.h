/* The C64's ROMs, read from their files. */
#ifndef SIM_TARGET_ROMS_H
#define SIM_TARGET_ROMS_H

#include "hardware/c64/banks.h"
#include "target/vice/find.h"

/*
 * cc65's library, and many programs, call three routines inside Commodore's KERNAL by their
 * addresses. The free KERNAL has other code there, so both of these give a copy of it that has the
 * three as well, and whose calls for files are repaired. Any other KERNAL is left as it is.
 */
bool roms_read(struct roms *roms, const struct vice_files *files, struct error *error);

/* For VICE: puts that copy in `folder`, and names it in `files`. */
bool roms_write_kernal(struct vice_files *files, const char *folder, struct error *error);

#endif
