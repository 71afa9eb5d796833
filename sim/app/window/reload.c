#include "app/window/reload.h"

#include <stdlib.h>
#include <string.h>

static void refuse(struct player *player, struct error *cause)
{
    error_prefix(cause, "not reloaded: ");
    player_report(player, cause);
    remote_close(player->candidate);
    player->candidate = NULL;
}

static void begin(struct player *player)
{
    struct remote *const old = player->game;
    struct error error;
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
        refuse(player, &fresh->failure);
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
    struct error cause;
    if (!rebuild_update(&player->rebuild, &cause)) {
        refuse(player, &cause);
    }
    if (!player->rebuild.build.is_open && !game->is_busy && game->failure.status == STATUS_OK &&
        watch_take_change(&player->watch)) {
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
