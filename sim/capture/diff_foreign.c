/* The host against a foreign program, live. */
#include <stdlib.h>

#include "capture/diff.h"
#include "capture/matcher.h"

struct run {
    struct follower follower;
    struct foreign foreign;
    struct matcher *matcher;
};

/* It is held from power on, since the program may take its first step before its first stop. */
static bool find_first_joy(const struct capture_request *request, uint8_t *joy, struct error *error)
{
    struct playback playback;
    if (!playback_open(&playback, request->options, request->plan, false, error)) {
        return false;
    }
    playback_next(&playback, error);
    *joy = playback.input != NULL ? playback.input->joy : 0;
    playback_close(&playback);
    return playback.input != NULL ||
           FAIL(error, STATUS_BAD_INPUT, "the input has no frames, so nothing was compared");
}

static bool fields_agree(struct run *run)
{
    for (size_t at = 0; at < run->matcher->variable_count; ++at) {
        const struct variable *const variable = run->matcher->variables[at];
        if (variable_read(variable, run->foreign.dump) !=
            follower_value(&run->follower, &variable->column)) {
            return false;
        }
    }
    return true;
}

/* A stop at the top of the program's loop comes before its first step, and one at the foot after.
 */
static bool line_up(struct run *run, struct error *error)
{
    const struct capture_request *const request = run->follower.request;
    if (!foreign_read(&run->foreign, error)) {
        return false;
    }
    matcher_fit(run->matcher, run->foreign.dump);
    return follower_go_to(&run->follower, request->has_frame ? request->frame : !fields_agree(run),
                          error);
}

static void explain(struct run *run, bool is_first_stop)
{
    struct follower *const follower = &run->follower;
    struct comparison *const comparison = &follower->finding->comparison;
    char place[160];
    labels_describe(follower->request->labels, run->foreign.sync, place, sizeof place);
    buffer_print(&follower->blame, "the program is stopped at %s", place);
    if (is_first_stop && !follower->request->has_frame) {
        buffer_print(&follower->blame, " for the first time, and is not as at frame 0 either");
    }
    matcher_explain(run->matcher, follower, run->foreign.dump);
    struct error no_picture;
    if (comparison->screens[0] != NULL && comparison->screens[1] == NULL) {
        comparison->screens[1] = memory_new(1, sizeof(struct picture));
        if (!emulator_picture(&run->foreign.emulator, comparison->screens[1], &no_picture)) {
            free(comparison->screens[1]);
            comparison->screens[1] = NULL;
        }
    }
}

static bool compare_frames(struct run *run, struct error *error)
{
    struct follower *const follower = &run->follower;
    const struct playback *const playback = &follower->playback;
    for (bool is_first_stop = true;; is_first_stop = false) {
        /* As against any target, the state after game_init is compared but is no frame. */
        matcher_compare(run->matcher, follower, run->foreign.dump);
        if ((playback->frame > 0 || follower->found.count > 0) && follower_count(follower)) {
            explain(run, is_first_stop);
        }
        if (follower_is_done(follower) || playback->frame >= follower->input_end ||
            !follower_step(follower, error)) {
            return !playback->failed;
        }
        if (playback->input->key_count > 0) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "the input has keys, but a foreign program is given the joystick alone");
        }
        if (!foreign_step(&run->foreign, playback->input->joy, error) ||
            !foreign_read(&run->foreign, error)) {
            break;
        }
    }
    if (error->status == STATUS_FAILED) {
        comparison_count_fault(&follower->finding->comparison, playback->frame, playback->input,
                               &vice_target, error);
    }
    return error->status == STATUS_FAILED;
}

static bool compare(const struct capture_request *request, const struct foreign_program *program,
                    const struct map *map, struct capture_finding *finding, struct error *error)
{
    struct run run = {0};
    if (!foreign_open(&run.foreign, program, map, error)) {
        return false;
    }
    run.matcher = matcher_new(map, request);
    bool ok = follower_open(&run.follower, request, true, finding, error);
    if (ok) {
        list_add(&run.follower.description, "%s", run.foreign.emulator.description);
        ok = line_up(&run, error) && compare_frames(&run, error);
        matcher_tell(run.matcher, &run.follower);
        ok = follower_close(&run.follower, ok, error);
    }
    matcher_free(run.matcher);
    foreign_close(&run.foreign);
    return ok;
}

bool diff_with_foreign(const struct capture_request *request, const struct foreign_program *program,
                       struct capture_finding *finding, struct error *error)
{
    struct foreign_program holding = *program;
    struct map map;
    const bool ok = map_make(&map, &request->map, request->labels, request->options->game, error) &&
                    (map.count > 0 || map.screen != MAP_NOWHERE ||
                     FAIL(error, STATUS_BAD_INPUT,
                          "no label has the name of a field of %s: pair them in a --map",
                          request->options->game->name)) &&
                    find_first_joy(request, &holding.emulator.first_joy, error) &&
                    compare(request, &holding, &map, finding, error);
    map_free(&map);
    return ok;
}
