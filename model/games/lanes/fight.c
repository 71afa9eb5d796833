/* The scripted fight: passes of 256 frames, each graded as it ends. */
#include "rules.h"

static void begin_pass(void)
{
    actors_place_in_fight();
    hits_clear_counts();
    decimal_clear(game.pass_frame);
    decimal_add(game.pass, DECIMAL_ONES, 1);
    game.events |= EVENT_PASS;
}

#define SAME(a, b) ((a)[0] == (b)[0] && (a)[1] == (b)[1] && (a)[2] == (b)[2] && (a)[3] == (b)[3])

static uint8_t is_as_expected(void)
{
    return game.widest == data.expected_widest && SAME(game.attacks, data.expected_attacks) &&
           SAME(game.hits, data.expected_hits) && SAME(game.order, data.expected_order);
}

/* A failed grade is kept. */
static void grade_pass(void)
{
    static const uint8_t none[COUNT_DIGITS] = {0};

    if (!SAME(game.outside, none) || (data.has_expected && !is_as_expected())) {
        game.result = RESULT_FAIL;
    } else if (game.result == RESULT_NONE) {
        game.result = RESULT_PASS;
    }
    game.events |= EVENT_PASS;
}

void fight_begin(void)
{
    actors_assign(CAST_FIGHT);
    game.tick = 0;
    begin_pass();
}

/* `tick` has just risen, and wraps to 0 on a pass's last frame. `pass_frame` is then 256. */
void fight_step(void)
{
    if (game.tick == 1 && game.pass_frame[0]) {
        begin_pass();
    }
    decimal_add(game.pass_frame, DECIMAL_ONES, 1);
    actors_step();
    hits_find();
    if (game.tick == 0) {
        grade_pass();
    }
}
