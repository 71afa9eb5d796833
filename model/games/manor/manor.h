/* manor: a flip-screen game. Find the keys, get past what haunts the house, and reach the cat. */
#ifndef MANOR_H
#define MANOR_H

#include <twin64/chips.h>
#include <twin64/game.h>
#include <twin64/room.h>
#include <twin64/tiles.h>

enum world_limits {
    TILE_SHIFT = 4,
    TILE_SIZE = 1 << TILE_SHIFT, /* in pixels; the hero and the enemies are as big */
    TILE_GLYPHS = 4,
    TILE_BYTES = TILE_GLYPHS * GLYPH_SIZE,
    ROOM_COLUMNS = 20,
    ROOM_ROWS = 11,
    MAX_X = (ROOM_COLUMNS - 1) * TILE_SIZE,
    MAX_Y = (ROOM_ROWS - 1) * TILE_SIZE,
    MAX_ROOMS = 32,
    MAX_RECORDS = MAX_ROOMS + 2, /* the title's and the ending's pictures follow the rooms */
    INDEX_SIZE = ROOM_INDEX_ROWS + ROOM_ROWS,
    RECORDS_SIZE = MAX_RECORDS * 280, /* a head, 11 rows of 22 codes and 8 objects */
    MAX_TILES = 64,
    MAX_DRAWINGS = 47,  /* tiles may share one */
    MAX_ANIMATIONS = 8, /* drawings that have a second */
    MAX_KEYS = 8,
    MAX_GEMS = 255,
    MAX_LIVES = 9,
    ROOM_ENEMIES = 4,
    MAX_ENEMIES = 96,
    MAX_CARD_LINES = 24,
    NAME_SIZE = 20,
    SAVE_NAME_SIZE = 13,
    SCORE_DIGITS = 5
};

enum tile_kind {
    KIND_FLOOR,
    KIND_WALL,
    KIND_DEADLY,
    KIND_SPIKES,
    KIND_DOOR,
    KIND_KEY, /* from here on they are objects, which lie on the floor until they are taken */
    KIND_GEM,
    KIND_LIFE,
    KIND_GOAL
};

enum glyphs {
    GLYPH_LIFE = 64, /* the icons of art.json */
    GLYPH_KEY,
    GLYPH_GEM,
    GLYPH_BLOCK,
    FIRST_TILE_GLYPH,
    MULTICOLOUR = 8 /* in colour RAM */
};

enum enemy_kind {
    ENEMY_GHOST,
    ENEMY_BAT,
    ENEMY_RAT,
    ENEMY_SPIDER,
    ENEMY_KNIGHT
};

/*
 * All that moves in a room follows its clock, a byte that starts when the hero comes in. An enemy
 * walks four straight legs of 64 frames, and is then back where it began.
 */
enum clockwork {
    LEG_FRAMES = 64,
    LEG_COUNT = 4,
    ENEMY_SPEEDS = 2 * LEG_COUNT, /* across and down, for each leg */
    SPIKES_ARE_UP = 64,           /* a bit of the clock */
    FRACTION_BITS = 3             /* of an enemy's position */
};

enum phase {
    PHASE_TITLE,
    PHASE_PLAY,
    PHASE_HURT,
    PHASE_GAME_OVER,
    PHASE_ENDING
};

/* Text that is shown over a picture or a room. */
enum card {
    CARD_TITLE,
    CARD_GAME_OVER,
    CARD_ENDING,
    CARD_COUNT
};

/* What a step did that has a sound: one thing at most. */
enum event {
    EVENT_NONE,
    EVENT_LOCKED,
    EVENT_GEM,
    EVENT_DOOR,
    EVENT_PRIZE,
    EVENT_HURT
};

#define GAME_SUMMARY "a flip-screen game: rescue your cat from a haunted house"

/*
 * A room's colour byte holds the two that its tiles share. A key and its door have the same bit in
 * tile_key. Each first_ table has one more entry, where the last one's items end.
 */
#define GAME_DATA                                               \
    ARRAY(uint8_t, save_name, SAVE_NAME_SIZE)                   \
    FIELD(uint8_t, lives) /* 0 if they never run out */         \
    FIELD(uint8_t, start_room)                                  \
    FIELD(uint8_t, start_column)                                \
    FIELD(uint8_t, start_row)                                   \
    FIELD(uint8_t, room_count)                                  \
    FIELD(uint8_t, gem_count)                                   \
    ARRAY(uint8_t, room_names, MAX_ROOMS *NAME_SIZE)            \
    ARRAY(uint8_t, tile_kind, MAX_TILES)                        \
    ARRAY(uint8_t, tile_key, MAX_TILES)                         \
    ARRAY(uint8_t, tile_glyph, MAX_TILES)                       \
    ARRAY(uint8_t, tile_colour, MAX_TILES)                      \
    ARRAY(uint8_t, tile_names, MAX_TILES *NAME_SIZE)            \
    ARRAY(uint8_t, key_colour, MAX_KEYS)                        \
    ARRAY(uint8_t, drawings, MAX_DRAWINGS *TILE_BYTES)          \
    FIELD(uint8_t, animation_count)                             \
    ARRAY(uint8_t, animation_glyph, MAX_ANIMATIONS)             \
    ARRAY(uint8_t, animation_clock_bit, MAX_ANIMATIONS)         \
    ARRAY(uint8_t, second_drawings, MAX_ANIMATIONS *TILE_BYTES) \
    ARRAY(uint8_t, first_enemy, MAX_ROOMS + 1)                  \
    ARRAY(uint8_t, enemy_kind, MAX_ENEMIES)                     \
    ARRAY(uint8_t, enemy_column, MAX_ENEMIES)                   \
    ARRAY(uint8_t, enemy_row, MAX_ENEMIES)                      \
    ARRAY(int8_t, enemy_speeds, MAX_ENEMIES *ENEMY_SPEEDS)      \
    ARRAY(uint8_t, first_line, CARD_COUNT + 1)                  \
    ARRAY(uint8_t, line_row, MAX_CARD_LINES)                    \
    ARRAY(uint8_t, line_length, MAX_CARD_LINES)                 \
    ARRAY(uint8_t, line_colour, MAX_CARD_LINES)                 \
    ARRAY(uint8_t, lines, MAX_CARD_LINES *SCREEN_COLUMNS)       \
    ARRAY(uint16_t, index, MAX_RECORDS *INDEX_SIZE)             \
    ARRAY(uint8_t, records, RECORDS_SIZE)

/*
 * x and y are the hero's top left. `keys` and `opened` have a bit for each key, and `taken` one for
 * each of a room's objects. Nothing moves until `pause` has run out. `notice` is a tile to tell of:
 * a door that is locked, or an object just taken. The changed tile is that of an event.
 */
#define GAME_STATE                                                          \
    FIELD(uint8_t, phase)                                                   \
    FIELD(uint8_t, won)                                                     \
    FIELD(uint8_t, pause)                                                   \
    FIELD(uint8_t, clock)                                                   \
    FIELD(uint16_t, x)                                                      \
    FIELD(uint8_t, y)                                                       \
    FIELD(uint8_t, room)                                                    \
    FIELD(uint8_t, entry_column)                                            \
    FIELD(uint8_t, entry_row)                                               \
    FIELD(uint8_t, lives)                                                   \
    FIELD(uint8_t, keys)                                                    \
    FIELD(uint8_t, opened)                                                  \
    FIELD(uint8_t, gems)                                                    \
    FIELD(uint8_t, facing)                                                  \
    FIELD(uint8_t, event)                                                   \
    FIELD(uint8_t, changed_column)                                          \
    FIELD(uint8_t, changed_row)                                             \
    FIELD(uint8_t, notice)                                                  \
    FIELD(uint8_t, fire_is_held)                                            \
    DIGITS(score, SCORE_DIGITS)                                             \
    DIGITS(best, SCORE_DIGITS)                                              \
    FIELD(uint8_t, best_stage)                                              \
    FIELD(uint8_t, enemy_count)                                             \
    STRUCTS(enemy, ROOM_ENEMIES,                                            \
            MEMBER(uint16_t, x) MEMBER(uint16_t, y) MEMBER(int8_t, speed_x) \
                MEMBER(int8_t, speed_y) MEMBER(uint8_t, kind))              \
    ARRAY(uint8_t, taken, MAX_ROOMS)                                        \
    USED(taken, data.room_count)

#define GAME_VERDICT          \
    EXPECT(won, game.won)     \
    EXPECT(lives, game.lives) \
    EXPECT(keys, game.keys)   \
    EXPECT(gems, game.gems)   \
    EXPECT(score, decimal_value(game.score))

#define GAME_INVARIANTS                       \
    HOLDS(game.x <= MAX_X && game.y <= MAX_Y) \
    HOLDS(game.lives <= MAX_LIVES)            \
    HOLDS(game.gems <= data.gem_count)        \
    HOLDS((game.opened & ~game.keys) == 0)

/* A move is one tile's walk. Each pause ends as a move does, so the hero stays on whole tiles. */
#define MOVE_FRAMES 8
#define GAME_MOVES  \
    MOVE("up 8")    \
    MOVE("down 8")  \
    MOVE("left 8")  \
    MOVE("right 8") \
    MOVE("fire 1\nwait 7")
#define GAME_POSITION  \
    PART(phase)        \
    PART(pause)        \
    PART(clock)        \
    PART(x)            \
    PART(y)            \
    PART(room)         \
    PART(entry_column) \
    PART(entry_row)    \
    PART(lives)        \
    PART(keys)         \
    PART(opened)       \
    PART(best_stage)
#define GAME_GIVES_UP (game.phase == PHASE_GAME_OVER && game.pause == 0)

#include <twin64/state.h>

/* The tile under the middle of the hero. */
#define hero_column() ((uint8_t)((game.x + TILE_SIZE / 2) >> TILE_SHIFT))
#define hero_row() ((uint8_t)((uint8_t)(game.y + TILE_SIZE / 2) >> TILE_SHIFT))

#define is_in_house() (game.room < data.room_count)

/* flow.c */
void enter_room(uint8_t number, uint8_t column, uint8_t row);
void score_hundreds(uint8_t hundreds);
void win(void);

/* hero.c */
void hero_move(void);
void hero_take_object(void);
uint8_t hero_is_on_hazard(void);

/* enemies.c */
void enemies_place(void);
uint8_t enemies_move(void); /* returns 1 if one has caught the hero */

/* draw.c, and the parts of the picture and the sound that it calls on */
void draw_init(void);
void scenery_init(void);
uint8_t scenery_draw(void); /* returns 1 if it had work to do */
uint8_t scenery_is_whole(void);
void panel_note_changes(void);
void panel_draw(void);
void music_update(void);

#endif
