/* What changes with the mode: the title, a level's first view, the sky above it, and the tune. */
#include <string.h>

#include <twin64/animation.h>
#include <twin64/c64.h>
#include <twin64/decimal.h>
#include <twin64/music.h>
#include <twin64/scroll.h>
#include <twin64/text.h>
#include <twin64/unpack.h>

#include "cast.h"
#include "platformer.h"
#include "title.h"

enum cells {
    FIELD_ROWS = LEVEL_ROWS * WORLD_TILE_HEIGHT,
    SKY_ROWS = SCREEN_ROWS - FIELD_ROWS,
    LEVEL_CELL = SCREEN_CELL(1, 9),
    GEMS_CELL = SCREEN_CELL(1, 21),
    LIVES_CELL = SCREEN_CELL(1, 36),
    MESSAGE_CELL = SCREEN_CELL(9, 13)
};

enum song {
    SONG_TITLE,
    SONG_LEVEL,
    SONG_WON,
    SONG_GAME_OVER
};

UNDER_ROM(static uint8_t scroll_code[SCROLL_CODE_SIZE(FIELD_ROWS)];)

/* The game changes the screen with the display off, so that nothing is seen half done. */
static void begin_change(void)
{
    vic_write(VIC_CONTROL_Y, CONTROL_Y_NORMAL & ~CONTROL_Y_DISPLAY);
}

static void show_title(void)
{
    begin_change();
    unpack(c64_bitmap, title_bitmap_packed);
    unpack(c64_screen, title_screen_packed);
    unpack(c64_colour, title_colours_packed);
    vic_write(VIC_BACKGROUND, TITLE_BACKGROUND);
    vic_write(VIC_CONTROL_Y, CONTROL_Y_NORMAL | CONTROL_Y_BITMAP);
    music_play(SONG_TITLE);
}

static void draw_cloud(uint8_t *cell)
{
    static const uint8_t top[] = {' ', BLOCK_BOTTOM, ' ' | REVERSE, BLOCK_BOTTOM};
    static const uint8_t bottom[] = {BLOCK_TOP, BLOCK_TOP, BLOCK_TOP, BLOCK_TOP, BLOCK_TOP};

    memcpy(cell, top, sizeof top);
    memcpy(cell + SCREEN_COLUMNS, bottom, sizeof bottom);
}

void screens_show_gems(void)
{
    decimal_show(c64_screen + GEMS_CELL, game.gems);
}

/* These rows stand still, so the clouds seem far away. */
static void draw_sky(void)
{
    c64_fill(c64_screen, ' ', SKY_ROWS * SCREEN_COLUMNS);
    c64_fill(c64_colour, WHITE, SKY_ROWS * SCREEN_COLUMNS);
    text_box(c64_screen + 1, SCREEN_COLUMNS - 2, 3);
    text_print(c64_screen + LEVEL_CELL - 6, "Level");
    text_print(c64_screen + GEMS_CELL - 5, "Gems");
    text_print(c64_screen + LIVES_CELL - 6, "Lives");
    text_decimal(c64_screen + LEVEL_CELL, game.level + 1U, 1);
    text_decimal(c64_screen + LIVES_CELL, game.lives, 1);
    screens_show_gems();
    draw_cloud(c64_screen + SCREEN_CELL(6, 4));
    draw_cloud(c64_screen + SCREEN_CELL(4, 19));
    draw_cloud(c64_screen + SCREEN_CELL(7, 31));
}

/* The second character set lies in the bitmap's memory, so the title has written over it. */
static void show_level(void)
{
    struct tile_map level;

    level.map = game.map[0];
    level.width = MAP_COLUMNS;
    level.tiles = world_tiles;
    level.tile_width = WORLD_TILE_WIDTH;
    level.tile_height = WORLD_TILE_HEIGHT;
    level.colours = world_char_colours;
    level.is_multicolour = WORLD_IS_MULTICOLOUR;
    level.colours_by_tile = 0;
    level.first_glyph = 0;
    level.uses_charset2 = 1;

    begin_change();
    memcpy(c64_charset2, world_chars, sizeof world_chars);
    vic_write(VIC_BACKGROUND, WORLD_BACKGROUND);
    draw_sky();
    scroll_start(&level, game.camera);
    vic_write(VIC_CONTROL_Y, CONTROL_Y_NORMAL);
    music_play(SONG_LEVEL);
}

/* Even a pause begins with a load, since starting a song takes a quarter of a scan. */
void screens_show_mode(void)
{
    frame_mark_load();
    if (game.mode == MODE_TITLE) {
        show_title();
    } else if (game.mode == MODE_PLAYING) {
        show_level();
    } else if (game.mode == MODE_LEVEL_WON) {
        text_print(c64_screen + MESSAGE_CELL,
                   game.level + 1 == LEVELS ? "You have won!" : "  Well done! ");
        music_play(SONG_WON);
    } else if (game.mode == MODE_GAME_OVER) {
        c64_screen[LIVES_CELL] = '0';
        text_print(c64_screen + MESSAGE_CELL, "  Game over  ");
        music_play(SONG_GAME_OVER);
    } else {
        music_stop();
    }
}

void screens_init(void)
{
    static const struct animations cast = ANIMATIONS_OF(cast);
    uint8_t sprite;

    animations_use(&cast);
    text_extend_font();
    scroll_init(SKY_ROWS, FIELD_ROWS, 2, scroll_code);
    scroll_still_control_x = 0; /* 38 columns, as the level has */
    vic_write(VIC_BACKGROUND + 1, WORLD_SHARED_1);
    vic_write(VIC_BACKGROUND + 2, WORLD_SHARED_2);

    memcpy(c64_shapes, cast_sprites, sizeof cast_sprites);
    vic_write(VIC_SPRITE_MULTICOLOUR, 0xFF);
    vic_write(VIC_SPRITE_SHARED_COLOUR, CAST_SHARED_1);
    vic_write(VIC_SPRITE_SHARED_COLOUR + 1, CAST_SHARED_2);
    vic_write(VIC_SPRITE_COLOUR, RED);
    vic_write(VIC_SPRITE_COLOUR + 1, YELLOW);
    for (sprite = PLAYERS; sprite < SPRITE_COUNT; ++sprite) {
        vic_write_nth(VIC_SPRITE_COLOUR, sprite, cast_sprite_colours[CAST_SPRITE_BEETLE]);
    }
    show_title();
}
