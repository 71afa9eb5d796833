#include "app/window/recorder.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"

#define INTERVAL 500000000 /* nanoseconds */

bool recorder_open(struct recorder *recorder, const char *path, struct error *error)
{
    *recorder = (struct recorder){.path = path};
    if (path == NULL) {
        return true;
    }
    recorder->has_old_contents = strcmp(path, "-") != 0 && file_has_contents(path);
    recorder->is_stream = strcmp(path, "-") == 0 ||
                          (file_exists(path) && !file_is_regular(path) && !folder_exists(path));
    return recorder->is_stream || file_can_write(path, error);
}

static bool has_input(const struct script *script)
{
    for (size_t at = 0; at < script->count; ++at) {
        const struct script_step *const step = &script->steps[at];
        if (input_sticks(&step->input) != 0 || step->input.key_count != 0 || step->line != NULL) {
            return true;
        }
    }
    return false;
}

static bool save(struct recorder *recorder, const struct player *player,
                 const struct script *script, struct error *error)
{
    if (recorder->has_old_contents) {
        /* Waiting is worth recording if it ends in a fault. */
        if (!has_input(script) && player->fault_frame == NO_FRAME) {
            return true;
        }
        char *const copy = file_back_up(recorder->path, error);
        if (copy == NULL) {
            return false;
        }
        fprintf(player->options->log, "twin64: what %s held before is now in %s\n", recorder->path,
                copy);
        free(copy);
        recorder->has_old_contents = false;
    }
    struct script named = *script;
    named.origin = player->game->description->origin;
    return script_write(&named, recorder->path, error);
}

void recorder_update(struct recorder *recorder, struct player *player)
{
    const uint64_t start = uv_hrtime();
    if (recorder->path == NULL || recorder->is_stream || start < recorder->due) {
        return;
    }
    struct script so_far = {0};
    player_copy_timeline(player, player_recorded_frames(player), &so_far);
    struct error error;
    const bool has_failed = !save(recorder, player, &so_far, &error);
    if (has_failed && !recorder->has_failed) {
        player_report(player, &error);
    }
    recorder->has_failed = has_failed;
    script_free(&so_far);
    /* A recording of days must not take up the window's time. */
    recorder->due = start + INTERVAL + 10 * (uv_hrtime() - start);
}

bool recorder_finish(struct recorder *recorder, struct player *player, struct error *error)
{
    const bool ok =
        recorder->path == NULL || save(recorder, player, player_take_recording(player), error);
    if (ok && recorder->has_old_contents) {
        fprintf(player->options->log, "twin64: there was no input to record, so %s is unchanged\n",
                recorder->path);
    }
    *recorder = (struct recorder){0};
    return ok;
}
