/* What lanes' packer refuses. Each case is one change to a bundled file. */
#include <stdlib.h>

#include "base/file.h"
#include "support/support.h"

static const struct {
    const char *file;
    const char *old;
    const char *new;
    const char *message;
} cases[] = {
    {"fight", "\"y\": 165, \"facing\": \"right\"", "\"y\": 129, \"facing\": \"right\"",
     "actors[0].y: 129 is off the plane"},
    {"fight", "\"y\": 200", "\"y\": 230", "actors[2].y: 230 is off the plane"},
    {"fight", "\"x\": 60", "\"x\": 344", "actors[3].x: 344 is off the screen"},
    {"fight", "\"dx\": 2, \"dy\": 0, \"frames\": 36", "\"dx\": 7, \"dy\": 0, \"frames\": 36",
     "actors[0].script[0]: on frame 35 this walk leaves the screen"},
    {"fight", "\"dy\": 2, \"frames\": 31", "\"dy\": 2, \"frames\": 45",
     "actors[3].script[3]: on frame 215 this walk leaves the plane"},
    {"fight", "\"frames\": 140", "\"frames\": 1",
     "actors[2].script[2]: on frame 179 this walk leaves the plane"},
    {"fight", "\"wait\", \"frames\": 140", "\"jump\", \"frames\": 140",
     "actors[2].script[0].do: 'jump' is not one of"},
    {"fight", "\"frames\": 140", "\"frames\": 0", "actors[2].script[0].frames: 0 is not"},
    {"fight", "\"frames\": 140", "\"dx\": 1, \"frames\": 140",
     "actors[2].script[0]: only a walk moves"},
    {"fight", "\"y\": 140, \"facing\": \"right\"", "\"y\": 140, \"facing\": \"up\"",
     "actors[3].facing: 'up' is not one of"},
    {"fight", "\"actors\": [", "\"actors\": [{}, ", "actors: 5 actors, but there must be 4"},
    {"fight", "\"x\": 60,", "\"x\": 60, \"driver\": \"enemy\",",
     "actors[3].driver: only a game has this driver"},
    {"fight", "\"expect\"", "\"waves\": [], \"expect\"", "waves: unknown key"},
    {"game", "\"y\": 220, \"facing\": \"left\", \"driver\": \"enemy\"",
     "\"y\": 220, \"facing\": \"left\", \"script\": []", "actors[3].script: the script is empty"},
    {"game", "\"y\": 220, \"facing\": \"left\", \"driver\": \"enemy\"",
     "\"y\": 220, \"facing\": \"left\", \"script\": [{\"do\": \"walk\", \"dx\": -1, \"frames\": "
     "2}]",
     "actors[3].script: in a game a script repeats for ever"},
    {"game", "\"y\": 220, \"facing\": \"left\", \"driver\": \"enemy\"",
     "\"y\": 220, \"facing\": \"left\", \"driver\": \"joystick\"",
     "actors[3].driver: only actor 0"},
    {"game", "\"at_once\": 1", "\"at_once\": 4", "waves[0].at_once: too many enemies"},
    {"game", "[\"Spike\", \"Spike\"]", "[\"Spike\", \"Spoke\"]",
     "waves[0].enemies[1]: none of the fighters is named 'Spoke'"},
    {"game", "\"name\": \"Razor\"", "\"name\": \"SPIKE\"",
     "fighters[2].name: another of the fighters"},
    {"game", "\"name\": \"Joe\"", "\"name\": \"Joe the Fist\"",
     "fighters[0].name: a name has 1 to 8"},
    {"game", "\"points\": 100}", "\"points\": 150}", "fighters[1].points: points come in hundreds"},
    {"game", "\"name\": \"docks\"", "\"name\": \"harbour\"",
     "waves[8].street: none of the streets is named 'docks'"},
    {"game", "\"ending\": \"dawn\"", "\"ending\": \"dusk\"",
     "ending: none of the streets is named"},
    {"game", "\"rises\": 2", "\"rises\": 8", "fighters[8].rises: 8 is not"},
    {"game", "\"x\": 190, \"y\": 200", "\"x\": 190, \"y\": 20",
     "second_player.y: 20 is off the plane"},
    {"game", "NOODLES", "NOODLE", "streets[1].rows[3]: the row has 39 cells"},
    {"game", "\"a\": [\"1111\"", "\"a\": [\"1141\"", "tiles.a[0]: a tile's rows"},
};

static void assert_refused(const char *file, const char *old, const char *new, const char *message)
{
    struct buffer contents;
    struct error error;
    char *const path = memory_printf(SOURCE_FOLDER "/data/lanes/%s.json", file);
    ck_assert(file_read(path, 1 << 20, &contents, &error));
    const char *const text = (const char *)contents.bytes;
    const char *const place = strstr(text, old);
    ck_assert_msg(place != NULL, "%s lacks %s", path, old);
    char *const changed =
        memory_printf("%.*s%s%s", (int)(place - text), text, new, place + strlen(old));
    write_text("bad.json", changed);
    const char *const said = shell_expect(2, "twin64 run lanes --data bad.json --frames 1").err;
    assert_contains(said, "bad.json: ");
    assert_contains(said, message);
    free(changed);
    free(contents.bytes);
    free(path);
}

START_TEST(bad_data_is_refused_with_its_path_and_cause)
{
    assert_refused(cases[_i].file, cases[_i].old, cases[_i].new, cases[_i].message);
}
END_TEST

static void assert_too_many(const char *file, const char *list, const char *element,
                            const char *message)
{
    struct buffer longer = {0};
    buffer_append(&longer, list, strlen(list));
    for (int count = 0; count < 240; ++count) {
        buffer_append(&longer, element, strlen(element));
    }
    buffer_append(&longer, "", 1);
    assert_refused(file, list, (const char *)longer.bytes, message);
    free(longer.bytes);
}

START_TEST(lists_that_outgrow_the_machine_are_refused)
{
    assert_too_many("game", "\"enemies\": [", "\"Spike\", ", "enemies: too many enemies");
    assert_too_many("fight", "\"script\": [", "{\"do\": \"wait\", \"frames\": 1}, ",
                    "256 steps in all");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, bad_data_is_refused_with_its_path_and_cause, 0, COUNT_OF(cases));
    tcase_add_test(tests, lists_that_outgrow_the_machine_are_refused);
}
