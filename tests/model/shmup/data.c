/* shmup's packer, on a small file with one thing changed. */
#include <stdlib.h>

#include "support/support.h"

static const char good[] =
    "{\"title\": [{\"text\": \"◢█◣ hi\"}], \"bombs\": 3,\n"
    " \"ship\": {\"lives\": 1, \"respawn\": 9, \"cooldown\": 8, \"bullet_speed\": 3,\n"
    "          \"reach_x\": 9, \"reach_y\": 9},\n"
    " \"kinds\": {\"bug\": {\"shape\": \"crab\", \"colour\": \"red\", \"points\": 10}},\n"
    " \"paths\": {\"down\": {\"sway\": [-100, 100], \"fall\": [2, -1]}},\n"
    " \"waves\": [{\"kind\": \"Bug\", \"path\": \"down\", \"bomb_every\": 9,\n"
    "            \"enemies\": [{\"x\": 24}, {\"x\": 310, \"step\": 1}]}]}\n";

#define TWO "{\"x\": 24}, {\"x\": 24}, "

static const struct {
    const char *old;
    const char *new;
    const char *message;
} mistakes[] = {
    {"{\"x\": 24}", "{\"x\": 312}",
     "waves[0].enemies[0].x: 312 is not a whole number from 24 to 311"},
    {"{\"x\": 24}", "{\"x\": 25}", "waves[0].enemies[0].x: 25 is odd"},
    {"{\"x\": 24}, ", TWO TWO TWO TWO TWO, "11 enemies and 3 bombs, but there are sprites for 12"},
    {"{\"x\": 24}, ", TWO TWO TWO TWO TWO TWO, "waves[0].enemies: 13 enemies, but there may be 12"},
    {"{\"x\": 24}, {\"x\": 310, \"step\": 1}", "", "waves[0].enemies: 0 enemies"},
    {"\"step\": 1", "\"step\": 2", "enemies[1].step: 2 is not a whole number from 0 to 1"},
    {"\"step\": 1", "\"stop\": 1", "enemies[1].stop: unknown key"},
    {"\"Bug\"", "\"bee\"", "waves[0].kind: 'bee' is not among the kinds"},
    {"\"path\": \"down\", ", "", "waves[0].enemies[0]: \"path\" is missing"},
    {"[2, -1]", "[1, -1]", "paths.down.fall: the path does not go down"},
    {"[2, -1]", "[2, -1, 1]", "paths.down: 2 steps of sway, but 3 of fall"},
    {"[2, -1]", "[]", "paths.down.fall: 0 steps"},
    {"\"crab\"", "\"tank\"", "kinds.bug.shape: 'tank' is not one of"},
    {"\"points\": 10", "\"points\": 15", "kinds.bug.points: points come in tens"},
    {"\"kinds\": {", "\"kinds\": {\"BUG\": 1, ", "kinds.bug: this name is given twice"},
    {"\"bombs\": 3,", "", "waves[0].bomb_every: the file gives no \"bombs\""},
    {"\"bombs\": 3,", "\"bombs\": 3, \"repeat_from\": 1,", "repeat_from: 1 is not a whole number"},
    {"\"bombs\": 3,", "\"bombs\": 3, \"repeat_from\": 0, \"ending\": [{\"text\": \"\"}],",
     "repeat_from: a game with an ending does not repeat"},
    {"\"bombs\": 3,", "\"bombs\": 3, \"save_name\": \"my game\",", "save_name: a save's name is"},
    {"\"bombs\": 3,", "\"bombs\": 3, \"power_ups\": {\"every\": 1, \"order\": [\"laser\"]},",
     "power_ups.order[0]: 'laser' is not one of"},
    {"\"bombs\": 3,", "\"bombs\": 3, \"boss\": {\"hits\": 0},",
     "boss.hits: 0 is not a whole number"},
    {"1}]}]}", "1}, " TWO TWO TWO "{\"x\": 24}]}], \"comet_every\": 9}",
     "9 enemies and 3 bombs leave no sprite for a comet"},
    {" hi", " hé", "title[0].text: the font has only"},
    {" hi", " a line that is far too wide for the screen", "title[0].text: the text is wider"},
};

START_TEST(a_mistake_is_named_by_its_path)
{
    const char *const at = strstr(good, mistakes[_i].old);
    ck_assert_ptr_nonnull(at);
    char *const text = memory_printf("%.*s%s%s", (int)(at - good), good, mistakes[_i].new,
                                     at + strlen(mistakes[_i].old));
    write_text("bad.json", text);
    free(text);
    const char *const err = shell_expect(2, "twin64 expect shmup --data bad.json").err;
    assert_contains(err, "bad.json: ");
    assert_contains(err, mistakes[_i].message);
}
END_TEST

START_TEST(a_file_at_the_limits_plays_alike_on_both_machines)
{
    write_text("good.json", good);
    shell_expect(0, "twin64 diff shmup --data good.json --seed 2 --frames 5000 --pixels");
    write_text("start.txt", "wait 1\nfire 1\nwait 1\n");
    const char *const out =
        shell_expect(0, "twin64 run shmup --data good.json --script start.txt --trace -").out;
    assert_contains(out, ",1,1,124,210,");
    assert_contains(shell_expect(0, "twin64 run shmup --data good.json --frames 5 --screen").out,
                    "~~~ HI");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mistake_is_named_by_its_path, 0, COUNT_OF(mistakes));
    tcase_add_test(tests, a_file_at_the_limits_plays_alike_on_both_machines);
}
