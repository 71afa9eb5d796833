/* The frame. Each does one bounded job: a part of a picture, else a line, else the keys. */
#include <string.h>

#include <twin64/text.h>

#include "starwatch.h"

#ifndef __CC65__
static uint8_t step_prompt(void)
{
    if (game.picture_rows_left != 0) {
        return PROMPT_BUSY;
    }
    if (is_paused()) {
        return PROMPT_MORE;
    }
    return game.queue_count || game.task || game.key_count ? PROMPT_BUSY : PROMPT_LINE;
}
#endif

#include <twin64/define.h>

ZERO_PAGE(static uint8_t at; static uint8_t key; static uint8_t code;)

static void queue_key(void)
{
    if (game.key_count < INPUT_MAX_KEYS) {
        game.keys[game.key_count] = key;
        ++game.key_count;
    }
}

/* Any key ends a pause. RETURN and the space bar do no more than that; a letter is also typed. */
static void take_key(void)
{
    if (is_paused()) {
        game.rows_left = WINDOW_ROWS;
        if (key == KEY_RETURN || key == ' ') {
            return;
        }
    }
    /* What is typed while an ending is printed must not wipe it out unread. */
    if (game.over == OVER_NOT || game.queue_count == 0) {
        queue_key();
    }
}

static void take_input(void)
{
    for (at = 0; at != input.key_count; ++at) {
        key = input.keys[at];
        take_key();
    }
    if (!(input.joy & JOY_FIRE)) {
        game.fire_is_held = 0;
    } else if (!game.fire_is_held) {
        game.fire_is_held = 1;
        if (is_paused() || !is_playing()) {
            key = KEY_RETURN;
            take_key();
        }
    }
}

/* Takes keys off the queue, up to a RETURN. Returns 1 if there was one. */
static uint8_t edit_line(void)
{
    static uint8_t longest;

    longest = is_playing() ? COMMAND_SIZE : 0;
    at = 0;
    do {
        key = game.keys[at];
        ++at;
        if (key >= ' ') {
            if (game.typed_length < longest) {
                code = SCREEN_CODE(key);
                game.typed[game.typed_length] = code;
                ++game.typed_length;
            }
        } else if (key == KEY_RETURN) {
            break;
        } else if (game.typed_length != 0) {
            --game.typed_length;
            game.typed[game.typed_length] = 0;
        }
    } while (at != game.key_count);
    game.key_count -= at;
    if (game.key_count != 0) {
        memmove(game.keys, game.keys + at, game.key_count);
    }
    /* So that the state does not tell how fast the keys came. */
    memset(game.keys + game.key_count, 0, at);
    return key == KEY_RETURN;
}

/* The heading and the picture follow the room and its light. */
static void choose_view(void)
{
    static uint8_t picture;

    if (room_is_lit()) {
        game.heading = data.room_heading[game.room];
        picture = data.room_picture[game.room];
    } else {
        game.heading = HEADING_DARK;
        picture = data.dark_picture;
    }
    if (picture != game.picture) {
        game.picture = picture;
        game.picture_rows_left = PICTURE_ROWS + 1;
    }
}

static void enter_line(void)
{
    game.rows_left = WINDOW_ROWS;
    if (is_playing()) {
        game.job = JOB_TURN;
        game.command_length = game.typed_length;
        game.typed_length = 0;
        /* The command's own echo may scroll away: the player has read that. */
        ++game.rows_left;
        say(SAY_ECHO);
        turn_obey();
    } else {
        game.job = JOB_NEW_GAME;
        turn_begin_game();
    }
    choose_view();
}

void game_init(void)
{
    spelling_init();
    game.heading = data.room_heading[NOWHERE];
    game.picture = data.room_picture[NOWHERE];
    game.picture_rows_left = PICTURE_ROWS + 1;
    game.rows_left = WINDOW_ROWS;
    say(SAY_TITLE);
    draw_init();
}

void game_step(void)
{
    take_input();
    if (game.picture_rows_left != 0) {
        game.job = JOB_PICTURE;
        --game.picture_rows_left;
    } else if (game.queue_count != 0) {
        game.job = JOB_NONE;
        if (game.rows_left != 0) {
            game.job = JOB_LINE;
            --game.rows_left;
            print_line();
        }
    } else if (game.task != TASK_NONE) {
        game.job = JOB_TURN;
        turn_do_task();
        choose_view();
    } else if (game.key_count != 0) {
        game.job = JOB_KEYS;
        if (edit_line()) {
            enter_line();
        }
    } else {
        game.job = JOB_NONE;
    }
}
