/*
 * A game that shows a random scene for each seed in its data: registers, splits and sprites, over
 * random memory. Of every four frames, one clears the raster list, one builds the next scene, and
 * two show it. It takes no care that a C64 can play the list.
 */
#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/multiplex.h>
#include <twin64/random.h>
#include <twin64/storage.h>

#define GAME_SUMMARY "random scenes for the VIC-II"
#define GAME_DATA ARRAY(uint16_t, seeds, 256)
#define GAME_STATE FIELD(uint16_t, frame)

#include <twin64/define.h>

/* By a seed's remainder. */
enum scene {
    SCENE_STILL,
    SCENE_SPLITS,
    SCENE_SPLITS_AND_SPRITES,
    SCENE_MULTIPLEXED,
    SCENE_OPEN_BORDER,
    SCENE_KINDS
};

static uint16_t state;
static uint8_t scene;
static uint8_t at;
static uint8_t reg;
static uint8_t value;

static uint8_t any(void)
{
    return random_byte(state);
}

static uint8_t below(uint8_t limit)
{
    return random_pick(state, limit);
}

static uint8_t any_shape(void)
{
    return (uint8_t)(SHAPE_POINTER(0) + below(SHAPE_COUNT));
}

/* Mostly a valid mode, and mostly with the display on. */
static uint8_t any_value(void)
{
    value = any();
    if (reg == VIC_CONTROL_Y) {
        value &= below(3) ? 0x3F : 0x7F;
        value |= below(16) ? CONTROL_Y_DISPLAY : 0;
    } else if (reg == VIC_MEMORY) {
        value = (uint8_t)((value & 0x1E) | 0x80);
    }
    /* The upper half has the sprite pointers, which a multiplexer changes all the while. */
    if (scene == SCENE_MULTIPLEXED && reg == VIC_MEMORY) {
        value &= 0xF6;
    }
    return value;
}

static void set_registers(void)
{
    for (reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        if (reg <= VIC_CONTROL_Y || (reg >= VIC_SPRITE_ENABLE && reg <= VIC_MEMORY) ||
            (reg >= VIC_SPRITE_BEHIND && reg <= VIC_SPRITE_WIDE) || reg >= VIC_BORDER) {
            any_value();
            vic_write(reg, value);
        }
    }
    for (at = 0; at < SPRITE_COUNT; ++at) {
        value = any_shape();
        c64_sprite_pointers[at] = value;
        c64_screen2[SCREEN_SPRITE_POINTERS + at] = value;
    }
}

/* So that they share lines, pixels and the edges of the screen. */
static void crowd_sprites(void)
{
    static uint8_t top;

    top = any();
    for (at = 0; at < 2 * SPRITE_COUNT; at += 2) {
        value = (uint8_t)(top + below(60));
        vic_write_nth(VIC_SPRITE_Y, at, value);
        value = (uint8_t)(below(110) - 30);
        vic_write_nth(VIC_SPRITE_X, at, value);
    }
}

static void list_write(uint8_t line)
{
    any_value();
    raster_write(line, reg, value);
}

static void list_splits(uint8_t widest_gap, uint8_t most_on_a_line, uint8_t choices)
{
    static const uint8_t registers[] = {VIC_CONTROL_Y,
                                        VIC_BACKGROUND,
                                        VIC_BORDER,
                                        VIC_CONTROL_X,
                                        VIC_MEMORY,
                                        VIC_BACKGROUND + 1,
                                        VIC_SPRITE_BEHIND,
                                        VIC_SPRITE_MULTICOLOUR,
                                        VIC_SPRITE_WIDE,
                                        VIC_SPRITE_SHARED_COLOUR,
                                        VIC_SPRITE_COLOUR + 1,
                                        VIC_SPRITE_X,
                                        VIC_SPRITE_Y,
                                        VIC_SPRITE_Y + 14,
                                        VIC_SPRITE_ENABLE,
                                        VIC_SPRITE_TALL};
    static uint16_t line;
    static uint8_t left;

    reg = VIC_CONTROL_Y;
    list_write(RASTER_TOP);
    for (at = below(5); at != 0; --at) {
        reg = registers[below(choices)];
        list_write(RASTER_TOP);
    }
    left = RASTER_LIST_SIZE - 10;
    line = RASTER_FIRST_LINE + below(widest_gap);
    for (; line < RASTER_END; line += 3U + below(widest_gap)) {
        for (at = (uint8_t)(1 + below(most_on_a_line)); at != 0 && left != 0; --at, --left) {
            reg = registers[below(choices)];
            list_write((uint8_t)line);
        }
    }
}

static void list_sprites(void)
{
    static uint8_t spread;
    static uint16_t x;
    static uint8_t y;

    vic_write(VIC_SPRITE_TALL, 0);
    spread = (uint8_t)(30 + below(225));
    for (at = below(4) ? (uint8_t)(RASTER_SPRITES - below(8)) : below(9); at != 0; --at) {
        x = (uint16_t)(below(180) * 2U);
        y = (uint8_t)(128 - spread / 2 + below(spread));
        value = any_shape();
        multiplex_add(x, y, value, at);
    }
}

static void show_scene(void)
{
    set_registers();
    if (scene == SCENE_STILL || scene == SCENE_SPLITS_AND_SPRITES) {
        if (below(2)) {
            crowd_sprites();
        }
    }
    raster_begin();
    if (scene == SCENE_SPLITS) {
        vic_write(VIC_SPRITE_ENABLE, 0);
        list_splits(24, RASTER_LINE_WRITES, 6);
    } else if (scene == SCENE_SPLITS_AND_SPRITES) {
        list_splits(60, 2, 16);
    } else if (scene == SCENE_MULTIPLEXED) {
        list_splits(160, 1, 10);
        list_sprites();
        multiplex_end();
        return;
    } else if (scene == SCENE_OPEN_BORDER) {
        reg = VIC_CONTROL_Y;
        value = any_value() | CONTROL_Y_25_ROWS;
        raster_write(RASTER_TOP, VIC_CONTROL_Y, value);
        value ^= CONTROL_Y_25_ROWS;
        raster_write(249, VIC_CONTROL_Y, value);
    }
    raster_end();
}

static void fill(uint8_t *to, uint16_t count)
{
    for (; count != 0; --count, ++to) {
        *to = random_byte(state);
    }
}

static void fill_screen(uint8_t *screen)
{
    fill(screen, SCREEN_CELLS);
    fill(screen + SCREEN_SPRITE_POINTERS, SPRITE_COUNT);
}

void game_init(void)
{
    static uint16_t place;

    for (place = 0; place < BITMAP_SIZE; ++place) {
        c64_bitmap[place] ^= random_byte(state); /* which keeps any dirt in it */
    }
    fill_screen(c64_screen);
    fill_screen(c64_screen2);
    fill(c64_charset, CHARSET_SIZE);
    fill(c64_shapes, SHAPE_COUNT * SHAPE_SIZE);
    for (place = 0; place < SCREEN_CELLS; ++place) {
        c64_colour[place] = random_byte(state) & 15;
    }
}

void game_step(void)
{
    /* The disk holds the player up in the middle of a list, and must leave it in step. */
    if (++game.frame == 6 || game.frame == 14) {
        storage_save("SCENES", (const uint8_t *)"X", 1);
    }
}

void game_draw(void)
{
    if (game.frame % 4 == 1) {
        frame_mark_load();
        raster_begin();
        raster_end();
    } else if (game.frame % 4 == 2) {
        frame_mark_load();
        state = data.seeds[(uint8_t)(game.frame / 4)];
        scene = (uint8_t)(state % SCENE_KINDS);
        state = (uint16_t)(state * 40503U);
        show_scene();
    }
}
