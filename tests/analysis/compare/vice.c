/* The same planted faults, found by every way of comparing: all must tell the same story. */
#include <stdlib.h>

#include "base/json.h"
#include "support/support.h"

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

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_way_reports_the_same_frame_field_and_kind, 0,
                        COUNT_OF(faults) * WAY_COUNT);
}
