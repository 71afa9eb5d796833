/*
 * The packer for a game with none of its own. Each key of the JSON object fills the GAME_DATA entry
 * of that name: a number; an array of numbers, which may be nested; a string, as ASCII with a zero
 * after it; {"file": NAME}, a file's bytes; or an array of objects, for STRUCTS. An array may stop
 * short, and the rest is zero.
 */
#ifndef SIM_SUBJECT_GENERIC_PACK_H
#define SIM_SUBJECT_GENERIC_PACK_H

#include "pack/pack.h"
#include "subject/layout.h"

void pack_generic(struct pack *pack, const cJSON *root, const struct layout *layout,
                  uint8_t *image);

#endif
