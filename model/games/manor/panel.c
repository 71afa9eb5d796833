/* All the text: the rows above and below the room, and the cards. One part is drawn a frame. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/decimal.h>
#include <twin64/text.h>

#include "manor.h"

enum cells {
    NAME_CELL = SCREEN_CELL(0, 0),
    BEST_CELL = SCREEN_CELL(0, 30),
    LIVES_CELL = SCREEN_CELL(23, 0),
    KEYS_CELL = SCREEN_CELL(23, 10),
    GEMS_CELL = SCREEN_CELL(23, 19),
    SCORE_CELL = SCREEN_CELL(23, 29),
    NOTICE_CELL = SCREEN_CELL(24, 0)
};

/* The parts that are out of date, as bits. */
enum part {
    PART_NOTICE = 1,
    PART_ITEMS = 2,
    PART_SCORE = 4,
    PART_GEMS = 8,
    PART_HEADING = 16,
    ALL_PARTS = 31
};

static uint8_t stale = ALL_PARTS;
static uint8_t shown_room = NO_ROOM;
static uint8_t shown_phase = PHASE_PLAY;
static uint8_t shown_notice;
static uint8_t shown_stage;
static uint8_t next_line;
static uint8_t lines_end;

static void clear(uint16_t cell, uint8_t width, uint8_t colour)
{
    c64_fill(c64_screen + cell, ' ', width);
    c64_fill(c64_colour + cell, colour, width);
}

static void draw_heading(void)
{
    frame_mark_load(); /* it changes with the room, and the beam comes to it first */
    clear(NAME_CELL, SCREEN_COLUMNS, WHITE);
    if (is_in_house()) {
        memcpy(c64_screen + NAME_CELL, data.room_names + (uint16_t)(game.room * NAME_SIZE),
               NAME_SIZE);
    }
    text_print(c64_screen + BEST_CELL, "BEST");
    decimal_show(c64_screen + BEST_CELL + 5, game.best);
}

static void draw_items(void)
{
    uint8_t keys = game.keys;
    uint8_t at;

    clear(LIVES_CELL, GEMS_CELL - LIVES_CELL, RED);
    c64_fill(c64_screen + LIVES_CELL, GLYPH_LIFE, game.lives);
    for (at = 0; keys != 0; ++at) {
        if (keys & 1) {
            (c64_screen + KEYS_CELL)[at] = GLYPH_KEY;
            (c64_colour + KEYS_CELL)[at] = data.key_colour[at];
        }
        keys >>= 1;
    }
}

static void draw_gems(void)
{
    const uint8_t digits = data.gem_count >= 100 ? 3 : 2;
    uint8_t *const stroke = c64_screen + GEMS_CELL + 1 + digits;

    c64_fill(c64_colour + GEMS_CELL, CYAN, SCORE_CELL - GEMS_CELL);
    c64_screen[GEMS_CELL] = GLYPH_GEM;
    text_decimal(c64_screen + GEMS_CELL + 1, game.gems, digits);
    *stroke = '/';
    text_decimal(stroke + 1, data.gem_count, digits);
}

static void draw_score(void)
{
    c64_fill(c64_colour + SCORE_CELL, CYAN, NOTICE_CELL - SCORE_CELL);
    text_print(c64_screen + SCORE_CELL, "SCORE");
    decimal_show(c64_screen + SCORE_CELL + 6, game.score);
}

static void draw_notice(void)
{
    const uint8_t tile = game.notice;

    clear(NOTICE_CELL, SCREEN_COLUMNS,
          tile != 0 ? data.tile_colour[tile] & (MULTICOLOUR - 1) : WHITE);
    if (tile != 0) {
        text_print(c64_screen + NOTICE_CELL,
                   data.tile_kind[tile] == KIND_DOOR ? "NO KEY TO" : " YOU FIND");
        memcpy(c64_screen + NOTICE_CELL + sizeof "NO KEY TO",
               data.tile_names + (uint16_t)(tile * NAME_SIZE), NAME_SIZE);
    }
}

static void draw_card_line(uint8_t line)
{
    const uint8_t length = data.line_length[line];
    const uint16_t cell = (uint16_t)SCREEN_CELL(data.line_row[line], (SCREEN_COLUMNS - length) / 2);

    memcpy(c64_screen + cell, data.lines + (uint16_t)(line * SCREEN_COLUMNS), length);
    c64_fill(c64_colour + cell, data.line_colour[line], length);
}

static void begin_card(uint8_t card)
{
    next_line = data.first_line[card];
    lines_end = data.first_line[card + 1];
}

static void begin_phase(void)
{
    const uint8_t was_title = shown_phase == PHASE_TITLE;

    shown_phase = game.phase;
    stale = ALL_PARTS;
    next_line = lines_end;
    if (was_title || game.phase == PHASE_TITLE) {
        clear(LIVES_CELL, SCREEN_COLUMNS, WHITE);
    }
    if (game.phase == PHASE_TITLE) {
        stale = PART_NOTICE | PART_HEADING;
        begin_card(CARD_TITLE);
    } else if (game.phase == PHASE_GAME_OVER) {
        begin_card(CARD_GAME_OVER);
    } else if (game.phase == PHASE_ENDING) {
        begin_card(CARD_ENDING);
    }
}

void panel_note_changes(void)
{
    if (shown_phase != game.phase) {
        begin_phase();
    }
    if (shown_room != game.room || shown_stage != game.best_stage) {
        shown_room = game.room;
        shown_stage = game.best_stage;
        stale |= PART_HEADING;
    }
    if (shown_notice != game.notice) {
        shown_notice = game.notice;
        stale |= PART_NOTICE;
    }
    if (game.event == EVENT_GEM || game.event == EVENT_PRIZE) {
        stale |= PART_ITEMS | PART_SCORE | PART_GEMS;
    }
}

void panel_draw(void)
{
    if (stale & PART_HEADING) {
        stale &= (uint8_t)~PART_HEADING;
        draw_heading();
    } else if (stale & PART_SCORE) {
        stale &= (uint8_t)~PART_SCORE;
        draw_score();
    } else if (stale & PART_GEMS) {
        stale &= (uint8_t)~PART_GEMS;
        draw_gems();
    } else if (stale & PART_ITEMS) {
        stale &= (uint8_t)~PART_ITEMS;
        draw_items();
    } else if (stale & PART_NOTICE) {
        stale = 0;
        draw_notice();
    } else if (next_line != lines_end) {
        draw_card_line(next_line);
        ++next_line;
    }
}
