#include <twin64/grade.h>

#include <string.h>

#include <twin64/game.h>
#include <twin64/port.h>
#include <twin64/raster.h>
#include <twin64/storage.h>
#include <twin64/text.h>

int32_t grade_values[GRADE_MAX_VALUES];
uint32_t grade_budget;

static const uint8_t *next;
static uint8_t joy;
static uint8_t frames_left;
static uint8_t value_count;
static uint8_t result;
static uint16_t fold;

static uint32_t read_number(void)
{
    static uint32_t number;

    number = (uint32_t)next[3] << 24;
    number |= (uint32_t)next[2] << 16;
    number |= (uint32_t)next[1] << 8;
    number |= next[0];
    next += 4;
    return number;
}

void grade_begin(const uint8_t *block)
{
    next = block;
    grade_budget = read_number();
}

uint8_t grade_feed(void)
{
    input.key_count = 0;
    if (frames_left == 0) {
        input.joy2 = 0;
        if (*next & GRADE_JOY2) {
            input.joy2 = *next & JOY_ALL;
            ++next;
        }
        joy = next[0];
        frames_left = next[1];
        next += 2;
        if (joy & GRADE_HAS_KEYS) {
            input.key_count = *next;
            ++next;
            memcpy(input.keys, next, input.key_count);
            next += input.key_count;
        }
        if (joy & GRADE_HAS_REPLY) {
            if (port_service != NULL) {
                port_service = NULL;
                storage_take((const struct storage_reply *)next);
            }
            next += STORAGE_HEAD_SIZE + next[1];
        }
    }
    input.joy = joy & JOY_ALL;
    --frames_left;
    return frames_left != 0 || *next != GRADE_END;
}

static void judge(int32_t value)
{
    if ((uint32_t)value != read_number()) {
        result = GRADE_FAIL;
    }
    grade_values[value_count] = value;
    ++value_count;
    /* A game's own fold comes last. Without one, the verdict values make it. */
    if (game_has_fold) {
        fold = 0;
    }
    fold = (uint16_t)(fold * 31U + (uint16_t)value);
}

static void show(void)
{
    static uint8_t *const row = c64_screen + SCREEN_CELL(GRADE_ROW, 0);

    c64_fill(row, ' ', SCREEN_COLUMNS);
    text_print(row, result == GRADE_PASS ? "RESULT 01 PASS" : "RESULT 02 FAIL");
    text_hex(row + 15, (uint8_t)(fold >> 8));
    text_hex(row + 17, (uint8_t)fold);
    text_print(row + GRADE_METER_COLUMN, "F----- W----- T-----");
    memcpy(c64_screen2 + SCREEN_CELL(GRADE_ROW, 0), row, SCREEN_COLUMNS);
    c64_fill(c64_colour + SCREEN_CELL(GRADE_ROW, 0), WHITE, SCREEN_COLUMNS);
    figure_show(FIGURE_VERDICT, row + 7);

    raster_release_frame();
    port_show_grade(result == GRADE_PASS ? GREEN : RED);
}

uint8_t grade_finish(uint8_t is_in_time)
{
    ++next;
    result = is_in_time ? GRADE_PASS : GRADE_FAIL;
    game_verdict(judge);
    show();
    return result;
}
