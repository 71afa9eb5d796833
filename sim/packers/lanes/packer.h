/* What the files of lanes' packer share. docs/games/lanes.md has the JSON. */
#ifndef SIM_PACKERS_LANES_PACKER_H
#define SIM_PACKERS_LANES_PACKER_H

#include "lanes.h"
#include "pack/pack.h"

/* fighters.c */
void lanes_pack_fighters(struct pack *pack, const cJSON *root);
void lanes_pack_waves(struct pack *pack, const cJSON *root, uint8_t enemy_actors);

/* The place of the element of root[list] whose "name" is that string. */
uint8_t lanes_find_named(struct pack *pack, const cJSON *root, const char *list, const cJSON *name);

/* Refuses an element of root[list] that has the name of an earlier one. */
void lanes_check_name(struct pack *pack, const cJSON *root, const char *list, const cJSON *element,
                      uint8_t place);

/* streets.c */
void lanes_pack_streets(struct pack *pack, const cJSON *root);

#endif
