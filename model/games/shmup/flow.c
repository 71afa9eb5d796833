/* A frame's order, and the way from the title through a game's lives and back. */
#include <twin64/decimal.h>
#include <twin64/random.h>

#include "shmup.h"

#include <twin64/define.h>

enum {
    OVER_FRAMES = 220
};

uint32_t shmup_score(void)
{
    static uint32_t score;
    static uint8_t at;

    score = 0;
    for (at = 0; at < SCORE_DIGITS; ++at) {
        score = score * 10 + game.score[at];
    }
    return score;
}

static void enter_mode(uint8_t mode)
{
    game.mode = mode;
    game.mode_timer = OVER_FRAMES;
    game.events |= EVENT_MODE;
}

static void begin_game(void)
{
    decimal_clear(game.score);
    decimal_clear(game.wave);
    game.wave_timer = game.next_wave = game.lap = 0;
    game.lives = data.lives;
    game.player_alive = 1;
    ship_place();
    enter_mode(MODE_PLAYING);
}

/* Fire must be let go first, or the last shot of one game would begin the next. */
static void wait_on_title(void)
{
    game.random = random_after(game.random);
    ++game.phase;
    if (!(input.joy & JOY_FIRE)) {
        game.mode_timer = 0;
    } else if (!game.mode_timer) {
        begin_game();
    }
}

static void end_game(void)
{
    memset(game.enemy_active, 0, sizeof game.enemy_active);
    memset(game.enemy_explode, 0, sizeof game.enemy_explode);
    memset(game.bomb_y, 0, sizeof game.bomb_y);
    game.enemies_left = 0;
    if (decimal_is_less(game.best, game.score)) {
        decimal_copy(game.best, game.score);
    }
    enter_mode(MODE_OVER);
}

static void wait_to_respawn(void)
{
    if (game.mode == MODE_OVER) {
        if (--game.mode_timer) {
            return;
        }
        if (data.has_title) {
            enter_mode(MODE_TITLE);
        } else {
            begin_game();
        }
    } else if (game.respawn < data.respawn_wait) {
        ++game.respawn;
    } else if (data.lives && !game.lives) {
        game.respawn = 0;
        end_game();
    } else {
        game.respawn = 0;
        game.player_alive = 1;
        game.safety = data.safety;
        ship_place();
    }
}

void game_init(void)
{
    if (data.has_title) {
        ship_place();
        game.mode = MODE_TITLE;
    } else {
        begin_game();
    }
    draw_init();
}

void game_step(void)
{
    game.events = 0;
    if (game.mode == MODE_TITLE) {
        wait_on_title();
        return;
    }
    if (game.player_alive) {
        ship_move();
    } else if (game.player_explode) {
        --game.player_explode;
    }
    if (game.bullets_flying) {
        bullets_move();
    }
    enemies_move();
    if (data.bomb_count) {
        bombs_move();
    }
    if (!game.player_alive && !game.player_explode) {
        wait_to_respawn();
    }
}
