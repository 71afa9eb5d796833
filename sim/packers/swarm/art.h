/* The part of swarm's data that the kernel draws: sprites, the playfield and the digits. */
#ifndef SIM_PACKERS_SWARM_ART_H
#define SIM_PACKERS_SWARM_ART_H

#include "pack/pack.h"

/* Any row count, for art_pack_sprite. */
#define ANY_ROWS 0

uint8_t art_colour(struct pack *pack, const cJSON *item);

/* The member of "sprites" that `name` names. */
const cJSON *art_find_sprite(struct pack *pack, const cJSON *root, const cJSON *name);

/* Fills `count` looks from a sprite's frames, of which the last repeats if there are too few. */
void art_pack_sprite(struct pack *pack, const cJSON *sprite, size_t rows, size_t look,
                     size_t count);

/* Fills one look with a solid block. A lack of room is blamed on `item`. */
void art_pack_block(struct pack *pack, const cJSON *item, size_t rows, size_t look);

void art_pack_playfield(struct pack *pack, const cJSON *rows);
void art_pack_digits(struct pack *pack, const cJSON *rows);

#endif
