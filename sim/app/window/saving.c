#include "app/window/saving.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"
#include "base/folder.h"

#define MAX_MISSED 4 /* frames that a slow display may have passed over, and a clip still has */

static char *reserve(const struct player *player, const char *side, const char *extension,
                     struct error *error)
{
    char *const name = path_with_extension(player->game->description->name, "");
    char *const stem = memory_printf("%s-%" PRIu64 "%s%s", name, player->shown,
                                     side != NULL ? "-" : "", side != NULL ? side : "");
    char *const path = file_reserve(stem, extension, NULL, error);
    free(stem);
    free(name);
    return path;
}

static char *keep_if(bool is_written, char *path)
{
    if (is_written || path == NULL) {
        return path;
    }
    remove(path);
    free(path);
    return NULL;
}

static bool check_pictures(const struct rendered_frame *rendered, struct error *error)
{
    return *rendered->problem == '\0' ||
           FAIL(error, STATUS_BAD_INPUT, "this frame has no picture to save");
}

char *save_picture(struct player *player, size_t side, struct error *error)
{
    const struct description *const game = player->game->description;
    const struct rendered_frame *const rendered = player_rendered(player, 0);
    char *const path =
        check_pictures(rendered, error)
            ? reserve(player, game->side_count > 1 ? game->sides[side] : NULL, ".png", error)
            : NULL;
    return keep_if(path != NULL &&
                       picture_write_png(&rendered_side(rendered, side)->picture, path, error),
                   path);
}

static bool write_script(const struct player *player, const char *path, struct error *error)
{
    struct script script = {0};
    player_copy_timeline(player, player->frame, &script);
    const bool ok = script_write(&script, path, error);
    script_free(&script);
    return ok;
}

char *save_script(struct player *player, struct error *error)
{
    char *const path = reserve(player, NULL, ".txt", error);
    return keep_if(path != NULL && write_script(player, path, error), path);
}

bool clip_start(struct clip *clip, struct player *player, struct error *error)
{
    char *const path = reserve(player, NULL, ".gif", error);
    clip->gif = path != NULL ? gif_open(path, error) : NULL;
    clip->path = keep_if(clip->gif != NULL, path);
    clip->frame = NO_FRAME;
    return clip->gif != NULL && clip_update(clip, player, error);
}

bool clip_update(struct clip *clip, struct player *player, struct error *error)
{
    if (clip->gif == NULL || clip->frame == player->shown) {
        return true;
    }
    const bool has_run_on =
        clip->frame < player->shown && player->shown - clip->frame <= MAX_MISSED;
    bool ok = true;
    for (uint64_t age = has_run_on ? player->shown - clip->frame : 1; ok && age-- > 0;) {
        const struct rendered_frame *const rendered = player_rendered(player, age);
        if (rendered != NULL && *rendered->problem == '\0') {
            const struct picture *const pictures[MAX_SIDES] = {
                &rendered_side(rendered, 0)->picture,
                &rendered_side(rendered, rendered->side_count - 1)->picture};
            ok = gif_add(clip->gif, pictures, rendered->side_count, 1 / player_frame_rate(player),
                         error);
        }
    }
    clip->frame = player->shown;
    if (!ok) {
        gif_close(clip->gif, false, error);
        *clip = (struct clip){.path = keep_if(false, clip->path)};
    }
    return ok;
}

char *clip_finish(struct clip *clip, struct error *error)
{
    char *const path = keep_if(gif_close(clip->gif, true, error), clip->path);
    *clip = (struct clip){0};
    return path;
}

static char *slot_path(const struct player *player, const char *folder, int slot,
                       struct error *error)
{
    if (folder == NULL) {
        error_set(error, STATUS_BAD_INPUT, "there is no data folder for slots");
        return NULL;
    }
    return memory_printf("%sslots/%s-%d.txt", folder, player->options->slot_name, slot);
}

bool slot_save(const struct player *player, const char *folder, int slot, struct error *error)
{
    char *const path = slot_path(player, folder, slot, error);
    char *const slots = path != NULL ? path_folder(path) : NULL;
    const bool ok = path != NULL && folder_make(slots, error) && write_script(player, path, error);
    free(slots);
    free(path);
    return ok;
}

static bool check_exact(const struct script *script, const char *path, struct error *error)
{
    for (size_t at = 0; at < script->count; ++at) {
        if (script->steps[at].line != NULL) {
            return FAIL(error, STATUS_BAD_INPUT, "%s has a type step: play it with --script", path);
        }
    }
    return script->frames <= PLAY_MAX_FRAMES ||
           FAIL(error, STATUS_BAD_INPUT, "%s has more than %d frames", path, PLAY_MAX_FRAMES);
}

bool slot_read(const struct player *player, const char *folder, int slot, struct script *script,
               struct error *error)
{
    char *const path = slot_path(player, folder, slot, error);
    const bool ok =
        path != NULL &&
        (file_exists(path) ||
         FAIL(error, STATUS_BAD_INPUT, "slot %d is empty: Shift+%d saves it", slot, slot)) &&
        script_read(script, path, player->game->description->inputs, error) &&
        check_exact(script, path, error);
    if (!ok) {
        script_free(script);
    }
    free(path);
    return ok;
}
