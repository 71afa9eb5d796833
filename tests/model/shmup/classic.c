/* The classic rules: against the reference traces, and against a plain statement of them. */
#include <stdlib.h>

#include "base/random.h"
#include "support/support.h"
#include "target/target.h"

#define CLASSIC "--data $SOURCE/data/shmup/classic.json"

static const char *const traces[] = {"shmup-a.csv", "shmup-idle.csv"};

START_TEST(traces_equal_the_reference)
{
    shell_expect(0, "twin64 run shmup " CLASSIC " --script $REFERENCE/%s --trace t.csv",
                 traces[_i]);
    assert_trace_equals("t.csv", traces[_i]);
}
END_TEST

/* In the order of a trace's first columns, and sharing nothing with the game. */
static struct {
    int x, y, alive, explode, respawn, cooldown, score, wave_timer, phase;
    int bullet_active[3], bullet_x[3], bullet_y[3];
    int enemy_active[4], enemy_x[4], enemy_y[4], enemy_explode[4];
} plain = {.x = 160, .y = 220, .alive = 1};

static int clamp(int value, int low, int high)
{
    return value < low ? low : value > high ? high : value;
}

static void step_player(int joy)
{
    if (!plain.alive) {
        plain.explode -= plain.explode > 0;
        return;
    }
    plain.x = clamp(plain.x + (joy & JOY_LEFT ? -2 : joy & JOY_RIGHT ? 2 : 0), 24, 311);
    plain.y = clamp(plain.y + (joy & JOY_UP ? -2 : joy & JOY_DOWN ? 2 : 0), 58, 234);
    if (plain.cooldown > 0) {
        --plain.cooldown;
        return;
    }
    for (int b = 0; b < 3 && joy & JOY_FIRE && plain.cooldown == 0; ++b) {
        if (!plain.bullet_active[b]) {
            plain.bullet_active[b] = 1;
            plain.bullet_x[b] = plain.x;
            plain.bullet_y[b] = plain.y - 22;
            plain.cooldown = 8;
        }
    }
}

static void step_enemies(void)
{
    if (plain.wave_timer > 0) {
        --plain.wave_timer;
    } else if (memcmp(plain.enemy_active, (int[4]){0}, sizeof plain.enemy_active) == 0) {
        for (int e = 0; e < 4; ++e) {
            plain.enemy_active[e] = 1;
            plain.enemy_y[e] = 55;
        }
        plain.wave_timer = 120;
        plain.phase = 0;
    }
    plain.phase = (plain.phase + 1) % 64;
    for (int e = 0; e < 4; ++e) {
        const int i = (plain.phase + 16 * e) % 64;
        const int sway = (i % 32 < 16 ? 2 * (i % 16) : 30 - 2 * (i % 16)) * (i < 32 ? 1 : -1);
        if (plain.enemy_active[e] && plain.enemy_explode[e] > 0) {
            plain.enemy_active[e] = --plain.enemy_explode[e] > 0;
        } else if (plain.enemy_active[e]) {
            plain.enemy_x[e] = clamp(60 + 64 * e + 2 * sway, 24, 311);
            plain.enemy_active[e] = ++plain.enemy_y[e] <= 250;
        }
    }
}

static void collide(int e)
{
    for (int b = 0; b < 3; ++b) {
        if (plain.bullet_active[b] && abs(plain.bullet_x[b] - plain.enemy_x[e]) <= 12 &&
            abs(plain.bullet_y[b] - plain.enemy_y[e]) <= 16) {
            plain.bullet_active[b] = 0;
            plain.enemy_explode[e] = 12;
            plain.score = (plain.score + 10) % 1000000;
        }
    }
    if (plain.enemy_explode[e] == 0 && abs(plain.x - plain.enemy_x[e]) <= 21 &&
        abs(plain.y - plain.enemy_y[e]) <= 20) {
        plain.alive = 0;
        plain.explode = 24;
        plain.enemy_explode[e] = 12;
    }
}

static void step_plainly(int joy)
{
    step_player(joy);
    for (int b = 0; b < 3; ++b) {
        plain.bullet_y[b] -= 3 * plain.bullet_active[b];
        plain.bullet_active[b] &= plain.bullet_y[b] >= 50;
    }
    step_enemies();
    const int was_alive = plain.alive;
    for (int e = 0; e < 4 && was_alive; ++e) {
        if (plain.enemy_active[e] && plain.enemy_explode[e] == 0) {
            collide(e);
        }
    }
    if (!plain.alive && plain.explode == 0 && ++plain.respawn > 90) {
        plain.respawn = 0;
        plain.alive = 1;
        plain.x = 160;
        plain.y = 220;
    }
}

START_TEST(the_rules_hold_on_other_input)
{
    struct game game;
    struct error error;
    struct random random = {3};
    struct game_input frame_input = {0};
    ck_assert(game_open(&game, BUILD_FOLDER "/games/shmup",
                        SOURCE_FOLDER "/data/shmup/classic.json", &error));
    struct target *const host = host_target.open(&(struct target_options){.game = &game}, &error);
    int64_t *const values = memory_new(game.column_count, sizeof *values);
    int expected[sizeof plain / sizeof(int)];
    for (int frame = 1; frame <= 300000; ++frame) {
        if (random_below(&random, frame / 10000 % 2 ? 6 : 60) == 0) {
            frame_input.joy = (uint8_t)random_below(&random, JOY_ALL + 1);
        }
        step_plainly(frame_input.joy);
        memcpy(expected, &plain, sizeof plain);
        if (!host_target.step(host, &frame_input, &error)) {
            ck_abort_msg("%s", error.message);
        }
        ck_assert(game_column_values(&game, host_target.read(host, &error)->state, values, &error));
        for (size_t at = 0; at < COUNT_OF(expected); ++at) {
            if (values[at] != expected[at]) {
                ck_abort_msg("frame %d: %s is %d, not %d", frame, game.columns[at].name,
                             (int)values[at], expected[at]);
            }
        }
    }
    ck_assert_int_gt(plain.score, 5000);
    free(values);
    target_close(host);
    game_close(&game);
}
END_TEST

START_TEST(row_0_shows_the_score)
{
    assert_contains(
        shell_expect(0, "twin64 run shmup " CLASSIC " --script $REFERENCE/shmup-a.csv --screen")
            .out,
        "SCORE: 000170\n");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, traces_equal_the_reference, 0, COUNT_OF(traces));
    tcase_add_test(tests, the_rules_hold_on_other_input);
    tcase_add_test(tests, row_0_shows_the_score);
}
