#include "app/window/reload.h"

#include <stdlib.h>
#include <string.h>

#include "app/window/player.h"
#include "base/file.h"

#define MAX_TEXT_SIZE (4 << 20)
#define GRACE_TIME \
    300000000 /* nanoseconds in which a file that does not load may yet be finished */
#define BUILD_TOOL_PREFIX "twin64-build: "

void reload_open(struct player *player)
{
    struct reload *const reload = &player->reload;
    const char *const *const watched = player->options->watched;
    for (size_t at = 0; watched[at] != NULL; ++at) {
        watch_add(&reload->game_files, watched[at], true);
    }
    reload->log_path = path_with_extension(watched[0], ".log");
    char *const path = path_with_extension(watched[0], ".art");
    struct error absent;
    if (file_read(path, MAX_TEXT_SIZE, &reload->art_list, &absent)) {
        reload->build_words[0] = strtok((char *)reload->art_list.bytes, "\r\n");
        reload->build_words[1] = "--build";
        reload->build_words[2] = strtok(NULL, "\r\n");
        reload->build_words[3] = "--target";
        reload->build_words[4] = strtok(NULL, "\r\n");
        for (const char *art = NULL; (art = strtok(NULL, "\r\n")) != NULL;) {
            watch_add(&reload->art_files, art, false);
        }
    }
    free(path);
}

void reload_close(struct player *player)
{
    struct reload *const reload = &player->reload;
    process_close(&reload->build);
    watch_close(&reload->art_files);
    watch_close(&reload->game_files);
    free(reload->art_list.bytes);
    free(reload->log_path);
}

/* What is wrong with an art file is one line. A compiler's messages are best read whole. */
static void report_failed_build(struct player *player)
{
    const char *const path = player->reload.log_path;
    struct buffer log = {0};
    struct error error;
    const char *const cause = file_read(path, MAX_TEXT_SIZE, &log, &error)
                                  ? strstr((const char *)log.bytes, BUILD_TOOL_PREFIX)
                                  : NULL;
    if (cause != NULL) {
        const char *const words = cause + strlen(BUILD_TOOL_PREFIX);
        error_set(&error, STATUS_BAD_INPUT, "%.*s", (int)strcspn(words, "\r\n"), words);
    } else {
        error_set(&error, STATUS_BAD_INPUT, "the build failed: see %s", path);
    }
    player_report(player, &error);
    free(log.bytes);
}

static void update_build(struct player *player)
{
    struct reload *const reload = &player->reload;
    struct process *const build = &reload->build;
    struct error error;
    /* A reload that ended later would clear the build's message. */
    if (build->is_open && build->has_ended && player->candidate == NULL) {
        if (build->exit_status != 0 || build->signal != 0) {
            report_failed_build(player);
        }
        process_close(build);
    }
    if (!build->is_open && watch_take_change(&reload->art_files) &&
        !process_start(build, &player->loop, reload->build_words, NULL, reload->log_path, &error)) {
        player_report(player, &error);
    }
}

/* Files that a build is still at work on need not fit together yet. */
static void refuse(struct player *player, struct error *cause)
{
    if (!watch_retry_if_written(&player->reload.game_files)) {
        error_prefix(cause, "not reloaded: ");
        player_report(player, cause);
    }
    remote_close(player->candidate);
    player->candidate = NULL;
}

static void begin(struct player *player)
{
    struct remote *const old = player->game;
    struct error error;
    player->reload.grace_ends = uv_hrtime() + GRACE_TIME;
    player->candidate =
        remote_open(player->options, player->options->reload_words, &player->loop, &error);
    if (player->candidate == NULL) {
        refuse(player, &error);
        return;
    }
    remote_request_steps(player->candidate, &old->timeline);
    if (old->description->inputs & INPUTS_TEXT) {
        /* As `type` lines, commands wait for a text that has grown, and get past a new MORE. */
        char *const module = remote_module(old);
        const uint64_t good_frames =
            player->fault_frame != NO_FRAME ? player->fault_frame - 1 : old->timeline.frames;
        remote_request(player->candidate, PACKET_MERGE, good_frames, module, strlen(module) + 1);
        free(module);
    }
    remote_request(player->candidate, PACKET_RESOLVE, 0, NULL, 0);
    remote_send(player->candidate);
}

/* A fault that lies ahead, or where the old game has one, is left for the player to take. */
static void finish(struct player *player)
{
    struct remote *const fresh = player->candidate;
    const uint64_t reached = player->frame - player_is_at_fault(player);
    if (fresh->failure.status != STATUS_OK &&
        (fresh->failure.status != STATUS_FAILED || fresh->failure_frame == NO_FRAME ||
         fresh->failure_frame <= reached)) {
        if (uv_hrtime() >= player->reload.grace_ends) {
            refuse(player, &fresh->failure);
        }
        return;
    }
    if (player->frame == player->game->timeline.frames || player->frame > fresh->timeline.frames) {
        player->frame = fresh->timeline.frames;
    }
    player_forget_from(player, 0);
    remote_close(player->game);
    player->game = fresh;
    player->candidate = NULL;
    player->heard = player->frame;
    player->problem.status = STATUS_OK;
    ++player->reload_count;
}

void reload_update(struct player *player)
{
    const struct remote *const game = player->game;
    const struct buffer *const named = &game->data_files;
    for (size_t at = 0; at < named->size; at += strlen((const char *)named->bytes + at) + 1) {
        watch_add(&player->reload.game_files, (const char *)named->bytes + at, false);
    }
    update_build(player);
    /* The build links the module first, so the host does not wait for the rest of it. */
    if (!game->is_busy && game->failure.status == STATUS_OK &&
        watch_take_change(&player->reload.game_files)) {
        remote_close(player->candidate); /* it is out of date already */
        begin(player);
    }
    if (player->candidate != NULL) {
        remote_update(player->candidate);
        if (!player->candidate->is_busy) {
            finish(player);
        }
    }
}
