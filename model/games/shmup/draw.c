/* The sprites and the sound. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/multiplex.h>
#include <twin64/sound.h>

#include "art.h"
#include "shmup.h"

enum voice {
    VOICE_ARPEGGIO,
    VOICE_NOISE,
    VOICE_BASS
};

enum {
    FRAME_PHASE = 4, /* the bit of game.phase that picks one of a pair of images */
    PARADE_Y = 196,
    PARADE_GAP = 36
};

/* The pairs of images come first among the shapes, and the others follow. */
#define SHAPE(name) SHAPE_POINTER(sizeof art_pairs / SHAPE_SIZE + ART_SHAPES_##name)

// clang-format off
static const uint8_t arpeggio[] = {
    SOUND_INSTRUMENT(SID_TRIANGLE, 0x08, 0x60), SOUND_LENGTH(6),
    NOTE(C, 4), NOTE(E, 4), NOTE(G, 4), NOTE(C, 5), SOUND_REPEAT};

#define BASS_BAR(root, low, high) \
    NOTE(root, low), NOTE(root, low), NOTE(root, high), NOTE(root, low), \
    NOTE(root, low), NOTE(root, high), NOTE(root, low), NOTE(root, high)
static const uint8_t bass[] = {
    SOUND_INSTRUMENT(SOUND_PULSE(5), 0x08, 0x20), SOUND_LENGTH(12),
    BASS_BAR(C, 2, 3), BASS_BAR(A, 1, 2), BASS_BAR(F, 1, 2), BASS_BAR(G, 1, 2),
    BASS_BAR(A, 1, 2), BASS_BAR(F, 1, 2), BASS_BAR(D, 2, 3), BASS_BAR(G, 1, 2), SOUND_REPEAT};

static const uint8_t shot[] = {
    SOUND_INSTRUMENT(SID_NOISE, 0x05, 0x00), SOUND_LENGTH(6), NOTE(G, 7), SOUND_END};
static const uint8_t hit[] = {
    SOUND_INSTRUMENT(SID_NOISE, 0x09, 0x00), SOUND_LENGTH(5),
    NOTE(C, 5), SLUR(E, 4), SLUR(G, 3), SOUND_END};
static const uint8_t death[] = {
    SOUND_INSTRUMENT(SID_NOISE, 0x0C, 0x09), SOUND_LENGTH(8),
    NOTE(C, 4), SLUR(G, 3), SLUR(E, 3), SLUR(C, 3), SLUR(G, 2), SLUR(C, 2), SOUND_END};
// clang-format on

ZERO_PAGE(static uint8_t at; static uint8_t pair_frame; static uint8_t column;)
ZERO_PAGE(static uint8_t low; static uint8_t high; static uint8_t y;)
ZERO_PAGE(static uint8_t shape; static uint8_t colour;)

void draw_init(void)
{
    memcpy(c64_shapes, art_pairs, sizeof art_pairs);
    memcpy(c64_shapes + sizeof art_pairs, art_shapes, sizeof art_shapes);
    memcpy(c64_charset + (uint16_t)(FIRST_GLYPH * GLYPH_SIZE), art_glyphs, sizeof art_glyphs);
    vic_write(VIC_SPRITE_MULTICOLOUR, 0xFF);
    vic_write(VIC_SPRITE_SHARED_COLOUR, DARK_GREY);
    vic_write(VIC_SPRITE_SHARED_COLOUR + 1, WHITE);
    stars_init();
    page_init();
    if (data.has_bass) {
        sound_play(VOICE_BASS, bass);
        sound_update(); /* a frame ahead, so that no frame has two notes to strike */
    }
    sound_play(VOICE_ARPEGGIO, arpeggio);
}

static void show_events(void)
{
    if (game.events & EVENT_DEATH) {
        sound_play(VOICE_NOISE, death);
    } else if (game.events & EVENT_HIT) {
        sound_play(VOICE_NOISE, hit);
    } else if (game.events & EVENT_SHOT) {
        sound_play(VOICE_NOISE, shot);
    }
    page_show_events();
}

/* Uses `shape` and `colour`. */
static void add_at_column(void)
{
    low = data.column_x_lo[column];
    high = data.column_x_hi[column];
    multiplex_add_split(low, high, y, shape, colour);
}

static void add_ship(void)
{
    if (game.player_alive) {
        shape = (uint8_t)(pair_frame + ART_PAIRS_SHIP_1);
        colour = LIGHT_BLUE;
        if (game.safety & 4) {
            colour = WHITE;
        }
    } else if (game.player_explode) {
        shape = pair_frame;
        colour = ORANGE;
    } else {
        return;
    }
    high = (uint8_t)(game.player_x >> 8);
    multiplex_add_split((uint8_t)game.player_x, high, game.player_y, shape, colour);
}

#define ADD_BULLET(nth)                                                                       \
    if (game.bullet_active[nth]) {                                                            \
        multiplex_add_split(game.bullet_x_lo[nth], game.bullet_x_hi[nth], game.bullet_y[nth], \
                            SHAPE(BULLET), LIGHT_GREEN);                                      \
    }

#define ADD_ENEMY(nth)                                                                            \
    if (game.enemy_active[nth] == ENEMY_FLYING) {                                                 \
        shape = game.enemy_shape[nth] | pair_frame;                                               \
        multiplex_add_split(game.enemy_x_lo[nth], game.enemy_x_hi[nth], game.enemy_y[nth], shape, \
                            game.enemy_colour[nth]);                                              \
    }

static void add_fighters(void)
{
    EACH_BULLET(ADD)
    EACH_ENEMY(ADD)
}

static void add_bombs(void)
{
    shape = SHAPE(BOMB);
    colour = game.phase & 2 ? YELLOW : LIGHT_RED;
    for (at = 0; at != data.bomb_count; ++at) {
        y = game.bomb_y[at];
        if (y) {
            column = game.bomb_column[at];
            add_at_column();
        }
    }
}

/* Under the title, one of each kind bobs in a row. */
static void add_parade(void)
{
    static const uint8_t bob[] = {0, 1, 3, 6, 9, 11, 12, 12, 11, 9, 6, 3, 1, 0, 0, 0};

    column = (uint8_t)((MIN_X + MAX_X + 9 + PARADE_GAP) / 4 - data.kind_count * (PARADE_GAP / 4));
    for (at = 0; at != data.kind_count; ++at) {
        y = (uint8_t)(PARADE_Y + bob[(game.phase / 4 + at * 2) & 15]);
        shape = (uint8_t)(data.kind_shape[at] + pair_frame);
        colour = data.kind_colour[at];
        add_at_column();
        column += PARADE_GAP / 2;
    }
}

/* Sorting the sprites takes longer than the beam's way round to the top, so it comes first. */
void draw_prepare(void)
{
    raster_begin();
    stars_draw();
    pair_frame = SHAPE_POINTER(0);
    if (game.phase & FRAME_PHASE) {
        ++pair_frame;
    }
    if (game.mode == MODE_TITLE) {
        add_parade();
    } else {
        add_ship();
        add_fighters();
        if (data.bomb_count) {
            add_bombs();
        }
    }
    multiplex_end();
}

void game_draw(void)
{
    if (game.events) {
        show_events();
    }
    if (page_is_turning) {
        page_turn();
    }
    sound_update();
}
