/* lanes' scripted fights on the host: the reference, fights made up from a seed, and the grade. */
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "formats/trace/csv.h"
#include "support/support.h"

enum {
    ACTORS = 4,
    STEPS = 12,
    PASS = 256
};

static const char *const references[] = {"lanes-fight", "lanes-b", "lanes-e"};
static const int reference_frames[] = {512, 256, 768};

START_TEST(traces_equal_the_reference)
{
    char name[32];
    snprintf(name, sizeof name, "%s.csv", references[_i]);
    shell_expect(0, "twin64 run lanes --data $REFERENCE/%s.json --frames %d --trace t.csv",
                 references[_i], reference_frames[_i]);
    assert_trace_equals("t.csv", name);
}
END_TEST

START_TEST(the_bundled_fight_is_the_reference_and_passes)
{
    const char *const screen =
        shell_expect(0, "twin64 run lanes --data $SOURCE/data/lanes/fight.json "
                        "--frames 512 --trace t.csv --screen")
            .out;
    assert_trace_equals("t.csv", "lanes-fight.csv");
    assert_contains(screen, "FRAME   256   PASS    002  RESULT PASS");
    assert_contains(screen, "ORDER   2103  LANES   2212");
    assert_contains(screen, "ATTACKS 0008  HITS    0005");
    assert_contains(screen, "WIDEST  2     OUTSIDE 0000");
}
END_TEST

static const char *const wrong_expectations[] = {
    "s/\"attacks\": 8/\"attacks\": 18/", "s/\"hits\": 5/\"hits\": 4/",
    "s/\"widest\": 2/\"widest\": 3/", "s/2, 1, 0, 3/2, 1, 3, 0/"};

START_TEST(a_wrong_expectation_fails_the_pass)
{
    shell_expect(0, "sed '%s' $SOURCE/data/lanes/fight.json > f.json", wrong_expectations[_i]);
    assert_contains(shell_expect(0, "twin64 run lanes --data f.json --frames 255 --screen").out,
                    "RESULT ----");
    assert_contains(shell_expect(0, "twin64 run lanes --data f.json --frames 256 --screen").out,
                    "RESULT FAIL");
}
END_TEST

START_TEST(a_failed_grade_is_kept)
{
    shell_expect(0, "sed '%s' $SOURCE/data/lanes/fight.json > f.json", wrong_expectations[0]);
    assert_contains(shell_expect(0, "twin64 run lanes --data f.json --frames 300 --screen").out,
                    "FRAME   044   PASS    002  RESULT FAIL");
}
END_TEST

START_TEST(the_monitor_catches_a_gate_that_is_too_wide)
{
    const char *const command = "--data $REFERENCE/lanes-b.json --frames 256 --screen";
    const char *screen = shell_expect(0, "twin64 run lanes %s", command).out;
    assert_contains(screen, "WIDEST  6     OUTSIDE 0000");
    assert_contains(screen, "RESULT PASS");
    screen = shell_expect(0, "twin64 run $GAMES/lanes_wide_gate.so %s", command).out;
    assert_contains(screen, "WIDEST  7");
    assert_lacks(screen, "OUTSIDE 0000");
    assert_contains(screen, "RESULT FAIL");
}
END_TEST

/* The rules once more, as plainly as they can be put. */
struct actor {
    int x, y, attack, anim, landed, stun; /* as a trace has them */
    int ahead, step, left;
    struct step {
        int is_attack, dx, dy, frames;
    } script[STEPS];
};

struct fight {
    struct actor actors[ACTORS];
    int order[ACTORS];
    int attacks, hits;
};

static int between(struct random *random, int min, int max)
{
    return min + (int)random_below(random, (uint32_t)(max - min + 1));
}

/* Crowded round x 256, where the low byte wraps. The second half of a script undoes the first. */
static void make_actor(struct actor *actor, struct random *random, FILE *file)
{
    *actor = (struct actor){.x = between(random, 230, 280),
                            .y = between(random, 175, 180),
                            .ahead = between(random, 0, 1) * 2 - 1,
                            .step = -1};
    fprintf(file, "{\"x\": %d, \"y\": %d, \"facing\": \"%s\", \"script\": [", actor->x, actor->y,
            actor->ahead > 0 ? "right" : "left");
    for (int at = 0; at < STEPS; ++at) {
        struct step *const step = &actor->script[at];
        if (at % 2 != 0) {
            *step = (struct step){between(random, 0, 3) != 0, 0, 0, between(random, 1, 30)};
        } else if (at < STEPS / 2) {
            *step = (struct step){0, between(random, -3, 3), between(random, -2, 2),
                                  between(random, 1, 4)};
        } else {
            const struct step *const out = step - STEPS / 2;
            *step = (struct step){0, -out->dx, -out->dy, out->frames};
        }
        fprintf(file, "%s{\"do\": \"%s\", \"dx\": %d, \"dy\": %d, \"frames\": %d}", at ? "," : "",
                at % 2 == 0       ? "walk"
                : step->is_attack ? "attack"
                                  : "wait",
                step->dx, step->dy, step->frames);
    }
    fputs("]}", file);
}

static void step_actor(struct fight *fight, struct actor *actor)
{
    actor->stun -= actor->stun > 0;
    if (actor->attack != 0 && --actor->anim == 0) {
        actor->anim = 4;
        actor->attack = (actor->attack + 1) % 7;
    }
    if (actor->left == 0) {
        actor->step = (actor->step + 1) % STEPS;
        actor->left = actor->script[actor->step].frames;
        if (actor->script[actor->step].is_attack) {
            actor->attack = 1;
            actor->anim = 4;
            actor->landed = 0;
            ++fight->attacks;
        }
    }
    --actor->left;
    actor->x += actor->script[actor->step].dx;
    actor->y += actor->script[actor->step].dy;
}

static void step_fight(struct fight *fight)
{
    struct actor *const actors = fight->actors;
    int *const order = fight->order;
    for (int at = 0; at < ACTORS; ++at) {
        step_actor(fight, &actors[at]);
    }
    for (int next = 1; next < ACTORS; ++next) {
        for (int at = next; at > 0 && actors[order[at - 1]].y > actors[order[at]].y; --at) {
            const int nearer = order[at - 1];
            order[at - 1] = order[at];
            order[at] = nearer;
        }
    }
    for (int rank = 0; rank < ACTORS; ++rank) {
        struct actor *const from = &actors[order[rank]];
        const bool strikes = (from->attack == 3 || from->attack == 4) && !from->landed;
        for (struct actor *to = actors; strikes && to < actors + ACTORS; ++to) {
            const int ahead = (to->x - from->x) * from->ahead;
            if (abs(to->y - from->y) <= 6 && ahead >= 14 && ahead <= 34) {
                ++fight->hits;
                from->landed = 1;
                to->stun = 8;
            }
        }
    }
}

static void assert_cell(const struct csv *csv, const char *name, int index, int value)
{
    char column[32];
    snprintf(column, sizeof column, index < 0 ? "%s" : "%s_%d", name, index);
    const char *const cell = csv->cells[csv_column(csv, column)];
    if (strtol(cell, NULL, 10) != value) {
        ck_abort_msg("frame %s: %s is %s, and not %d", csv->cells[0], column, cell, value);
    }
}

static void assert_row(const struct csv *csv, const struct fight *fight)
{
    for (int at = 0; at < ACTORS; ++at) {
        const struct actor *const actor = &fight->actors[at];
        assert_cell(csv, "x", at, actor->x);
        assert_cell(csv, "y", at, actor->y);
        assert_cell(csv, "attack", at, actor->attack);
        assert_cell(csv, "anim", at, actor->anim);
        assert_cell(csv, "landed", at, actor->landed);
        assert_cell(csv, "stun", at, actor->stun);
        assert_cell(csv, "order", at, fight->order[at]);
    }
    assert_cell(csv, "attacks", -1, fight->attacks);
    assert_cell(csv, "hits", -1, fight->hits);
}

START_TEST(made_up_fights_follow_the_rules)
{
    struct random random = {(uint64_t)_i};
    struct fight start = {.order = {3, 2, 1, 0}};
    FILE *const file = fopen("f.json", "w");
    ck_assert_ptr_nonnull(file);
    for (int at = 0; at < ACTORS; ++at) {
        fputs(at == 0 ? "{\"actors\": [" : ",", file);
        make_actor(&start.actors[at], &random, file);
    }
    fputs("]}", file);
    fclose(file);
    shell_expect(0, "twin64 run lanes --data f.json --frames %d --trace t.csv", 3 * PASS);

    struct lines lines;
    struct csv csv;
    struct error error;
    ck_assert(lines_open(&lines, "t.csv", &error) && lines_next(&lines, &error) &&
              csv_begin(&csv, &lines, &error));
    for (int pass = 0; pass < 3; ++pass) {
        struct fight fight = start;
        for (int frame = 0; frame < PASS; ++frame) {
            step_fight(&fight);
            ck_assert(csv_next(&csv, &error));
            assert_row(&csv, &fight);
        }
        memcpy(start.order, fight.order, sizeof start.order);
    }
    csv_end(&csv);
    lines_close(&lines);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, traces_equal_the_reference, 0, COUNT_OF(references));
    tcase_add_test(tests, the_bundled_fight_is_the_reference_and_passes);
    tcase_add_loop_test(tests, a_wrong_expectation_fails_the_pass, 0, COUNT_OF(wrong_expectations));
    tcase_add_test(tests, a_failed_grade_is_kept);
    tcase_add_test(tests, the_monitor_catches_a_gate_that_is_too_wide);
    tcase_add_loop_test(tests, made_up_fights_follow_the_rules, 0, 20);
}
