/*
 * A program that twin64 did not build, or the one that a dump was taken of: its labels and the map
 * of its fields and, if it is to be run, its PRG.
 */
#ifndef SIM_SUBJECT_FOREIGN_H
#define SIM_SUBJECT_FOREIGN_H

#include "base/json.h"
#include "formats/symbols/labels.h"
#include "subject/debug_info.h"

/* Where a frame of the program ends. */
enum stepping {
    STEP_BY_SCAN,
    STEP_BY_INPUT, /* where it next asks for input: see target/asks.h */
    STEP_BY_SYNC
};

/* As --step, JSON and a script's first line have it. */
static inline const char *stepping_name(enum stepping stepping)
{
    return stepping == STEP_BY_SCAN ? "scan" : stepping == STEP_BY_INPUT ? "input" : "sync";
}

struct foreign {
    struct labels labels;
    struct json_file map; /* with no root if there is none */
    uint8_t first_row;    /* of its screen, to be compared */
    uint8_t last_row;

    const char *path; /* of the PRG, or NULL */
    struct buffer prg;
    uint8_t joystick_port;
    struct debug_info debug;
    enum stepping stepping;
    uint16_t sync; /* the address that it passes once a frame */
    uint16_t idle; /* where a frame's work ends; `sync` if that is not known */
};

/*
 * Either path may be NULL. With no `labels_path`, the labels are those that lie beside `prg_path`,
 * if there are any. Close it whatever this returns.
 */
bool foreign_open(struct foreign *foreign, const char *labels_path, const char *map_path,
                  const char *prg_path, struct error *error);
void foreign_close(struct foreign *foreign);

/* Makes it runnable. `path` may be a D64. `sync` is a label, an address or NULL. */
bool foreign_load(struct foreign *foreign, const char *path, const char *sync, struct error *error);

#endif
