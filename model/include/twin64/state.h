/*
 * Makes `game` and `data` from the lists GAME_STATE and GAME_DATA, which game.h describes.
 * Include it after defining them.
 */
#ifndef TWIN64_STATE_H
#define TWIN64_STATE_H

#include <twin64/game.h>
#include <twin64/redzones.h>

#ifndef GAME_STATE
#error define GAME_STATE before this: twin64/game.h says how
#endif
#ifndef GAME_DATA
#define GAME_DATA FIELD(uint8_t, no_data)
#endif

/* Any other type has two widths, and stops the build with a name that says so. */
#define USE_A_FIXED_WIDTH_TYPE_NOT_int8_t int8_t
#define USE_A_FIXED_WIDTH_TYPE_NOT_uint8_t uint8_t
#define USE_A_FIXED_WIDTH_TYPE_NOT_int16_t int16_t
#define USE_A_FIXED_WIDTH_TYPE_NOT_uint16_t uint16_t
#define USE_A_FIXED_WIDTH_TYPE_NOT_int32_t int32_t
#define USE_A_FIXED_WIDTH_TYPE_NOT_uint32_t uint32_t

#define FIELD(type, name) USE_A_FIXED_WIDTH_TYPE_NOT_##type name;
#define MEMBER(type, name) USE_A_FIXED_WIDTH_TYPE_NOT_##type name;
#define ARRAY(type, name, count) \
    WITH_REDZONES(USE_A_FIXED_WIDTH_TYPE_NOT_##type, type, name, [count])
#define ARRAY_2D(type, name, rows, columns) \
    WITH_REDZONES(USE_A_FIXED_WIDTH_TYPE_NOT_##type, type, name, [rows][columns])
#define SPLIT(name, count)                              \
    WITH_REDZONES(uint8_t, uint8_t, name##_lo, [count]) \
    WITH_REDZONES(uint8_t, uint8_t, name##_hi, [count])
#define DIGITS(name, count) WITH_REDZONES(uint8_t, uint8_t, name, [count])
#define STRUCTS(name, count, members) \
    WITH_REDZONES(struct name##_item{members}, struct name##_item, name, [count])
#define HIDDEN(name)
#define USED(name, count)

struct WHOLE_WORDS game_state {
    GAME_STATE
};

struct WHOLE_WORDS game_data {
    GAME_DATA
};

#include <twin64/unlist.h>

extern struct game_state game;
extern struct game_data data;

#endif
