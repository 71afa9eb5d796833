/* Lives, waves and hits. */
#include "swarm.h"

#include <twin64/define.h>

enum {
    FIRST_LIVES = 3,
    WRECK_FRAMES = 90,
    CIRCLER_POINTS = 2,
    HUNTER_POINTS = 5,
    WRECK_COLOUR = 0x44,
    PROMPT_X = (VCS_WIDTH - SPRITE_WIDTH) / 2,
    PROMPT_Y = 40,
    PROMPT_BLINK = 0x30, /* bits of game.tick */
    BEST_FRAMES = 128    /* between games, the last score and the best each show for so long */
};

static void set_lives(uint8_t lives)
{
    static const uint8_t gauges[MAX_LIVES + 1] = {0x00, 0x80, 0xA0, 0xA8, 0xAA};

    game.lives = lives;
    game.gauge = gauges[lives];
}

static void begin_wave(void)
{
    game.kills_left = data.wave_kills[game.wave];
    game.angle_x = 0;
    game.angle_y = data.wave_phase[game.wave];
    flock_gather();
}

static void begin_game(void)
{
    if (game.gauge == GAUGE_BEST) {
        score_swap_with_best();
    }
    score_clear();
    set_lives(FIRST_LIVES);
    game.wave = 0;
    ship_place();
    begin_wave();
}

/* After the last wave, the later half comes round again. */
static void win_wave(void)
{
    if (++game.wave == data.wave_count) {
        game.wave >>= 1;
    }
    if (game.lives < MAX_LIVES) {
        set_lives((uint8_t)(game.lives + 1));
    }
    sound_play(SOUND_WAVE);
    begin_wave();
}

static void kill(uint8_t object)
{
    if (game.mood[object] == MOOD_HUNTING) {
        --game.hunters;
        score_add(HUNTER_POINTS);
    } else {
        score_add(CIRCLER_POINTS);
    }
    game.mood[object] = MOOD_BURST;
    game.object_look[object] = LOOK_BURST;
    --game.kills_left;
    sound_play(SOUND_KILL);
}

static void wreck(void)
{
    set_lives((uint8_t)(game.lives - 1));
    game.pause = WRECK_FRAMES;
    sound_play(SOUND_WRECK);
}

/* Returns whether the probe hit anything. */
static uint8_t try_probe(void)
{
    const uint8_t object = flock_find_touching(game.probe);

    if (object == NO_OBJECT) {
        return 0;
    }
    if (game.probe == PROBE_SHIP) {
        wreck();
    } else {
        game.missile_y[game.probe] = VCS_HIDDEN;
        kill(object);
    }
    return 1;
}

/*
 * A missile takes five frames to cross an object, so the two missiles and the ship's middle row are
 * tried in turn. To fit the frame, a hit takes the place of the swarm's move, and a shot that of
 * its change of mood.
 */
static void play(void)
{
    ship_fly();
    if (++game.probe > PROBE_SHIP) {
        game.probe = 0;
    }
    if (!try_probe()) {
        flock_move();
        if (game.reload != RELOAD_FRAMES) {
            flock_update_one_mood();
        }
    }
}

static void lie_wrecked(void)
{
    game.player_look = (uint8_t)((uint8_t)(game.pause >> 3) & 1) | LOOK_BURST;
    game.playfield_colour = WRECK_COLOUR;
    if (--game.pause) {
        flock_move();
        return;
    }
    ship_place();
    flock_gather();
    if (!game.lives) {
        game.player_y = VCS_HIDDEN;
        game.reload = 1;
        score_offer_as_best();
    }
}

/* Between games the ship's sprite is free, so it shows the prompt, three quarters of the time. */
static void blink_prompt(void)
{
    game.player_look = LOOK_PROMPT;
    game.player_x = PROMPT_X;
    game.player_y = VCS_HIDDEN;
    if (game.tick & PROMPT_BLINK) {
        game.player_y = PROMPT_Y;
    }
}

/* Once there is a best score, it takes turns with the last game's. */
static void alternate_scores(void)
{
    if (!(game.tick & (BEST_FRAMES - 1)) &&
        (game.gauge == GAUGE_BEST || game.best[0] || game.best[1])) {
        score_swap_with_best();
    }
}

/* Fire must be let go first, so that the last game's score can be read. */
static void await_fire(void)
{
    if (!(input.joy & JOY_FIRE)) {
        game.reload = 0;
    } else if (!game.reload) {
        begin_game();
        return;
    }
    if (data.look_end[LOOK_PROMPT]) {
        blink_prompt();
        alternate_scores();
    }
    flock_move();
    flock_update_one_mood();
}

void game_init(void)
{
    game.missile_y[0] = game.missile_y[1] = VCS_HIDDEN;
    ship_place();
    if (data.scene_count) {
        scene_begin();
    } else {
        game.player_y = VCS_HIDDEN;
        begin_wave();
    }
}

void game_step(void)
{
    ++game.tick;
    game.playfield_colour = data.wave_colour[game.wave];
    sound_fade();
    ship_move_missiles();
    if (data.scene_count) {
        ship_fly();
        scene_move();
    } else if (game.pause) {
        lie_wrecked();
    } else if (!game.kills_left) {
        win_wave();
    } else if (game.lives) {
        play();
    } else {
        await_fire();
    }
}
