/* rooms on the host: against the reference, and its packer. */
#include <stdio.h>
#include <stdlib.h>

#include "base/file.h"
#include "subject/game.h"
#include "support/support.h"

START_TEST(records_equal_the_reference)
{
    struct game game;
    struct error error;
    struct buffer hex;
    ck_assert(game_open(&game, BUILD_FOLDER "/games/rooms.so",
                        SOURCE_FOLDER "/data/rooms/world.json", &error));
    ck_assert(file_read(SOURCE_FOLDER "/tests/reference/rooms-records.hex", 65536, &hex, &error));
    const struct field *const records = layout_find(&game.data, "records");
    uint32_t count = 0;
    for (const char *at = (const char *)hex.bytes; *(at += strspn(at, " \r\n")) != '\0'; at += 2) {
        ck_assert_int_eq(field_get(records, count++, game.data_image),
                         strtol((char[]){at[0], at[1], '\0'}, NULL, 16));
    }
    ck_assert_uint_eq(count, 933);
    ck_assert_int_eq(field_get(records, count, game.data_image), 0);
    free(hex.bytes);
    game_close(&game);
}
END_TEST

START_TEST(traces_equal_the_reference)
{
    shell_expect(0, "twin64 run rooms --trace walk.csv");
    assert_trace_equals("walk.csv", "rooms-walk.csv");
    shell_expect(0, "twin64 run rooms --script $REFERENCE/rooms-a.csv --trace a.csv");
    assert_trace_equals("a.csv", "rooms-a.csv");
}
END_TEST

START_TEST(expect_runs_the_model)
{
    ck_assert_str_eq(shell_expect(0, "twin64 expect rooms").out,
                     "#define EXPECT_ROOM 1\n#define EXPECT_COL 28\n#define EXPECT_ROW 1\n"
                     "#define EXPECT_KEYS 3\n");
    ck_assert_str_eq(shell_expect(0, "twin64 expect rooms --frames 20 --format ca65").out,
                     "EXPECT_ROOM = 0\nEXPECT_COL = 10\nEXPECT_ROW = 10\nEXPECT_KEYS = 0\n");
}
END_TEST

static const struct broken_world {
    const char *edit; /* for sed */
    const char *message;
} broken_worlds[] = {
    {"0,/\"#\\.\\.\\./s//\"#../", "w.json: rooms[0].tiles[1]: the row has 39 tiles"},
    {"0,/\"#\\.\\./s//\"#.x/", "w.json: rooms[0].tiles[1]: column 2 is neither"},
    {"0,/\"room\": 1,/s//\"room\": 7,/", "exits.right.room: there is no room 7"},
    {"0,/\"column\": 0, \"row\": 10/s//\"column\": 0, \"row\": 9/",
     "column 0, row 9 of room 1 is a wall"},
    {"0,/{\"type[^}]*}/s//&,&,&,&,&,&,&,&,&/", "rooms[0].objects: "},
    {"0,/\"colour\"/s//\"color\"/", "rooms[0].color: "},
    {"5s/^/}{/", "w.json:5: "},
};

START_TEST(a_broken_world_is_refused_with_its_place_and_cause)
{
    shell_expect(0, "sed '%s' $SOURCE/data/rooms/world.json >w.json", broken_worlds[_i].edit);
    assert_contains(shell_expect(2, "twin64 expect rooms --data w.json").err,
                    broken_worlds[_i].message);
}
END_TEST

START_TEST(a_world_too_big_for_the_machine_is_refused)
{
    FILE *const file = fopen("w.json", "w");
    fputs("{\"start\": {\"room\": 0, \"column\": 1, \"row\": 0}, \"rooms\": [", file);
    for (int room = 0; room < 12; ++room) {
        fprintf(file, "%s{\"colour\": 1, \"tiles\": [", room > 0 ? "," : "");
        for (int row = 0; row < 22; ++row) {
            fprintf(file, "%s\"#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.#.\"", row > 0 ? "," : "");
        }
        fputs("]}", file);
    }
    fputs("]}", file);
    fclose(file);
    assert_contains(shell_expect(2, "twin64 expect rooms --data w.json").err,
                    "rooms[8]: the world is too big for the machine");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, records_equal_the_reference);
    tcase_add_test(tests, traces_equal_the_reference);
    tcase_add_test(tests, expect_runs_the_model);
    tcase_add_loop_test(tests, a_broken_world_is_refused_with_its_place_and_cause, 0,
                        COUNT_OF(broken_worlds));
    tcase_add_test(tests, a_world_too_big_for_the_machine_is_refused);
}
