/* Holding right walks x up to 30. The game breaks whichever rule data.bug names. */
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <twin64/c64.h>
#include <twin64/storage.h>
#include <twin64/text.h>
#include <twin64/unrolled.h>

#include "bugs.h"

enum {
    WALL = 10,
    LAST_X = 30,
    TRIGGER = 20 /* the x at which most bugs strike */
};

static uint8_t has_been_far;

#define GAME_DATA          \
    FIELD(uint8_t, bug)    \
    FIELD(uint8_t, walked) \
    ARRAY(uint8_t, table, 4)
#define GAME_STATE                      \
    FIELD(uint8_t, x)                   \
    FIELD(uint8_t, fraction)            \
    ARRAY(uint8_t, items, 4)            \
    DIGITS(score, 2)                    \
    SPLIT(wide, 4)                      \
    STRUCTS(foe, 4, MEMBER(uint8_t, y)) \
    ARRAY(uint8_t, last, 4)
#define GAME_DERIVED VALUE(was_far, has_been_far)
#define GAME_VERDICT EXPECT(x, game.x)
#define GAME_POSITION PART(x)

#include <twin64/define.h>

static uint8_t four = 4;
static uint8_t drawn_x;
static uint8_t steps;
static uint8_t is_door_open;
static uint16_t draws;
static uint8_t own_table[4];
static uint8_t copy_code[UNROLLED_SIZE(4)];

static int compare_bytes(const void *one, const void *other)
{
    return *(const uint8_t *)one - *(const uint8_t *)other;
}

/* The next two count calls in a static that only the C library changes. */
static uint8_t count_by_sprintf(void)
{
    static char digit[4] = "0";

    return digit[0] == '9' || !sprintf(digit, "%c", digit[0] + 1);
}

static uint8_t count_by_qsort(void)
{
    static uint8_t ones[WALL] = {1};
    uint8_t at = 0;

    while (ones[at] == 0) {
        ++at;
    }
    if (at == WALL - 1) {
        return 1;
    }
    qsort(ones + at, 2, 1, compare_bytes);
    return 0;
}

static uint8_t is_blocked(void)
{
    switch (data.bug) {
    case BUG_READS_SCREEN:
        return c64_screen[game.x + 1] == '#'; /* AT_READS_SCREEN */
    case BUG_READS_COLOUR_BY_LIBRARY:
        memcpy(own_table, c64_colour + game.x + 1, 1); /* AT_READS_COLOUR */
        return (own_table[0] & 15) == RED;
    case BUG_READS_DRAWN_STATIC:
        return drawn_x == WALL - 1; /* AT_READS_STATIC */
    case BUG_READS_DRAWN_DATA:
        return data.walked == WALL - 1; /* AT_READS_DATA */
    case BUG_KEEPS_STATIC:
        return steps == WALL - 1 || !++steps;
    case BUG_KEEPS_BY_SPRINTF:
        return count_by_sprintf();
    case BUG_KEEPS_BY_QSORT:
        return count_by_qsort();
    case BUG_KEEPS_DATA:
        return data.walked == WALL - 1 || !++data.walked;
    case BUG_DRAW_OPENS_DOOR_LATE:
        return !is_door_open;      /* AT_READS_DOOR */
    case BUG_DRAW_WRITES_FAR_AWAY: /* by a combination that chance does not find */
        return (input.joy & ~JOY_RIGHT) != (game.x & 1 ? JOY_UP : JOY_DOWN | JOY_FIRE) ||
               ++game.fraction % 8 != 0;
    case BUG_STATIC_TRAP:
        steps |= input.joy & JOY_FIRE;
        return steps;
    case BUG_SLOW_STATIC:
        return ++steps % 50 != 0;
    case BUG_UNLISTED_FRACTION:
        return (game.fraction += 64) != 0;
    default:
        return 0;
    }
}

static void save_local(void)
{
    uint8_t record[1];

    record[0] = game.x;
    storage_save("HI", record, 1);
}

static void clear(uint8_t *bytes, uint8_t count)
{
    while (count-- > 0) {
        *bytes++ = 0; /* AT_CLEARS */
    }
}

static void use_pointer_badly(void)
{
    static char words[] = "GO NORTH";
    uint8_t *const last = game.last;
    const uint8_t *const items = game.items;
    struct foe_item *const foes = game.foe;

    switch (data.bug) {
    case BUG_POINTER_WRITES:
        clear(game.items, (uint8_t)(four + 1));
        break;
    case BUG_POINTER_WRITES_BEFORE:
        *(last + 3 - four) = 1; /* AT_BEFORE */
        break;
    case BUG_POINTER_WRITES_STRUCTS:
        (foes + four)->y = 1; /* AT_NEXT_FOE */
        break;
    case BUG_POINTER_READS:
        game.fraction = *(items + four); /* AT_POINTER_READS */
        break;
    case BUG_MEMSET:
        memset(game.wide_lo + 1, 0, four); /* AT_MEMSET */
        break;
    case BUG_MEMSET_NUMBER:
        memset(&game.x, 0, four / 2U); /* AT_NUMBER */
        break;
    case BUG_MEMCPY:
        memcpy(own_table, data.table + 1, four); /* AT_MEMCPY */
        break;
    case BUG_STRCPY:
        strcpy((char *)game.items, words + four); /* AT_STRCPY */
        break;
    case BUG_SAVES_TOO_MUCH:
        storage_save("HI", game.items, 5); /* AT_SAVES_TOO_MUCH */
        break;
    case BUG_MEMSET_STATIC:
        memset(own_table, 0, four + 1U); /* AT_WIPES_TABLE */
        break;
    case BUG_SPRINTF:
        sprintf(words, "SCORE %u", 25U * four); /* AT_SPRINTF */
        break;
    case BUG_CALLS_RAND:
        game.fraction = (uint8_t)rand(); /* NOLINT(cert-msc30-c,cert-msc50-cpp) */
        break;
    case BUG_CLEARS_ALL:
        memset(c64_screen, ' ', SCREEN_SIZE);
        memset(&game, 0, sizeof game);
#ifndef __CC65__
        memcpy(game.items, (const uint8_t[]){0, 0}, 2);
#endif
        break;
    case BUG_CALLS_STRTOK:
        game.fraction = strtok(words, " ") != NULL; /* AT_STRTOK */
        break;
    default:
        has_been_far = data.bug == BUG_DERIVED_STATIC;
    }
}

static void step_badly(void)
{
    switch (data.bug) {
    case BUG_INDEX_FIELD:
        game.items[four] = 1; /* AT_FIELD */
        break;
    case BUG_INDEX_NEGATIVE:
        game.fraction = game.items[(int8_t)(3 - four)]; /* AT_NEGATIVE */
        break;
    case BUG_INDEX_LAST_FIELD:
        game.last[four] = 1; /* AT_LAST */
        break;
    case BUG_INDEX_SPLIT:
        game.wide_lo[four] = 1; /* AT_SPLIT */
        break;
    case BUG_INDEX_STRUCTS:
        game.foe[four].y = 1; /* AT_STRUCTS */
        break;
    case BUG_INDEX_DATA:
        game.fraction = data.table[four]; /* AT_DATA */
        break;
    case BUG_INDEX_STATIC:
        own_table[four] = 1; /* AT_OWN_TABLE */
        break;
    case BUG_BAD_DIGIT:
        game.score[1] = 10;
        break;
    case BUG_SAVES_LOCAL:
        save_local();
        break;
    case BUG_SAVE_NAME:
        storage_load("SCORES,S,W");
        break;
    case BUG_TWO_REQUESTS:
        storage_load("HI");
        storage_save("HI", data.table, 4);
        break;
    case BUG_RAW_READ:
        game.fraction = *(volatile uint8_t *)0xDC00; /* AT_RAW_READ */
        break;
    case BUG_SAVES:
        storage_save("HI", data.table, 4);
        break;
    default:
        use_pointer_badly();
    }
}

static void draw_badly(void)
{
    switch (data.bug) {
    case BUG_DRAW_CHANGES_GAME:
        ++game.wide_hi[1]; /* AT_CHANGES_GAME */
        break;
    case BUG_DRAW_CHANGES_GAME_BY_LIBRARY:
        text_print(game.last, "HI"); /* AT_PRINTS_INTO_GAME */
        break;
    case BUG_INDEX_SCREEN:
        c64_screen[SCREEN_CELL(22 + four, 0)] = 1; /* AT_SCREEN */
        break;
    case BUG_INDEX_COLOUR:
        c64_colour[SCREEN_CELL(22 + four, 0)] = 1; /* AT_COLOUR */
        break;
    case BUG_INDEX_CHARSET:
        c64_charset[four * 512] = 1; /* AT_CHARSET */
        break;
    case BUG_INDEX_SHAPES:
        c64_shapes[(59 + four) * SHAPE_SIZE] = 1; /* AT_SHAPES */
        break;
    case BUG_INDEX_POINTERS:
        c64_sprite_pointers[4 + four] = SHAPE_POINTER(0); /* AT_POINTERS */
        break;
    case BUG_LIBRARY_READS:
        c64_copy(c64_screen, game.items, 5); /* AT_LIBRARY_READS */
        break;
    case BUG_ROW_25:
        c64_colour[SCREEN_CELL(21 + four, 5)] = RED; /* AT_ROW_25 */
        break;
    case BUG_TEXT_OFF_SCREEN:
        text_print(c64_screen + SCREEN_CELL(24, 32), "PRESS FIRE"); /* AT_LONG_TEXT */
        break;
    case BUG_RAW_WRITE:
        *(uint8_t *)0xD020 = RED; /* AT_RAW_WRITE */
        break;
    case BUG_WILD_SPRITE:
        vic_write(VIC_SPRITE_X, 100);
        vic_write(VIC_SPRITE_Y, 100);
        vic_write(VIC_SPRITE_ENABLE, 1);
        break;
    case BUG_ROM_CHARSET:
        vic_write(VIC_MEMORY, (MEMORY_SCREEN & 0xF0) | 4);
        break;
    case BUG_FILL_OFF_SCREEN:
        c64_fill(c64_screen + SCREEN_CELL(24, 0), ' ', 2 * SCREEN_COLUMNS);
        break;
    case BUG_FIGURE_OFF_SCREEN:
        figure_place(FIGURE_LAST, SCREEN_CELLS - 4);
        break;
    case BUG_UNROLLED_TOO_LONG:
        unrolled_prepare(copy_code, c64_screen, c64_screen + SCREEN_COLUMNS, 5);
        break;
    default:
        break;
    }
}

void game_init(void)
{
    four += data.table[0];
    if (data.bug == BUG_RAW_FILL_AT_POWER_ON) {
        memset((uint8_t *)0xD800, RED, four); /* AT_RAW_FILL */
    }
}

void game_step(void)
{
    if ((input.joy & JOY_RIGHT) && game.x < LAST_X && !is_blocked() && ++game.x == TRIGGER) {
        step_badly();
    }
    if (data.bug == BUG_DRAW_WRITES_FAR_AWAY && !(input.joy & JOY_RIGHT)) {
        game.x = game.fraction = 0;
    }
    if (input.joy == JOY_LEFT && data.bug == BUG_DERIVED_STATIC && game.x > 0) {
        --game.x;
    }
#ifndef __CC65__
    if (data.bug == BUG_PRINTS && game.x == 1) {
        printf("x is %d\n", game.x);
        puts("puts");
        putchar('!');
        fputs("fputs\n", stdout);
    }
#endif
}

void game_draw(void)
{
    c64_screen[WALL] = '#';              /* AT_DRAWS_SCREEN */
    c64_fill(c64_colour + WALL, RED, 1); /* AT_DRAWS_COLOUR */
    drawn_x = game.x;                    /* AT_DRAWS_STATIC */
    if (data.bug == BUG_READS_DRAWN_DATA) {
        data.walked = game.x; /* AT_DRAWS_DATA */
    }
    if (++draws == 5000) {
        is_door_open = 1; /* AT_OPENS_DOOR */
    }
    if (data.bug == BUG_DRAW_WRITES_FAR_AWAY && game.x == TRIGGER) {
        ++game.x; /* AT_FAR_AWAY */
    }
    if (game.x == TRIGGER) {
        draw_badly();
    }
}
