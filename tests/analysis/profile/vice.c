/* The built-in machine's cycles against x64sc's, with bad lines, sprites and raster interrupts. */
#include "base/json.h"
#include "support/support.h"

static const char *const runs[] = {"rooms --frames 400",
                                   "lanes --data lanes.json --frames 300 --model ntsc",
                                   "starwatch --frames 150", "shmup --data shmup.json --frames 400",
                                   "shmup --data shmup.json --frames 200 --model ntsc"};

static cJSON *profile_on(const char *run, const char *target)
{
    struct error error;
    shell_expect(0, "twin64 profile %s --on %s --json > profile.json", run, target);
    return json_read("profile.json", &error);
}

START_TEST(the_figures_are_the_same)
{
    static const char *const figures[] = {"worst", "median", "total"};
    /* Neither drive keeps a 1541's time, so after a save's load the two are some cycles apart. */
    shell_expect(0, "sed /save_name/d $SOURCE/data/shmup/campaign.json > shmup.json && "
                    "sed /save_name/d $SOURCE/data/lanes/game.json > lanes.json");
    cJSON *const ours = profile_on(runs[_i], "6502");
    cJSON *const theirs = profile_on(runs[_i], "vice");
    for (size_t at = 0; at < COUNT_OF(figures); ++at) {
        ck_assert_double_eq(cJSON_GetNumberValue(cJSON_GetObjectItem(ours, figures[at])),
                            cJSON_GetNumberValue(cJSON_GetObjectItem(theirs, figures[at])));
    }
    cJSON_Delete(ours);
    cJSON_Delete(theirs);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_figures_are_the_same, 0, COUNT_OF(runs));
}
