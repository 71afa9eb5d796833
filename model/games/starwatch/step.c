/* The frame. Each does one bounded job: the status, a part of a picture, a line, or the keys. */
#include <string.h>

#include <twin64/text.h>

#include "starwatch.h"

#ifndef __CC65__
static uint8_t step_prompt(void)
{
    if (game.picture_parts_left != 0) {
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

static void queue_keys(const uint8_t *keys, uint8_t count)
{
    /* Any key ends a pause, and any but RETURN and the space bar is typed as well. */
    if (is_paused()) {
        game.rows_left = WINDOW_ROWS;
        if (*keys == KEY_RETURN || *keys == ' ') {
            ++keys;
            --count;
        }
    }
    /* What is typed while an ending is printed must not wipe it out unread. */
    if (game.over != OVER_NOT && game.queue_count != 0) {
        return;
    }
    at = (uint8_t)(INPUT_MAX_KEYS - game.key_count);
    if (count < at) {
        at = count;
    }
    memcpy(game.keys + game.key_count, keys, at);
    game.key_count += at;
}

/* A new press of fire is RETURN, wherever RETURN alone is wanted. */
static void take_fire(void)
{
    static const uint8_t just_return = KEY_RETURN;

    if (!game.fire_is_held && (is_paused() || !is_playing())) {
        queue_keys(&just_return, 1);
    }
    game.fire_is_held = 1;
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

static void enter_line(void)
{
    game.rows_left = WINDOW_ROWS;
    if (is_playing()) {
        game.job = JOB_TURN;
        /* So that the state does not tell what was typed and deleted. */
        for (at = game.typed_length; at <= game.command_length; ++at) {
            game.typed[at] = 0;
        }
        game.command_length = game.typed_length;
        game.typed_length = 0;
        /* The command's own echo may scroll away: the player has read that. */
        ++game.rows_left;
        say(SAY_ECHO);
        turn_run_command();
    } else {
        game.job = JOB_NEW_GAME;
        turn_begin_game();
    }
}

void game_init(void)
{
    spelling_init();
    record_init();
    game.picture = NO_PICTURE;
    status_update();
    game.rows_left = WINDOW_ROWS;
    game.line_length = SCREEN_COLUMNS;
    say(SAY_TITLE);
    draw_init();
}

void game_step(void)
{
    if (input.key_count != 0) {
        queue_keys(input.keys, input.key_count);
    }
    if (input.joy & JOY_FIRE) {
        take_fire();
    } else {
        game.fire_is_held = 0;
    }
    if (game.job >= JOB_TURN) {
        game.job = JOB_STATUS;
        status_update();
    } else if (game.picture_parts_left != 0) {
        game.job = JOB_PICTURE;
        --game.picture_parts_left;
    } else if (game.queue_count != 0) {
        if (game.rows_left != 0) {
            game.job = JOB_LINE;
            --game.rows_left;
            print_line();
        } else {
            game.job = JOB_NONE;
        }
    } else if (game.task != TASK_NONE) {
        game.job = JOB_TURN;
        turn_do_task();
    } else if (game.key_count != 0) {
        game.job = JOB_KEYS;
        if (edit_line()) {
            enter_line();
        }
    } else {
        game.job = JOB_NONE;
    }
}
