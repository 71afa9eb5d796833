/* The sprites and the sound. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/multiplex.h>
#include <twin64/sound.h>

#include "art.h"
#include "shmup.h"

enum voice {
    VOICE_ARPEGGIO,
    VOICE_EFFECTS,
    VOICE_BASS
};

enum {
    FRAME_PHASE = 4, /* the bit of game.phase that picks one of a pair of images */
    COSTLY_EVENTS = EVENT_HIT | EVENT_DEATH | EVENT_WAVE,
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
static const uint8_t chime[] = {
    SOUND_INSTRUMENT(SID_SAWTOOTH, 0x09, 0x09), SOUND_LENGTH(3),
    NOTE(G, 5), SLUR(C, 6), SLUR(E, 6), SLUR(G, 6), SOUND_END};
static const uint8_t whistle[] = {
    SOUND_INSTRUMENT(SID_SAWTOOTH, 0x0A, 0x60), SOUND_LENGTH(5),
    NOTE(C, 7), SLUR(A, 6), SLUR(F, 6), SLUR(D, 6), SOUND_END};
static const uint8_t fanfare[] = {
    SOUND_INSTRUMENT(SID_SAWTOOTH, 0x09, 0x89), SOUND_LENGTH(12),
    NOTE(G, 4), NOTE(C, 5), NOTE(E, 5), NOTE(G, 5), SOUND_HOLD, NOTE(E, 5), NOTE(G, 5),
    NOTE(C, 6), SOUND_HOLD, SOUND_HOLD, SOUND_HOLD, SOUND_END};
// clang-format on

/* Which image of each pair this frame shows, as a sprite pointer to the first pair's. */
ZERO_PAGE(static uint8_t pair_frame;)

static uint8_t is_silenced;
static uint8_t unheard; /* events whose sound waits for a frame with no note and no costly event */

static void start_music(void)
{
    if (data.has_bass) {
        sound_play(VOICE_BASS, bass);
        sound_update(); /* a frame ahead, so that no frame has two notes to strike */
    }
    sound_play(VOICE_ARPEGGIO, arpeggio);
    if (game.mode == MODE_WON) {
        sound_play(VOICE_EFFECTS, fanfare);
    }
}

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
    start_music();
}

static void sound_events(uint8_t events)
{
    if (events & EVENT_DEATH) {
        sound_play(VOICE_EFFECTS, death);
    } else if (game.mode == MODE_WON) {
        sound_play(VOICE_EFFECTS, fanfare);
    } else if (events & EVENT_POWER) {
        sound_play(VOICE_EFFECTS, chime);
    } else if (events & EVENT_COMET) {
        sound_play(VOICE_EFFECTS, whistle);
    } else if (events & EVENT_HIT) {
        sound_play(VOICE_EFFECTS, hit);
    } else if (events & EVENT_SHOT && !game.comet_y) {
        sound_play(VOICE_EFFECTS, shot);
    }
}

/* Expects a plain variable for each argument, as multiplex_add does. */
#define ADD_AT_COLUMN(column, y, shape, colour)           \
    do {                                                  \
        const uint8_t low = data.column_x_lo[column];     \
        const uint8_t high = data.column_x_hi[column];    \
        multiplex_add_split(low, high, y, shape, colour); \
    } while (0)

static void add_ship(void)
{
    const uint8_t high = (uint8_t)(game.player_x >> 8);
    uint8_t shape = pair_frame;
    uint8_t colour = ORANGE;

    if (game.player_alive || game.mode == MODE_WON) {
        shape += ART_PAIRS_SHIP_1;
        colour = game.safety & 4 ? WHITE : LIGHT_BLUE;
    } else if (!game.player_explode) {
        return;
    }
    multiplex_add_split((uint8_t)game.player_x, high, game.player_y, shape, colour);
}

/* A hot path, by the profile: with constant indices, cc65's code takes half the time of a loop. */
#define ADD_BULLET(nth)                                                                       \
    if (game.bullet_active[nth]) {                                                            \
        multiplex_add_split(game.bullet_x_lo[nth], game.bullet_x_hi[nth], game.bullet_y[nth], \
                            SHAPE(BULLET), LIGHT_GREEN);                                      \
    }

#define ADD_ENEMY(nth)                                                                            \
    if (game.enemy_active[nth] == ENEMY_FLYING) {                                                 \
        const uint8_t shape = game.enemy_shape[nth] | pair_frame;                                 \
        multiplex_add_split(game.enemy_x_lo[nth], game.enemy_x_hi[nth], game.enemy_y[nth], shape, \
                            game.enemy_colour[nth]);                                              \
    }

static void add_fighters(void)
{
    ADD_BULLET(0)
    ADD_BULLET(1)
    ADD_BULLET(2)
    EACH_ENEMY(ADD)
}

static void add_bombs(void)
{
    const uint8_t colour = game.phase & 2 ? YELLOW : LIGHT_RED;
    uint8_t bomb;

    for (bomb = 0; bomb != data.bomb_count; ++bomb) {
        const uint8_t y = game.bomb_y[bomb];

        if (y) {
            const uint8_t column = game.bomb_column[bomb];

            ADD_AT_COLUMN(column, y, SHAPE(BOMB), colour);
        }
    }
}

static void add_comet(void)
{
    const uint8_t shape = game.comet_drift & 0x80 ? SHAPE(COMET_LEFT) : SHAPE(COMET_RIGHT);

    ADD_AT_COLUMN(game.comet_column, game.comet_y, shape, ORANGE);
}

static void add_capsule(void)
{
    static const uint8_t colours[] = {YELLOW, CYAN, LIGHT_GREEN};
    const uint8_t shape = (uint8_t)(game.capsule_power + SHAPE(RAPID));
    const uint8_t colour = colours[game.capsule_power];

    ADD_AT_COLUMN(game.capsule_column, game.capsule_y, shape, colour);
}

/* Under the title, one of each kind bobs in a row. */
static void add_parade(void)
{
    static const uint8_t bob[] = {0, 1, 3, 6, 9, 11, 12, 12, 11, 9, 6, 3, 1, 0, 0, 0};
    uint8_t column =
        (uint8_t)((MIN_X + MAX_X + 9 + PARADE_GAP) / 4 - data.kind_count * (PARADE_GAP / 4));
    uint8_t kind;

    for (kind = 0; kind != data.kind_count; ++kind) {
        const uint8_t y = (uint8_t)(PARADE_Y + bob[(game.phase / 4 + kind * 2) & 15]);
        const uint8_t shape = (uint8_t)(data.kind_shape[kind] + pair_frame);
        const uint8_t colour = data.kind_colour[kind];

        ADD_AT_COLUMN(column, y, shape, colour);
        column += PARADE_GAP / 2;
    }
}

/* Sorting the sprites takes longer than the beam's way round to the top, so it comes first. */
void draw_prepare(void)
{
    raster_begin();
    stars_draw(game.events || unheard || sound_is_due());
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
        if (game.comet_y) {
            add_comet();
        } else if (game.capsule_y) {
            add_capsule();
        }
    }
    multiplex_end();
}

void game_draw(void)
{
    if (game.events) {
        unheard |= game.events;
        page_show_events();
    }
    if (unheard && !sound_is_due() && !(game.events & COSTLY_EVENTS)) {
        sound_events(unheard);
        unheard = 0;
    }
    if (page_is_turning) {
        page_turn();
    }
    if (IS_AT_THE_DISK) {
        sound_silence();
        is_silenced = 1;
    } else if (is_silenced) {
        is_silenced = 0;
        page_show_best();
        start_music();
    }
    sound_update();
}
