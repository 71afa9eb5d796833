/*
 * Where a program keeps a game's fields: by a map file, or with none by its labels alone.
 * docs/labels.md has the file's form.
 *
 *     {"x": "px", "taken": "room_bits", "score": {"label": "points", "form": "bcd", "width": 3}}
 */
#ifndef SIM_SUBJECT_MAP_H
#define SIM_SUBJECT_MAP_H

#include <twin64/chips.h>

#include "base/json.h"
#include "formats/capture/dump.h"
#include "formats/symbols/labels.h"
#include "subject/game.h"

#define VARIABLE_MAX_WIDTH 9
#define MAP_MAX_ENTRIES 4096
#define MAP_NOWHERE (-1)

enum number_form {
    FORM_BINARY,
    FORM_BCD,   /* two decimal digits in a byte */
    FORM_DIGITS /* one */
};

/* One number in the program's memory. */
struct variable {
    struct column column; /* as schema_find gives one; with no game, a name alone */
    enum number_form form;
    bool is_signed;
    uint8_t width;
    uint16_t addresses[VARIABLE_MAX_WIDTH]; /* the lowest in value first */
};

struct map {
    struct variable *variables;
    size_t count;
    size_t capacity;
    /* Each an address, or MAP_NOWHERE. */
    int32_t bank; /* the VIC's, in a build that twin64 made: all that it draws is then known */
    int32_t screen;
    int32_t colour;
};

/*
 * `file` has no root if there is no map file. `game` is NULL if there is no model: the map's keys
 * are then names of the user's choosing. Free the map either way.
 */
bool map_make(struct map *map, const struct json_file *file, const struct labels *labels,
              const struct game *game, struct error *error);
void map_free(struct map *map);

/* Whether a trace has a column of its own by this name. A variable then gets an underscore. */
bool map_is_reserved(const char *name);

/* Gives an empty dump every address that the map names, in a few extents, to be filled. */
void map_cover(const struct map *map, struct dump *dump);

bool variable_is_in(const struct variable *variable, const struct dump *dump);
int64_t variable_read(const struct variable *variable, const struct dump *dump);

#endif
