/* A game's PRG, and the addresses in it that twin64 reads, patches and stops at. */
#ifndef SIM_SUBJECT_PROGRAM_H
#define SIM_SUBJECT_PROGRAM_H

#include "base/model.h"
#include "formats/symbols/labels.h"
#include "subject/game.h"

/* model/ports/c64 says what each is. */
enum port_label {
    PORT_FIRST_FRAME,
    PORT_FRAME_END,
    PORT_GRADED,
    PORT_HOLD,
    PORT_FRAME_FLAGS,
    PORT_SCAN_END,
    PORT_DRAWS,
    PORT_IS_GRADING,
    PORT_GRADING_BLOCK,
    PORT_MAIN_START,
    PORT_MAIN_SIZE,
    PORT_STATE,
    PORT_DATA,
    PORT_WIDTHS,
    PORT_SIZES,
    PORT_BANK,
    PORT_RASTER,
    PORT_CYCLES,
    PORT_METER_FRAMES,
    PORT_METER_WORST,
    PORT_METER_MEDIAN,
    PORT_METER_LOADS,
    PORT_METER_LATE,
    PORT_METER_WRONG_BANK,
    PORT_METER_FIRST_LATE,
    PORT_GRADE_VALUES,
    PORT_INPUT,
    PORT_SERVICE,
    PORT_STORAGE_REPLY,
    PORT_BATCH,
    PORT_BATCH_END,
    PORT_BATCH_BEGIN,
    PORT_BATCH_IS_READY,
    PORT_METER_START,
    PORT_METER_SIZE,
    PORT_LABEL_COUNT
};

struct program {
    char *path;
    struct buffer prg;    /* the load address, then the bytes */
    struct buffer packed; /* the same as it unpacks itself, if that is what was named; else empty */
    uint16_t load_address;
    bool has_bitmap;
    struct labels labels;
    uint16_t at[PORT_LABEL_COUNT];
};

/* Any PRG: its load address, then the bytes. */
bool prg_read(const char *path, struct buffer *prg, struct error *error);

/*
 * Reads the game's own PRG, or the one at `path`, with its labels from beside it. It keeps the data
 * that it was built with, unless the game was opened with a data file.
 */
bool program_open(struct program *program, const struct game *game, const char *path,
                  struct error *error);
void program_close(struct program *program);

/* What a machine is to load. */
static inline const struct buffer *program_file(const struct program *program)
{
    return program->packed.size > 0 ? &program->packed : &program->prg;
}

/* A file that the build left beside it, such as ".lbl". The caller frees the path. */
char *program_beside(const struct program *program, const char *extension);

/* The bytes after all its code and variables, which is where a script goes. */
int32_t program_free_memory(const struct program *program);

/* Makes it self-grading, with a block from verdict/grading.h. */
bool program_add_grading(struct program *program, const struct buffer *block, struct error *error);

#endif
