/* The frame. Each does one bounded job: the status, a part of a picture, a line, or the keys. */
#include <string.h>

#include <twin64/text.h>

#include "starwatch.h"

#ifndef __CC65__
static uint8_t step_prompt(void)
{
    if (game.picture_parts_left != 0 || game.is_line_ready || game.job >= JOB_TURN) {
        return PROMPT_BUSY;
    }
    if (is_paused()) {
        return PROMPT_MORE;
    }
    return game.queue_count || game.task || game.has_commands || game.key_count ? PROMPT_BUSY
                                                                                : PROMPT_LINE;
}
#endif

#include <twin64/define.h>

static void queue_keys(const uint8_t *keys, uint8_t count)
{
    const uint8_t room_left = (uint8_t)(INPUT_MAX_KEYS - game.key_count);

    /* Any key ends a pause, and any but RETURN and the space bar is typed as well. */
    if (is_paused()) {
        game.rows_left = WINDOW_ROWS;
        if (*keys == KEY_RETURN || *keys == ' ') {
            ++keys;
            --count;
        }
    }
    /* What is typed while an ending is printed must not wipe it out unread. */
    if (game.over != OVER_NOT && (game.queue_count != 0 || game.is_line_ready)) {
        return;
    }
    if (count > room_left) {
        count = room_left;
    }
    memcpy(game.keys + game.key_count, keys, count);
    game.key_count += count;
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

static void type_key(uint8_t key)
{
    if (key < ' ') {
        if (game.typed_length != 0) {
            --game.typed_length;
            game.typed[game.typed_length] = 0;
        }
        game.is_line_cut = 0;
    } else if (is_playing()) {
        game.is_line_cut = game.typed_length == COMMAND_SIZE;
        if (!game.is_line_cut) {
            game.typed[game.typed_length] = SCREEN_CODE(key);
            ++game.typed_length;
        }
    }
}

/* Takes keys off the queue, up to a RETURN. Returns 1 if there was one. */
static uint8_t edit_line(void)
{
    uint8_t taken = 0;
    uint8_t key;

    do {
        key = game.keys[taken];
        ++taken;
        if (key == KEY_RETURN) {
            break;
        }
        type_key(key);
    } while (taken != game.key_count);
    game.key_count -= taken;
    if (game.key_count != 0) {
        memmove(game.keys, game.keys + taken, game.key_count);
    }
    /* So that the state does not tell how fast the keys came. */
    memset(game.keys + game.key_count, 0, taken);
    return key == KEY_RETURN;
}

static void enter_commands(void)
{
    uint8_t at;

    /* So that the state does not tell what was typed and deleted. */
    for (at = game.typed_length; at <= game.command_length; ++at) {
        game.typed[at] = 0;
    }
    game.command_length = game.typed_length;
    game.typed[game.command_length] = ' ';
    game.typed_length = 0;
    game.read_at = 0;
    if (game.command_length != COMMAND_SIZE) {
        game.is_line_cut = 0;
    }
    /* Where a line may hold several commands, each has a frame of its own. */
    if (data.has_separators) {
        game.has_commands = 1;
    } else {
        game.job = JOB_TURN;
        turn_run_command();
    }
}

static void enter_line(void)
{
    game.rows_left = WINDOW_ROWS;
    if (is_playing()) {
        enter_commands();
    } else {
        game.job = JOB_NEW_GAME;
        turn_begin_game();
    }
}

/* Scrolling the window takes 5,300 cycles, so a world may leave it to a frame of its own. */
static void print_line(void)
{
    game.job = JOB_NONE;
    if (game.rows_left == 0) {
        return;
    }
    if (!game.is_line_ready) {
        spell_line();
        game.is_line_ready = data.splits_frames;
    } else {
        game.is_line_ready = 0;
    }
    if (!game.is_line_ready) {
        game.job = JOB_LINE;
        --game.rows_left;
    }
}

void game_init(void)
{
    spelling_init();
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
    } else if (game.is_line_ready || game.queue_count != 0) {
        print_line();
    } else if (game.task != TASK_NONE) {
        game.job = JOB_TURN;
        turn_do_task();
    } else if (game.has_commands) {
        game.job = JOB_TURN;
        turn_run_command();
    } else if (game.key_count != 0) {
        game.job = JOB_KEYS;
        if (edit_line()) {
            enter_line();
        }
    } else {
        game.job = JOB_NONE;
    }
}
