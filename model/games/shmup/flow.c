/* A frame's order, and the way from the title through a game's lives and back. */
#include <twin64/decimal.h>
#include <twin64/random.h>
#include <twin64/timing.h>

#include "shmup.h"

#include <twin64/define.h>

enum {
    OVER_FRAMES = 220,
    PAGE_FRAMES = 20, /* the last page is down before the disk stops the game */
    PARKED_Y = 210    /* where the ship comes to rest, under the ending's text */
};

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
    game.kills = game.next_power = game.has_rapid_fire = 0;
    game.bullet_speed = data.bullet_speed;
    game.comet_timer = data.comet_wait;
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
    } else if (!game.mode_timer && !IS_AT_THE_DISK) {
        begin_game();
    }
}

static void end_game(uint8_t mode)
{
    memset(game.enemy_active, 0, sizeof game.enemy_active);
    memset(game.enemy_explode, 0, sizeof game.enemy_explode);
    memset(game.bomb_y, 0, sizeof game.bomb_y);
    game.enemies_left = game.boss_health = game.comet_y = game.capsule_y = 0;
    high_score_offer(game.best, game.best_stage, game.score);
    enter_mode(mode);
}

/* Each ship that is left is worth 1,000. */
void flow_win(void)
{
    decimal_add(game.score, DECIMAL_THOUSANDS, game.lives);
    game.player_alive = game.safety = 0;
    end_game(MODE_WON);
}

static void leave_last_page(void)
{
    if (data.has_title) {
        enter_mode(MODE_TITLE);
    } else {
        begin_game();
    }
}

/* The ending stays until fire is pressed, but not by a player who is still shooting. */
static void wait_on_ending(void)
{
    if (game.player_y < PARKED_Y) {
        game.player_y += 2;
    }
    if (game.mode_timer) {
        --game.mode_timer;
    } else if (input.joy & JOY_FIRE) {
        leave_last_page();
    }
}

static void wait_to_respawn(void)
{
    if (game.respawn < data.respawn_wait) {
        ++game.respawn;
        return;
    }
    game.respawn = 0;
    if (data.lives && !game.lives) {
        end_game(MODE_OVER);
    } else {
        game.player_alive = 1;
        game.safety = data.safety;
        ship_place();
    }
}

static void move_everything(void)
{
    if (game.player_alive) {
        ship_move();
    } else if (game.player_explode) {
        --game.player_explode;
    }
    if (game.bullets_flying) {
        bullets_move();
    }
    waves_advance();
    enemies_move();
    if (data.bomb_count) {
        bombs_move();
    }
    if (game.capsule_y) {
        capsule_move();
    } else if (data.comet_wait) {
        comet_move();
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
    } else {
        move_everything();
        if (game.mode == MODE_PLAYING) {
            if (!game.player_alive && !game.player_explode) {
                wait_to_respawn();
            }
        } else if (game.mode == MODE_WON) {
            wait_on_ending();
        } else if (!--game.mode_timer) {
            leave_last_page();
        }
    }
    if (IS_AT_THE_DISK && game.mode_timer < OVER_FRAMES - PAGE_FRAMES) {
        high_score_keep((const char *)data.save_name, game.best, game.best_stage);
    }
}
