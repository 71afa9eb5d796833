/*
 * Gem Hoppers: run right, jump with fire or up, take the gems and reach the flag. A second player
 * joins by pressing fire on the other joystick.
 *
 *   flow.c, player.c, beetles.c    the rules, which change `game`
 *   screens.c, draw.c              the picture and the sound, which show it
 *   art/world.ctm                  the tiles and the three levels, one under another, for CharPad
 *   art/cast.spm, art/title.png    the sprites, for Spritemate; the title picture
 */
#ifndef PLATFORMER_H
#define PLATFORMER_H

#include <twin64/game.h>
#include <twin64/tiles.h>

#include "world.h"

enum sizes {
    LEVELS = 3,
    LEVEL_ROWS = WORLD_MAP_HEIGHT / LEVELS,
    MAP_COLUMNS = 128, /* a power of two, so that cc65 need not multiply */
    TILE_SHIFT = 4,
    TILE_PIXELS = 1 << TILE_SHIFT,
    PLAYERS = 2,
    PLAYER_WIDTH = 12,
    PLAYER_HEIGHT = 16,
    BEETLES = 3,
    BEETLE_WIDTH = 16
};

/* A tile's tag in CharPad is a sum of these and TILE_SOLID. */
enum tile_tag {
    TILE_GEM = 2,
    TILE_DEADLY = 4,
    TILE_GOAL = 8
};

enum mode {
    MODE_TITLE,
    MODE_PLAYING,
    MODE_HURT, /* each of the rest is a pause */
    MODE_LEVEL_WON,
    MODE_GAME_OVER
};

enum pose {
    POSE_STAND,
    POSE_RUN,
    POSE_JUMP,
    POSES
};

enum facing {
    FACING_RIGHT = 0,
    FACING_LEFT = POSES
};

/* What this frame's step has done, for the draw to show. */
enum event {
    EVENT_MODE = 1,
    EVENT_JUMP = 2,
    EVENT_GEM = 4, /* at gem_column and gem_row */
    EVENT_STOMP = 8
};

/* An x and a y are of a figure's top left corner, in the level's pixels. */
#define PLAYER_MEMBERS                                    \
    MEMBER(uint8_t, is_playing)                           \
    MEMBER(uint16_t, x)                                   \
    MEMBER(uint8_t, y)                                    \
    MEMBER(uint8_t, arc) /* how far along a jump it is */ \
    MEMBER(uint8_t, pose)                                 \
    MEMBER(uint8_t, facing)                               \
    MEMBER(uint8_t, holds_jump)

#define BEETLE_MEMBERS        \
    MEMBER(uint8_t, is_alive) \
    MEMBER(uint16_t, home_x)  \
    MEMBER(uint8_t, y)

#define GAME_SUMMARY "a scrolling platformer for one or two players"
#define GAME_PLAYERS 2
#define GAME_CONTROL_KEYS

#define GAME_STATE                                                     \
    FIELD(uint8_t, mode)                                               \
    FIELD(uint8_t, clock) /* frames since the mode began */            \
    FIELD(uint8_t, events)                                             \
    FIELD(uint8_t, level)                                              \
    FIELD(uint8_t, lives)                                              \
    DIGITS(gems, 3)                                                    \
    FIELD(uint8_t, gem_column)                                         \
    FIELD(uint8_t, gem_row)                                            \
    FIELD(uint16_t, camera)                                            \
    FIELD(uint8_t, patrol) /* how far right of home every beetle is */ \
    STRUCTS(player, PLAYERS, PLAYER_MEMBERS)                           \
    STRUCTS(beetle, BEETLES, BEETLE_MEMBERS)                           \
    ARRAY_2D(uint8_t, map, LEVEL_ROWS, MAP_COLUMNS)                    \
    HIDDEN(map)

/* For twin64 solve, which then finds a way through with one player. */
#define GAME_MOVES       \
    MOVE("right 4")      \
    MOVE("right+fire 4") \
    MOVE("fire 4")       \
    MOVE("left 4")       \
    MOVE("wait 8")

#define GAME_VERDICT          \
    EXPECT(level, game.level) \
    EXPECT(lives, game.lives) \
    EXPECT(mode, game.mode)

#include <twin64/state.h>

/* flow.c */
void enter_mode(uint8_t mode);

/* player.c */
void player_place(struct player_item *player, uint16_t left);
void player_join(struct player_item *player, const struct player_item *other);
void player_move(struct player_item *player, uint8_t joy);
void player_touch_tile(const struct player_item *player);
uint8_t player_is_falling(const struct player_item *player);
void player_bounce(struct player_item *player);

/* beetles.c */
void beetles_leave_map(void);
void beetles_patrol(void);
void beetles_meet(struct player_item *player);

/* screens.c */
void screens_init(void);
void screens_show_mode(void);
void screens_show_gems(void);

#endif
