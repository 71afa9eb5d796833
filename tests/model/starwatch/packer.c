/* starwatch's packer: its messages, its limits, and what comes back of what it packs. */
#include "base/random.h"
#include "model/starwatch/playing.h"
#include "target/playback.h"

static void assert_refused(const char *message)
{
    const char *const err = shell_expect(2, "twin64 run starwatch --data w.json --frames 1").err;
    assert_contains(err, "w.json: ");
    assert_contains(err, message);
}

static const struct {
    const char *old;
    const char *changed;
    const char *message;
} mistakes[] = {
    {"\"east\": \"store\"", "\"east\": \"shop\"",
     "rooms.rocks.exits.east: there is no room 'shop'"},
    {"\"destroy\": \"oil\"", "\"destroy\": \"fat\"",
     "actions[0].do[2].destroy: there is no thing 'fat'"},
    {"{\"set\": \"rung\"}, \"do", "{\"set\": \"rang\"}, \"do",
     "occurrences[0].if.set: there is no flag 'rang'"},
    {"\"verb\": \"read\"", "\"verb\": \"eat\"", "actions[2].verb: there is no verb 'eat'"},
    {"\"verb\": \"read\"", "\"verb\": \"save\"", "actions[2].verb: 'save' is no turn"},
    {"\"noun\": \"log\"", "\"noun\": \"all\"", "actions[2].noun: 'all' stands for other nouns"},
    {"\"noun\": \"torch\"", "\"noun\": \"up\"", "things.torch.noun: 'up' is the engine's own"},
    {"\"picture\": \"wave\"", "\"picture\": \"sea\"",
     "rooms.rocks.picture: there is no picture 'sea'"},
    {"[\"can\"]", "[\"bellows\"]",
     "nouns.bell: 'bell' and 'bellows' have two meanings but one stem"},
    {"[\"toll\"]", "[\"dropkick\"]", "verbs.ring[0]: 'dropkick' and 'drop' have two meanings"},
    {"\"flags\"", "\"skipped\": [\"coins\"], \"flags\"",
     "skipped[0]: 'coins' and 'coin' have two meanings"},
    {"[\"can\"]", "[\"oil can\"]", "nouns.oil[0]: 'oil can' is not one word"},
    {"Shelves.", "A 12345678901234567890123456789012345678901 b",
     "rooms.store.text: the word '12345678901234567890123456789012345678901' is wider"},
    {"Shelves.", "Caf\u00E9", "rooms.store.text: the font has no '\u00E9'"},
    {"Shelves.", "{time}", "rooms.store.text: the font has no '{'"},
    {"On the rocks", "On the slippery rocks",
     "rooms.rocks.name: 21 characters, but there is room for 18"},
    {"\"inside\": \"locker\"", "\"inside\": \"bell\"",
     "things.oil.inside: 'bell' is not a container"},
    {"\"inside\": \"locker\"", "\"inside\": \"locker\", \"room\": \"store\"",
     "things.oil: a thing starts in one place"},
    {"[\"rung\"]", "[\"rung\", \"RUNG\"]", "flags[1]: there is already a flag 'rung'"},
    {"{\"say\": \"Dong.\"}", "{\"say\": \"Dong.\", \"score\": 1}",
     "actions[1].do[0]: two commands"},
    {"{\"say\": \"Dong.\"}", "{}", "actions[1].do[0]: expected a command"},
    {"\"taken\"", "\"took\"", "replies.took: unknown key"},
    {"{\"score\": 0,", "{\"score\": 1,", "ranks[0]: the ranks' scores must begin at 0 and rise"},
    {"\"lighthouse\"", "\"light house\"", "save_name: a save's name is 1 to 12 letters and digits"},
    {"Bb4", "H4", "sounds.chime[0].notes: 'H4' is not a note"},
    {".w22w.22", ".w22wccc",
     "pictures.wave.rows[1]: pixel 6 is 'c', but its cell of 4 x 8 pixels has 'w'"},
    {"11111111", "1113", "pictures.wave.rows[2]: pixel 4 is not one of"}};

START_TEST(a_mistake_is_named_by_its_path)
{
    write_changed_world(mistakes[_i].old, mistakes[_i].changed);
    assert_refused(mistakes[_i].message);
}
END_TEST

/* `most` items fit after `opening`, beside the small world's own. An item's %d is its number. */
static const struct {
    const char *opening;
    const char *item;
    int most;
    const char *message;
} limits[] = {
    {"\"rooms\": {", "\"r%d\": {\"text\": \"\"},", 37, "40 rooms at most"},
    {"\"things\": {",
     "\"t%d\": {\"noun\": \"coin\", \"kind\": \"container\", \"room\": \"rocks\"},", 42,
     "48 things at most"},
    {"\"flags\": [", "\"f%d\",", 31, "there may be 32 at most"},
    {"\"verbs\": {", "\"v%d\": [],", 47, "63 verbs at most"},
    {"\"oil\": [", "\"o%d\",", 216, "254 different stems at most"},
    {"\"actions\": [",
     "{\"verb\": \"get\", \"if\": {\"set\": \"rung\"}, \"do\": [{\"say\": \"%d\"}]},", 156,
     "160 actions and occurrences at most"},
    {"{\"verb\": \"ring\", \"do\": [", "{\"score\": %d},", 126,
     "127 conditions and commands at most"},
    {"\"occurrences\": [", "{\"do\": [\"look\", {\"score\": %d}]},", 9, "more than 160 texts"},
    {"\"pictures\": {", "\"p%d\": {\"colours\": [1, 2], \"rows\": []},", 41,
     "42 pictures at most"}};

static void write_world_with(size_t limit, int count)
{
    struct buffer items = {0};
    buffer_print(&items, "%s", limits[limit].opening);
    const char *const item = limits[limit].item;
    const int before = (int)strcspn(item, "%");
    for (int number = 1; number <= count; ++number) {
        buffer_print(&items, "%.*s%d%s", before, item, number, item + before + 2);
    }
    write_changed_world(limits[limit].opening, (const char *)items.bytes);
    free(items.bytes);
}

START_TEST(a_world_at_a_limit_plays_and_one_past_it_is_refused)
{
    write_world_with((size_t)_i, limits[_i].most);
    shell_expect(0, "twin64 diff starwatch --data w.json --seed 1 --frames 5000");
    write_world_with((size_t)_i, limits[_i].most + 1);
    assert_refused(limits[_i].message);
}
END_TEST

/* Random words, mostly short, and how they wrap. */
static void make_prose(struct random *random, size_t words, struct buffer *json,
                       struct buffer *lines)
{
    static const char letters[] = "EEETTAAONIS@Z09.,'![]^_";
    size_t column = 0;
    for (size_t word = 0; word < words; ++word) {
        const size_t length = 1 + random_below(random, random_below(random, 12) == 0 ? 40 : 7);
        const bool fits = column + 1 + length <= SCREEN_COLUMNS;
        if (word != 0) {
            buffer_print(json, " ");
            buffer_print(lines, fits ? " " : "\n");
        }
        column = word != 0 && fits ? column + 1 + length : length;
        for (size_t at = 0; at < length; ++at) {
            const char letter = letters[random_below(random, sizeof letters - 1)];
            buffer_print(json, "%c", letter);
            buffer_print(lines, "%c", letter);
        }
    }
}

START_TEST(any_text_comes_back_wrapped_at_40)
{
    struct random random = {(uint64_t)_i};
    struct buffer json = {0};
    struct buffer lines = {0};
    make_prose(&random, 450, &json, &lines);
    write_changed_world("Shelves.", (const char *)json.bytes);
    ck_assert(strstr(play("--data w.json", "e"), (const char *)lines.bytes) != NULL);
    shell_expect(0, "twin64 diff starwatch --data w.json --script s");
    free(json.bytes);
    free(lines.bytes);
}
END_TEST

START_TEST(a_word_that_an_insert_makes_too_wide_is_cut_at_the_edge)
{
    write_changed_world("\"taken\"", "\"unknown_word\": \"{word}{word}!\", \"taken\"");
    assert_plays("--data w.json", "123456789012345678901234567890",
                 "\n1234567890123456789012345678901234567890\n12345678901234567890!\n");
}
END_TEST

START_TEST(too_much_text_is_refused)
{
    struct random random = {1};
    struct buffer json = {0};
    struct buffer lines = {0};
    const size_t texts = _i == 0 ? 10 : 200;
    for (size_t text = 0; text < texts; ++text) {
        buffer_print(&json, "%s",
                     text == 0         ? ""
                     : text % 100 == 0 ? "\"}]}, {\"verb\": \"ring\", \"do\": [{\"say\": \""
                                       : "\"}, {\"say\": \"");
        make_prose(&random, _i == 0 ? 450 : 3, &json, &lines);
    }
    write_changed_world("Dong.", (const char *)json.bytes);
    assert_refused(_i == 0 ? ".say: the world is too big for the machine"
                           : ".say: a world may have 256 different texts at most");
    free(json.bytes);
    free(lines.bytes);
}
END_TEST

static int64_t datum(const struct game *game, const char *name, int64_t at)
{
    return field_get(layout_find(&game->data, name), (uint32_t)at, game->data_image);
}

/* Against C strings with a pointer each.  The dictionary and the offsets count too. */
START_TEST(the_text_is_packed_tightly_and_is_not_in_the_prg)
{
    enum {
        CODE_END = 64,
        CODE_RUN_ON,
        FIRST_PAIR = 73
    };
    struct game game;
    struct error error;
    ck_assert(game_open(&game, BUILD_FOLDER "/games/starwatch.so", NULL, &error));
    int64_t lengths[256];
    for (int64_t code = 0; code < 256; ++code) {
        const int64_t pair = datum(&game, "dictionary_at", 0) + 2 * (code - FIRST_PAIR);
        lengths[code] = code < FIRST_PAIR ? 1
                                          : lengths[datum(&game, "store", pair)] +
                                                lengths[datum(&game, "store", pair + 1)];
    }
    int64_t plain = 0;
    int64_t packed = 2 * datum(&game, "pair_count", 0);
    for (int64_t text = 0, at = 0; (at = datum(&game, "text_at", text)) != 0; ++text) {
        for (int64_t code = 0; code != CODE_END && code != CODE_RUN_ON; ++packed) {
            code = datum(&game, "store", at++);
            plain += lengths[code];
        }
        plain += 2;
        packed += 2;
    }
    ck_assert_int_gt(plain, 6000);
    ck_assert_int_le(packed * 1000, plain * (1000 - 404));
    game_close(&game);
    shell_expect(
        1,
        "LC_ALL=C tr '\\1-\\32' A-Z <$BUILD/games/starwatch.prg | grep -aiq 'astronomer\\|frosty'");
}
END_TEST

enum {
    WIDTH = 160,
    HEIGHT = 56,
    MAX_CELLS = 127
};

/* Writes w.json with a picture of so many different cells, and gives each pixel's colour. */
static void write_random_picture(size_t cell_count, uint8_t colours[HEIGHT][WIDTH])
{
    struct random random = {5};
    struct buffer rows = {0};
    uint8_t lines[MAX_CELLS + 1][GLYPH_SIZE];
    for (size_t cell = 0; cell < cell_count; ++cell) {
        lines[cell][0] = (uint8_t)(cell + 1);
        for (size_t line = 1; line < GLYPH_SIZE; ++line) {
            lines[cell][line] =
                random_below(&random, 2) ? lines[cell][line - 1] : (uint8_t)random_next(&random);
        }
    }
    for (size_t y = 0; y < HEIGHT; ++y) {
        buffer_print(&rows, y == 0 ? "\"" : ", \"");
        for (size_t x = 0; x < WIDTH; ++x) {
            const size_t cell = y / 8 * SCREEN_COLUMNS + x / 4;
            const size_t own = WHITE + cell / 3 % 7;
            const size_t value =
                lines[cell < cell_count ? cell : cell / 5][y % 8] >> (6 - x % 4 * 2) & 3;
            colours[y][x] = (const uint8_t[]){BLACK, BLUE, LIGHT_BLUE, (uint8_t)own}[value];
            buffer_print(&rows, "%c", ".12wrcpgby"[value < 3 ? value : 2 + own]);
        }
        buffer_print(&rows, "\"");
    }
    write_changed_world("\"..ww....\", \".w22w.22\", \"11111111\"", (const char *)rows.bytes);
    free(rows.bytes);
}

START_TEST(any_picture_comes_back_to_the_pixel)
{
    enum {
        LEFT = 32,
        TOP = 35
    };
    static uint8_t colours[HEIGHT][WIDTH];
    static struct picture picture;
    struct game game;
    struct script script;
    struct playback playback;
    struct error error;
    write_random_picture(MAX_CELLS, colours);
    write_text("s", "type\n");
    ck_assert(game_open(&game, BUILD_FOLDER "/games/starwatch.so", "w.json", &error));
    ck_assert(script_read(&script, "s", INPUTS_TEXT, &error));
    ck_assert(playback_open(&playback, &(struct target_options){.game = &game, .draws = true},
                            &(struct input_plan){.script = &script}, false, &error));
    while (playback_next(&playback, &error)) {
    }
    ck_assert(host_target.picture(playback.host, &picture, &error));
    for (size_t y = 0; y < HEIGHT; ++y) {
        for (size_t x = 0; x < WIDTH; ++x) {
            if (picture.pixels[TOP + y][LEFT + 2 * x] != colours[y][x]) {
                ck_abort_msg("pixel %zu of row %zu is wrong", x, y);
            }
        }
    }
    playback_close(&playback);
    script_free(&script);
    game_close(&game);
    shell_expect(0, "twin64 diff starwatch --data w.json --script s");
    write_random_picture(MAX_CELLS + 1, colours);
    assert_refused("pictures.wave: a picture may have 127 different cells");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_mistake_is_named_by_its_path, 0, COUNT_OF(mistakes));
    tcase_add_loop_test(tests, a_world_at_a_limit_plays_and_one_past_it_is_refused, 0,
                        COUNT_OF(limits));
    tcase_add_loop_test(tests, any_text_comes_back_wrapped_at_40, 1, 6);
    tcase_add_test(tests, a_word_that_an_insert_makes_too_wide_is_cut_at_the_edge);
    tcase_add_loop_test(tests, too_much_text_is_refused, 0, 2);
    tcase_add_test(tests, the_text_is_packed_tightly_and_is_not_in_the_prg);
    tcase_add_test(tests, any_picture_comes_back_to_the_pixel);
}
