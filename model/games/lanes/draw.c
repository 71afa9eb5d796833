/* Chooses the screen. A new one is painted a row at a time, so that no frame is missed. */
#include "draw.h"

#include <twin64/sound.h>

enum {
    MONITOR_SCREEN = MAX_STREETS, /* any other screen is a street's index */
    NO_SCREEN
};

static uint8_t screen;
static uint8_t next_row;
static uint8_t is_silenced;
static uint8_t unheard; /* events whose sound is still to come */

static void follow_phase(void)
{
    uint8_t wanted = data.wave_street[game.wave];

    if (game.phase == PHASE_MONITOR) {
        wanted = MONITOR_SCREEN;
        monitor_begin();
    } else {
        if (game.phase == PHASE_TITLE) {
            wanted = TITLE_STREET;
        } else if (game.phase == PHASE_WON) {
            wanted = data.ending_street;
        }
        street_begin(wanted);
    }
    if (screen != wanted || game.phase == PHASE_TITLE) {
        screen = wanted;
        next_row = 0;
    }
    music_follow_phase();
}

static void paint_row(void)
{
    if (screen == MONITOR_SCREEN) {
        monitor_paint_row(next_row);
    } else {
        street_paint_row(next_row);
    }
    ++next_row;
}

/* The worst frames have a hit, so its sound waits a frame, and its bars wait two. */
static void show_events(void)
{
    street_note_events();
    unheard |= game.events & (uint8_t) ~(EVENT_PASS | EVENT_PHASE);
    if (game.events & (EVENT_HIT | EVENT_PHASE)) {
        return;
    }
    if (unheard) {
        music_sound_events(unheard);
        unheard = 0;
    } else {
        street_draw();
    }
}

void draw_init(void)
{
    sprites_init();
    monitor_init();
    street_init();
    screen = NO_SCREEN;
    follow_phase();
    while (next_row != SCREEN_ROWS) {
        paint_row();
    }
}

/* No sprite shows until the screen is whole. Then they go first, to keep ahead of the beam. */
void game_draw(void)
{
    if (game.events & EVENT_PHASE) {
        follow_phase();
    }
    if (next_row != SCREEN_ROWS) {
        vic_write(VIC_SPRITE_ENABLE, 0);
        if (!(game.events & EVENT_PHASE)) {
            paint_row();
        }
    } else if (screen == MONITOR_SCREEN) {
        sprites_draw_small();
        monitor_draw();
    } else {
        sprites_draw_tall();
        show_events();
    }
    if (IS_AT_THE_DISK) {
        sound_silence();
        is_silenced = 1;
    } else if (is_silenced) {
        is_silenced = 0;
        street_show_best();
        music_follow_phase();
    }
    sound_update();
}
