/*
 * A loaded game: its module, its fields and its packed data.
 *
 * Beside the module NAME.so lie NAME.traced (see target/tracer.h), NAME.dat (the default data,
 * packed), NAME.txt (the bundled script) and, if cc65 built them, NAME.prg, NAME.lbl, NAME.dbg and
 * NAME.d64.
 */
#ifndef SIM_SUBJECT_GAME_H
#define SIM_SUBJECT_GAME_H

#include <twin64/grade.h>

#include "base/memory.h"
#include "base/model.h"
#include "sdk/pack/pack.h"
#include "subject/schema.h"
#include "subject/subject.h"

#define TRACED_EXTENSION ".traced"

struct game {
    enum subject_kind kind;
    char *name;
    char *path; /* of the module */
    char *summary;
    struct layout state;
    struct layout data;
    struct error *failure; /* of game_derive, for a caller that cannot fail. It ends the command */
    uint8_t *data_image;
    bool has_data_file;           /* the data is not the default */
    struct pack_findings packing; /* of that file */
    struct column *columns;       /* the shown fields, then the derived values */
    size_t column_count;
    size_t derived_count;

    /* Changes at each game_restart, as does every pointer into it. */
    const struct module *module;
    void *library;     /* libuv's, which every user of this header is spared */
    void *spare_state; /* keeps the running state while another is examined */
};

/* The values that a self-grading run is judged on. */
struct verdict_values {
    size_t count;
    char names[GRADE_MAX_VALUES][FIELD_NAME_SIZE];
    int64_t values[GRADE_MAX_VALUES]; /* of 32 bits, with a sign or without */
};

/* `which` is a bundled game's name or a module's path. With no `data_path`, the default data. */
bool game_open(struct game *game, const char *which, const char *data_path, struct error *error);
void game_close(struct game *game);

/* Loads the module, or its traced build, afresh: with pristine statics and its data in place. */
bool game_restart(struct game *game, bool is_traced, struct error *error);
void game_unload(struct game *game);

/* The end of a source file's path, from the game's project. */
const char *game_source_path(const struct game *game, const char *path);

static inline const struct game_timing *game_timing_of(const struct game *game)
{
    return game->module->game->timing;
}

static inline bool game_is_for(const struct game *game, enum model model)
{
    const struct game_timing *const timing = game_timing_of(game);
    return model == MODEL_NTSC ? timing->is_for_ntsc
                               : timing->is_for_pal && game->module->machine == MACHINE_C64;
}

/* The path that game_open would load, whether or not anything is there. The caller frees it. */
char *game_find_module(const char *which);

char *game_file(const struct game *game, const char *extension);

/* The bundled games' names in order, as folder_list gives names. */
char **game_bundled_names(void);

/*
 * Of any target's state image. `values` has room for column_count. They fail if one of the game's
 * expressions crashes, and then it and those after it are NO_VALUE.
 */
bool game_column_values(const struct game *game, const uint8_t *state, int64_t *values,
                        struct error *error);
/* With NULL for the state, it takes the running host's. */
bool game_derive(const struct game *game, const uint8_t *state, int64_t *derived,
                 struct error *error);
bool game_verdict_values(const struct game *game, const uint8_t *state,
                         struct verdict_values *verdict, struct error *error);

/* Fails with `failure`, if that is set. */
static inline bool game_check_failure(const struct game *game, struct error *error)
{
    if (game->failure == NULL || game->failure->status == STATUS_OK) {
        return true;
    }
    *error = *game->failure;
    return false;
}

/* False if the step that led to this state printed none. Only for a game with GAME_PRINTED. */
bool game_printed_line(const struct game *game, const uint8_t *state, uint8_t *codes);

static inline bool game_has_joy2(const struct game *game)
{
    return (game->module->game->inputs & INPUTS_JOY2) != 0;
}

#endif
