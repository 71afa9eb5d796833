/* What a batch has Stella's debugger do. */
#ifndef SIM_TARGET_STELLA_SCRIPT_H
#define SIM_TARGET_STELLA_SCRIPT_H

#include "target/stella/batch.h"

/* Stella names a frame's files game_dbg_, one of these letters, and the frame's number. */
enum dump_kind {
    DUMP_RAM = 'r',
    DUMP_SCANLINES = 's', /* one byte, whose address is the count */
    DUMP_PICTURE = 'p'
};

/* Only a script that another calls can name the files that it writes. */
struct stella_helper {
    const char *name;
    const char *text;
};

extern const struct stella_helper stella_helpers[]; /* ends with a zeroed one */

/* After the last frame it saves the machine in slot 0, and then dumps RAM as for one frame more. */
struct buffer stella_script(const struct batch_plan *plan);

#endif
