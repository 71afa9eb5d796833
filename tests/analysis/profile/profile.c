/* The figures of a profile, and the command on the built-in machine. */
#include <stdlib.h>

#include "analysis/profile/profile.h"
#include "base/json.h"
#include "base/random.h"
#include "support/support.h"

static int by_size(const void *one, const void *other)
{
    const uint32_t a = *(const uint32_t *)one;
    const uint32_t b = *(const uint32_t *)other;
    return (a > b) - (a < b);
}

START_TEST(figures_equal_those_of_the_sorted_frames)
{
    static struct profile profile;
    static uint32_t cycles[5000];
    struct random random = {(uint64_t)_i};
    const uint32_t limit = _i % 2 ? UINT32_MAX : PROFILE_EXACT_BINS;
    const size_t count = _i < 2 ? 1 : 1 + random_below(&random, COUNT_OF(cycles));
    for (size_t at = 0; at < count; ++at) {
        profile_add(&profile, cycles[at] = random_below(&random, limit));
    }
    ck_assert_uint_eq(cycles[profile.worst_frame - 1], profile.worst);
    for (size_t at = 0; at < count; ++at) {
        ck_assert(cycles[at] <= profile.columns[at >> profile.column_shift].worst);
    }
    qsort(cycles, count, sizeof *cycles, by_size);
    ck_assert_uint_eq(profile.worst, cycles[count - 1]);
    const uint32_t median = cycles[count / 2];
    ck_assert_uint_ge(profile_percentile(&profile, 50), median);
    ck_assert_uint_le(profile_percentile(&profile, 50) - median, _i % 2 ? median / 30000 : 0);
}
END_TEST

static double number_of(const cJSON *object, const char *name)
{
    return cJSON_GetNumberValue(cJSON_GetObjectItem(object, name));
}

START_TEST(functions_add_up_to_the_frames)
{
    static const char *const games[] = {"rooms", "starwatch", "shmup", "$GAMES/platformer"};
    struct error error;
    shell_expect(0, "twin64 profile %s --json > profile.json", games[_i]);
    cJSON *const root = json_read("profile.json", &error);
    double total = 0;
    double worst = 0;
    double steps = 0;
    const cJSON *function = NULL;
    cJSON_ArrayForEach(function, cJSON_GetObjectItem(root, "functions"))
    {
        total += number_of(function, "cycles");
        worst += number_of(function, "in_worst_frame");
        ck_assert(number_of(function, "with_callees") >= number_of(function, "cycles"));
        if (strcmp(cJSON_GetStringValue(cJSON_GetObjectItem(function, "name")), "game_step") == 0) {
            steps = number_of(function, "calls");
        }
    }
    ck_assert_double_eq(steps, number_of(root, "frames"));
    ck_assert_double_eq_tol(total / number_of(root, "total"), 1, 0.01);
    ck_assert_double_eq_tol(worst / number_of(root, "worst"), 1, 0.01);
    cJSON_Delete(root);
}
END_TEST

START_TEST(a_budget_passes_or_fails)
{
    assert_contains(shell_expect(0, "twin64 profile rooms --budget 28800").out,
                    "within the budget");
    assert_contains(shell_expect(1, "twin64 profile rooms --budget 2800 --png chart.png").out,
                    " on 7 frames, first at frame 138\n");
    assert_contains(shell_expect(0, "head -c 4 chart.png").out, "PNG");
    assert_contains(shell_expect(2, "twin64 profile rooms --on host").err, "no cycles");
    assert_contains(shell_expect(2, "twin64 profile").err, "needs GAME");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, figures_equal_those_of_the_sorted_frames, 0, 8);
    tcase_add_loop_test(tests, functions_add_up_to_the_frames, 0, 4);
    tcase_add_test(tests, a_budget_passes_or_fails);
}
