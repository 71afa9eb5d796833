/* The same planted faults, found by every way of comparing: all must tell the same story. */
#include <stdlib.h>

#include "base/json.h"
#include "support/support.h"
#include "target/vice/monitor.h"

enum way {
    BY_DIFF,
    BY_VICE,
    BY_FAST,
    BY_FUZZ,
    BY_TRACE,
    BY_FOREIGN,
    WAY_COUNT
};

static const char *const commands[WAY_COUNT] = {
    "twin64 diff $G --script in.txt --json",
    "twin64 diff $G --script in.txt --json --against vice",
    "twin64 diff $G --script in.txt --json --against vice --fast",
    "twin64 fuzz $G --frames 100000 --no-vice --jobs 1 --json",
    "twin64 run $G --script in.txt --on 6502 --trace t.csv >&2; twin64 diff $G --against t.csv "
    "--json",
    "twin64 diff $G --script in.txt --json --against vice --prg $G.prg --sync port_frame_end "
    "--map map.json"};

static const struct {
    int fault; /* as planted.c numbers them */
    const char *joy;
    const char *kind;
    const char *field;
    unsigned blind; /* the ways that cannot see it, and must say what they left out */
} faults[] = {{1, "wait", "difference", "score", 0},
              {2, "wait", "difference", "cells_5", 0},
              {3, "wait", "difference", "screen row 3 col 7", 1 << BY_FAST | 1 << BY_TRACE},
              {4, "wait", "difference", "score", 0},
              {5, "wait", "hang", "", 1 << BY_TRACE},
              {6, "left", "difference", "p1_x", 0},
              {6, "right", "difference", "p2_x", 0}};

static const char *text_at(const cJSON *object, const char *key)
{
    const char *const text = cJSON_GetStringValue(cJSON_GetObjectItem(object, key));
    return text != NULL ? text : "";
}

START_TEST(every_way_reports_the_same_frame_field_and_kind)
{
    const size_t which = (size_t)_i / WAY_COUNT;
    const size_t way = (size_t)_i % WAY_COUNT;
    const bool is_blind = faults[which].blind >> way & 1;
    write_text("map.json", "{\"game\": \"_game\", \"screen\": \"_c64_bank+8192\"}");
    const char *const out =
        shell_expect(!is_blind, "echo '%s 400' >in.txt; G=$GAMES/planted_%d; %s", faults[which].joy,
                     faults[which].fault, commands[way])
            .out;
    cJSON *const root = cJSON_Parse(out);
    const cJSON *result = NULL;
    int findings = 0;
    int matches = 0;
    cJSON_ArrayForEach(result, cJSON_GetObjectItem(root, "results"))
    {
        const cJSON *const divergence = cJSON_GetObjectItem(result, "divergence");
        const cJSON *const first =
            cJSON_GetArrayItem(cJSON_GetObjectItem(divergence, "differences"), 0);
        findings += divergence != NULL;
        matches += divergence != NULL &&
                   cJSON_GetObjectItem(divergence, "frame")->valueint == 300 &&
                   strcmp(text_at(divergence, "kind"), faults[which].kind) == 0 &&
                   strcmp(text_at(first, "field"), faults[which].field) == 0;
    }
    ck_assert_msg(matches == !is_blind, "%s", out);
    ck_assert_int_eq(findings, is_blind ? 0 : way == BY_FUZZ && faults[which].fault == 6 ? 2 : 1);
    if (is_blind) {
        assert_contains(out, way == BY_FAST ? "game_draw and all that it shows" : "\"last_frame\"");
    }
    cJSON_Delete(root);
}
END_TEST

static const struct {
    const char *joy;
    const char *report;
} late_faults[] = {{"wait", "agree on 9000 frames"},
                   {"up", "score"},   /* from a static */
                   {"down", "score"}, /* from a chip's register */
                   {"left", "score"}, /* from an interrupt, which no prediction foresees */
                   {"right", "vice hangs"},
                   {"fire", "vice starts again"},
                   {"up+fire", "vice jams"}};

START_TEST(several_vices_find_what_one_finds)
{
    const size_t which = (size_t)_i / 2;
    const char *const out =
        shell_expect(which > 0,
                     "echo '%s 9000' >in.txt; "
                     "twin64 diff $GAMES/late --script in.txt --against vice --fast --jobs %d",
                     late_faults[which].joy, _i % 2 == 0 ? 1 : 3)
            .out;
    assert_contains(out, late_faults[which].report);
    assert_contains(out, which > 0 ? "at frame 7000 " : "compared: state");
}
END_TEST

/* Its many stops, wherever they fall, must not disturb the run either. */
START_TEST(only_a_long_run_starts_several_vices)
{
    write_text("vice", "#!/bin/sh\necho >>starts\nexec $(command -v x64 || echo x64sc) \"$@\"\n");
    shell_expect(0,
                 "chmod +x vice; twin64 diff $GAMES/late --frames %d --against vice --fast "
                 "--jobs 3 --vice ./vice && [ $(wc -l <starts) = %d ]",
                 _i == 0 ? 2000 : 60000, _i == 0 ? 1 : 3);
}
END_TEST

/* Without the lock, so many would almost surely hold a repeat. */
START_TEST(no_two_vices_are_given_one_port)
{
    static uv_udp_t locks[600];
    static bool is_given[UINT16_MAX + 1];
    for (size_t at = 0; at < COUNT_OF(locks); ++at) {
        const uint16_t port = monitor_reserve_port(uv_default_loop(), &locks[at]);
        ck_assert(port != 0 && !is_given[port]);
        is_given[port] = true;
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, no_two_vices_are_given_one_port);
    tcase_add_loop_test(tests, several_vices_find_what_one_finds, 0, 2 * COUNT_OF(late_faults));
    tcase_add_loop_test(tests, only_a_long_run_starts_several_vices, 0, 2);
    tcase_add_loop_test(tests, every_way_reports_the_same_frame_field_and_kind, 0,
                        COUNT_OF(faults) * WAY_COUNT);
}
