/* The multiplexer's reference model: the worked examples, and its three properties. */
#include <stdio.h>

#include <twin64/vcs.h>
#include <twin64/vcs_pass.h>

#include "base/random.h"
#include "support/support.h"

enum {
    SEEDED_SCENES = 3000
};

struct scene {
    struct vcs_pass pass;
    uint8_t order[VCS_PASS_MAX_OBJECTS];
};

static void run_frame(struct scene *scene)
{
    vcs_pass_run(&scene->pass, scene->order);
}

static bool is_drawn(const struct scene *scene, size_t object)
{
    return scene->pass.drawn >> object & 1;
}

/* Each frame is the list as the frame begins, and who is drawn. */
static const struct example {
    uint8_t y[3];
    const char *frames;
} examples[] = {{{10, 30, 50}, "CBA:C BAC:BC ABC:ABC ABC:ABC "},
                {{40, 40, 40}, "ABC:A BCA:B CAB:C ABC:A "},
                {{10, 20, 30}, "ABC:AC BAC:B ACB:AC ABC:AC "}};

START_TEST(the_worked_examples_hold)
{
    const struct example *const example = &examples[_i];
    struct scene scene = {.pass = {.count = 3, .setup = 4, .skip = 0, .height = {8, 8, 8}}};
    char frames[64] = "";
    size_t length = 0;
    for (size_t at = 0; at < 3; ++at) {
        scene.pass.y[at] = example->y[at];
        scene.order[at] = (uint8_t)(example->frames[at] - 'A');
    }
    for (size_t frame = 0; frame < 4; ++frame) {
        for (size_t place = 0; place < 3; ++place) {
            frames[length++] = (char)('A' + scene.order[place]);
        }
        frames[length++] = ':';
        run_frame(&scene);
        for (size_t object = 0; object < 3; ++object) {
            if (is_drawn(&scene, object)) {
                frames[length++] = (char)('A' + object);
            }
        }
        frames[length++] = ' ';
    }
    ck_assert_str_eq(frames, example->frames);
}
END_TEST

START_TEST(a_hidden_object_ends_the_picture_and_a_skip_costs_lines)
{
    struct scene scene = {{.count = 3, .setup = 2, .y = {0, 96, 50}, .height = {4, 4, 4}},
                          {0, 1, 2}};
    run_frame(&scene);
    ck_assert_uint_eq(scene.pass.drawn, 1);
    ck_assert_mem_eq(scene.order, ((uint8_t[]){0, 2, 1}), 3);
    for (uint8_t skip = 0; skip < 3; ++skip) {
        scene = (struct scene){
            {.count = 3, .setup = 2, .skip = skip, .y = {0, 0, 7}, .height = {4, 4, 4}}, {0, 1, 2}};
        run_frame(&scene);
        ck_assert_uint_eq(scene.pass.drawn, skip < 2 ? 5 : 1);
    }
}
END_TEST

/* With `moves`, one object jumps anywhere before each frame. Returns the longest gap. */
static size_t longest_gap(struct scene scene, struct random *moves)
{
    const size_t count = scene.pass.count;
    size_t gaps[VCS_PASS_MAX_OBJECTS] = {0};
    size_t longest = 0;
    for (size_t frame = 0; frame < 4 * count; ++frame) {
        if (moves != NULL) {
            scene.pass.y[random_below(moves, scene.pass.count)] = (uint8_t)random_below(moves, 110);
        }
        run_frame(&scene);
        for (size_t object = 0; object < count; ++object) {
            const bool is_visible = scene.pass.y[object] < VCS_LINES;
            gaps[object] = is_visible && !is_drawn(&scene, object) ? gaps[object] + 1 : 0;
            longest = gaps[object] > longest ? gaps[object] : longest;
        }
    }
    return longest;
}

/* Objects differ only by their lines, so every choice of lines stands for every order too. */
START_TEST(nothing_starves_in_any_small_scene)
{
    static const uint8_t lines[] = {0, 3, 11, 12, 24, 91, 95, 96, 127};
    static const uint8_t skips[] = {0, 1, 5, 96};
    const uint8_t count = (uint8_t)_i;
    size_t scenes = COUNT_OF(skips) * 2;
    for (size_t object = 0; object < count; ++object) {
        scenes *= COUNT_OF(lines);
    }
    size_t longest = 0;
    for (size_t number = 0; number < scenes; ++number) {
        struct scene scene = {.pass = {.count = count,
                                       .setup = number % 2 ? 4 : VCS_SETUP,
                                       .skip = skips[number / 2 % COUNT_OF(skips)]}};
        size_t rest = number / 2 / COUNT_OF(skips);
        for (uint8_t object = 0; object < count; ++object, rest /= COUNT_OF(lines)) {
            scene.order[object] = object;
            scene.pass.y[object] = lines[rest % COUNT_OF(lines)];
            scene.pass.height[object] = 8;
        }
        const size_t gap = longest_gap(scene, NULL);
        longest = gap > longest ? gap : longest;
    }
    ck_assert_uint_eq(longest, count - 1U);
}
END_TEST

static struct scene shuffled_scene(struct random *random, uint32_t max_count)
{
    struct scene scene = {.pass = {.count = (uint8_t)(1 + random_below(random, max_count)),
                                   .setup = (uint8_t)random_below(random, 5)}};
    for (uint8_t object = 0; object < scene.pass.count; ++object) {
        const uint32_t place = random_below(random, object + 1U);
        scene.order[object] = scene.order[place];
        scene.order[place] = object;
    }
    return scene;
}

START_TEST(nothing_starves_in_large_scenes_still_or_moving)
{
    struct random random = {1};
    for (size_t number = 0; number < SEEDED_SCENES; ++number) {
        struct scene scene = shuffled_scene(&random, VCS_PASS_MAX_OBJECTS);
        scene.pass.skip = (uint8_t)random_below(&random, 4);
        for (size_t object = 0; object < scene.pass.count; ++object) {
            scene.pass.y[object] = (uint8_t)random_below(&random, 110);
            scene.pass.height[object] = (uint8_t)(1 + random_below(&random, 16));
        }
        ck_assert_uint_lt(longest_gap(scene, number % 2 ? &random : NULL), scene.pass.count);
    }
}
END_TEST

START_TEST(objects_on_the_same_lines_take_exact_turns)
{
    struct random random = {2};
    for (size_t number = 0; number < SEEDED_SCENES; ++number) {
        struct scene scene = shuffled_scene(&random, VCS_PASS_MAX_OBJECTS);
        memset(scene.pass.y, (int)random_below(&random, VCS_LINES), sizeof scene.pass.y);
        memset(scene.pass.height, 1 + (int)random_below(&random, 16), sizeof scene.pass.height);
        const struct scene first = scene;
        size_t out_of_turn = 0;
        for (size_t frame = 0; frame < 3U * first.pass.count; ++frame) {
            run_frame(&scene);
            out_of_turn += scene.pass.drawn != 1U << first.order[frame % first.pass.count];
        }
        ck_assert_uint_eq(out_of_turn, 0);
    }
}
END_TEST

static bool settles_by_frame_n(struct scene scene)
{
    for (size_t frame = 1; frame < scene.pass.count; ++frame) {
        run_frame(&scene);
    }
    bool are_all_drawn = true;
    for (size_t frame = 0; frame < 3; ++frame) {
        run_frame(&scene);
        are_all_drawn &= scene.pass.drawn == (1U << scene.pass.count) - 1;
    }
    return are_all_drawn;
}

START_TEST(objects_that_are_apart_settle_from_every_order)
{
    const uint8_t count = (uint8_t)_i;
    size_t orders = 1;
    for (size_t factor = 2; factor <= count; ++factor) {
        orders *= factor;
    }
    size_t settled = 0;
    for (size_t number = 0; number < orders; ++number) {
        struct scene scene = {.pass = {.count = count, .setup = 4}};
        size_t rest = number;
        for (uint8_t object = 0; object < count; rest /= ++object) {
            const size_t place = rest % (object + 1U);
            scene.order[object] = scene.order[place];
            scene.order[place] = object;
            scene.pass.y[object] = (uint8_t)(12 * object);
            scene.pass.height[object] = 8;
        }
        settled += settles_by_frame_n(scene);
    }
    ck_assert_uint_eq(settled, orders);
}
END_TEST

START_TEST(objects_that_are_apart_settle_in_large_scenes)
{
    struct random random = {3};
    for (size_t number = 0; number < SEEDED_SCENES; ++number) {
        struct scene scene = shuffled_scene(&random, 18);
        const uint32_t room = VCS_LINES / scene.pass.count - scene.pass.setup;
        uint32_t y = 0;
        for (size_t object = 0; object < scene.pass.count; ++object) {
            const uint32_t height = 1 + random_below(&random, room);
            y += random_below(&random, room - height + 1);
            scene.pass.y[object] = (uint8_t)y;
            scene.pass.height[object] = (uint8_t)height;
            y += height + scene.pass.setup;
        }
        ck_assert(settles_by_frame_n(scene));
    }
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_worked_examples_hold, 0, COUNT_OF(examples));
    tcase_add_test(tests, a_hidden_object_ends_the_picture_and_a_skip_costs_lines);
    tcase_add_loop_test(tests, nothing_starves_in_any_small_scene, 1, 6);
    tcase_add_test(tests, nothing_starves_in_large_scenes_still_or_moving);
    tcase_add_test(tests, objects_on_the_same_lines_take_exact_turns);
    tcase_add_loop_test(tests, objects_that_are_apart_settle_from_every_order, 1, 9);
    tcase_add_test(tests, objects_that_are_apart_settle_in_large_scenes);
}
