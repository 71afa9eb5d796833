/* From the title into the house, from room to room, and out again by either ending. */
#include <string.h>

#include <twin64/high_score.h>

#include "manor.h"

#include <twin64/define.h>

enum {
    ENTRY_PAUSE = 2 * MOVE_FRAMES - 1, /* time enough to draw a room */
    HURT_PAUSE = 6 * MOVE_FRAMES,
    CARD_PAUSE = 8 * MOVE_FRAMES,
    GOAL_HUNDREDS = 10,
    LIFE_HUNDREDS = 5 /* for each that is left at the end */
};

static void open_room(void)
{
    room_open(game.room, data.records, data.index + (uint16_t)(game.room * INDEX_SIZE));
}

void enter_room(uint8_t number, uint8_t column, uint8_t row)
{
    game.phase = PHASE_PLAY;
    game.pause = ENTRY_PAUSE;
    game.room = number;
    game.entry_column = column;
    game.entry_row = row;
    game.x = (uint16_t)(column * TILE_SIZE);
    game.y = (uint8_t)(row * TILE_SIZE);
    game.clock = 0;
    game.notice = 0;
    open_room();
    enemies_place();
}

static void show_picture(uint8_t phase, uint8_t record)
{
    game.phase = phase;
    game.room = record;
    game.enemy_count = 0;
    game.notice = 0;
    open_room();
}

static void show_title(void)
{
    show_picture(PHASE_TITLE, data.room_count);
}

static void start_game(void)
{
    game.won = 0;
    game.lives = data.lives;
    game.keys = 0;
    game.opened = 0;
    game.gems = 0;
    game.facing = SIDE_UP;
    decimal_clear(game.score);
    memset(game.taken, 0, sizeof game.taken);
    enter_room(data.start_room, data.start_column, data.start_row);
}

void score_hundreds(uint8_t hundreds)
{
    decimal_add(game.score, DECIMAL_HUNDREDS, hundreds);
}

static void end_game(void)
{
    game.pause = CARD_PAUSE;
    high_score_offer(game.best, game.best_stage, game.score);
}

void win(void)
{
    uint8_t life;

    game.won = 1;
    score_hundreds(GOAL_HUNDREDS);
    for (life = 0; life != game.lives; ++life) {
        score_hundreds(LIFE_HUNDREDS);
    }
    show_picture(PHASE_ENDING, (uint8_t)(data.room_count + 1));
    end_game();
}

static void hurt(void)
{
    const uint8_t rest_of_move = (uint8_t)(0 - game.clock) & (MOVE_FRAMES - 1);

    game.phase = PHASE_HURT;
    game.event = EVENT_HURT;
    game.pause = (uint8_t)(HURT_PAUSE + rest_of_move);
    if (data.lives != 0) {
        --game.lives;
    }
}

/* The hero tries the room again from its door. */
static void recover(void)
{
    if (data.lives != 0 && game.lives == 0) {
        game.phase = PHASE_GAME_OVER;
        end_game();
    } else {
        enter_room(game.room, game.entry_column, game.entry_row);
    }
}

static void play(void)
{
    uint8_t is_caught;

    hero_move();
    if (game.pause != 0) {
        return; /* by an exit */
    }
    if (game.event != EVENT_DOOR) { /* a frame changes one tile at most */
        hero_take_object();
    }
    if (game.won) {
        return;
    }
    is_caught = enemies_move();
    ++game.clock;
    if (game.event == EVENT_NONE && (is_caught || hero_is_on_hazard())) {
        hurt();
    }
}

static void wait_between_games(uint8_t is_fire_new)
{
    ++game.clock;
    if (high_score_is_busy(game.best_stage)) {
        high_score_keep((const char *)data.save_name, game.best, game.best_stage);
    } else if (is_fire_new && game.phase == PHASE_TITLE) {
        start_game();
    } else if (is_fire_new) {
        show_title();
    }
}

void game_init(void)
{
    show_title();
    draw_init();
}

void game_step(void)
{
    const uint8_t is_fire_new = (input.joy & JOY_FIRE) && !game.fire_is_held;

    game.fire_is_held = input.joy & JOY_FIRE;
    game.event = EVENT_NONE;
    if (this_room.number != game.room) {
        open_room();
    }
    if (game.pause != 0) {
        --game.pause;
    } else if (game.phase == PHASE_PLAY) {
        play();
    } else if (game.phase == PHASE_HURT) {
        recover();
    } else {
        wait_between_games(is_fire_new);
    }
}
