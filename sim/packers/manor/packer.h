/* What the files of manor's packer share. docs/games/manor.md has the JSON. */
#ifndef SIM_PACKERS_MANOR_PACKER_H
#define SIM_PACKERS_MANOR_PACKER_H

#include "manor.h"
#include "pack/room.h"

struct world {
    struct pack *pack;
    const cJSON *root;
    char letters[MAX_TILES + 1]; /* that stand for the tiles in a map, in the tiles' order */
    struct room_records records;
};

/* A room or a picture, with its objects taken out of its tiles. */
struct map {
    uint8_t tiles[ROOM_ROWS][ROOM_COLUMNS];
    struct room_plan plan;
};

/* tiles.c */
void pack_tiles(struct world *world);
void map_read(struct world *world, const cJSON *item, struct map *map); /* "map" and "colours" */
void map_store(struct world *world, const cJSON *item, const struct map *map, size_t record);
uint8_t read_text_colour(struct world *world, const cJSON *object);

/* cards.c. read_text writes screen codes, pads them with spaces, and returns the length. */
void pack_cards(struct world *world);
uint8_t read_text(struct world *world, const cJSON *item, uint8_t *codes, size_t size);

#endif
