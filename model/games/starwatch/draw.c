/* The screen and the sounds. Each frame shows only what its step's job has changed. */
#include <twin64/c64.h>
#include <twin64/text.h>
#include <twin64/unrolled.h>

#include "starwatch.h"

enum cells {
    STATUS_CELL = SCREEN_CELL(PICTURE_ROWS, 0),
    HEADING_CELL = STATUS_CELL + 1,
    LABELS_CELL = STATUS_CELL + 20,
    SCORE_CELL = STATUS_CELL + 26,
    TURNS_CELL = STATUS_CELL + 37,
    WINDOW_CELL = SCREEN_CELL(PICTURE_ROWS + 1, 0),
    LAST_LINE_CELL = SCREEN_CELL(PICTURE_ROWS + WINDOW_ROWS, 0),
    RULE_CELL = SCREEN_CELL(22, 0),
    SAVE_CELL = RULE_CELL + 3,
    LOAD_CELL = RULE_CELL + 22,
    FIGURE_LABEL_WIDTH = 6,
    FIGURE_WIDTH = 8,
    INPUT_CELL = SCREEN_CELL(23, 0)
};

enum cursor {
    CURSOR = ' ' | REVERSE,
    BLINK_FRAMES = 20
};

/* What the input line has on it. */
enum input_line {
    SHOWS_NOTHING,
    SHOWS_COMMAND,
    SHOWS_MORE
};

static uint8_t scroll[UNROLLED_ROWS_SIZE(WINDOW_ROWS - 1)];
static uint8_t new_line[UNROLLED_SIZE(SCREEN_COLUMNS)];

static uint8_t shown_heading;
static uint8_t shown_score;
static uint8_t input_line;
static uint8_t input_width;
static uint8_t blink_in;

static void play(uint8_t sound)
{
    const uint16_t *parts = data.sound_at + (uint8_t)(sound * SOUND_VOICES);
    uint8_t voice;

    for (voice = 0; voice != SOUND_VOICES; ++voice) {
        if (*parts != 0) {
            sound_play(voice, data.store + *parts);
        }
        ++parts;
    }
}

static void reverse(register uint8_t *cell, const uint8_t *end)
{
    for (; cell != end; ++cell) {
        *cell |= REVERSE;
    }
}

static void draw_heading(void)
{
    shown_heading = game.heading;
    c64_fill(c64_screen + HEADING_CELL, ' ' | REVERSE, HEADING_WIDTH);
    reverse(c64_screen + HEADING_CELL, spell_text(c64_screen + HEADING_CELL, game.heading));
}

static void draw_status(void)
{
    uint8_t at;
    uint8_t code;

    for (at = 0; at != NUMBER_WIDTH; ++at) {
        code = (game.digits + SCORE_DIGITS)[at] | REVERSE;
        (c64_screen + SCORE_CELL)[at] = code;
        code = (game.digits + TURNS_DIGITS)[at] | REVERSE;
        (c64_screen + TURNS_CELL)[at] = code;
    }
    if (shown_heading != game.heading) {
        draw_heading();
    }
    if (game.over == OVER_WON) {
        play(SOUND_FANFARE);
    } else if (shown_score < game.score && game.verb != VERB_LOAD) {
        play(SOUND_CHIME);
    }
    shown_score = game.score;
}

static void draw_new_game(void)
{
    sound_silence();
    c64_fill(c64_screen + WINDOW_CELL, ' ', WINDOW_ROWS * SCREEN_COLUMNS);
}

/* The cycles that a save or a load takes appear in the rule, once there has been one. */
static void begin_storage(uint8_t figure, uint16_t cell, const char *label)
{
    sound_silence();
    text_print(c64_screen + cell, label);
    (c64_screen + FIGURE_LABEL_WIDTH + FIGURE_WIDTH)[cell] = ' ';
    figure_place(figure, (uint16_t)(cell + FIGURE_LABEL_WIDTH));
}

static void clear_input_line(void)
{
    c64_fill(c64_screen + INPUT_CELL, ' ', input_width);
    input_line = SHOWS_NOTHING;
}

static void draw_command(void)
{
    uint8_t at;
    uint8_t code;

    clear_input_line();
    if (!is_playing()) {
        return;
    }
    c64_screen[INPUT_CELL] = '>';
    for (at = 0; at != game.typed_length; ++at) {
        code = game.typed[at];
        (c64_screen + INPUT_CELL + 1)[at] = code;
    }
    (c64_screen + INPUT_CELL + 1)[at] = CURSOR;
    input_width = (uint8_t)(at + 2);
    input_line = SHOWS_COMMAND;
    blink_in = BLINK_FRAMES;
}

static void draw_more(void)
{
    uint8_t *end;

    clear_input_line();
    end = spell_text(c64_screen + INPUT_CELL, HEADING_MORE);
    reverse(c64_screen + INPUT_CELL, end);
    input_width = (uint8_t)(end - (c64_screen + INPUT_CELL));
    input_line = SHOWS_MORE;
}

static void draw_waiting(void)
{
    if (input_line != SHOWS_MORE && is_paused()) {
        draw_more();
    } else if (input_line == SHOWS_COMMAND && --blink_in == 0) {
        blink_in = BLINK_FRAMES;
        c64_screen[INPUT_CELL + 1 + game.typed_length] ^= REVERSE;
    }
}

void draw_init(void)
{
    vic_write(VIC_CONTROL_X, CONTROL_X_NORMAL | CONTROL_X_MULTICOLOUR);
    c64_charset[GLYPH_RULE * GLYPH_SIZE + 3] = 0xFF;
    c64_fill(c64_screen + STATUS_CELL, ' ' | REVERSE, SCREEN_COLUMNS);
    text_print(c64_screen + LABELS_CELL, "SCORE   0  TURNS   0");
    reverse(c64_screen + LABELS_CELL, c64_screen + WINDOW_CELL);
    c64_fill(c64_colour + STATUS_CELL, CYAN, SCREEN_COLUMNS);
    c64_fill(c64_screen + RULE_CELL, GLYPH_RULE, SCREEN_COLUMNS);
    c64_fill(c64_colour + RULE_CELL, BLUE, SCREEN_COLUMNS);
    c64_fill(c64_colour + INPUT_CELL, YELLOW, SCREEN_COLUMNS);
    unrolled_prepare_rows(scroll, c64_screen + WINDOW_CELL, WINDOW_ROWS - 1);
    unrolled_prepare(new_line, c64_screen + LAST_LINE_CELL, game.line, SCREEN_COLUMNS);
    draw_heading();
    play(SOUND_TITLE);
}

/*
 * The sounds stand still for the few frames of a turn and its reply, which have no time for them.
 * So a chime rings when its line can be read.
 */
void game_draw(void)
{
    if (game.job == JOB_LINE) {
        unrolled_copy(scroll);
        unrolled_copy(new_line);
        if (input_line == SHOWS_MORE) {
            draw_command();
        }
        return;
    }
    switch (game.job) {
    case JOB_NONE:
        draw_waiting();
        break;
    case JOB_PICTURE:
        picture_draw_part();
        break;
    case JOB_KEYS:
        if (is_playing()) {
            draw_command();
            play(SOUND_CLICK);
        }
        break;
    case JOB_STATUS:
        draw_command();
        draw_status();
        return;
    case JOB_SAVE:
        begin_storage(FIGURE_SAVE, SAVE_CELL, " SAVE ");
        return;
    case JOB_LOAD:
        begin_storage(FIGURE_LOAD, LOAD_CELL, " LOAD ");
        return;
    case JOB_NEW_GAME:
        draw_new_game();
        return;
    default:
        return;
    }
    sound_update();
}
