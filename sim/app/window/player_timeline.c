/* The player's timeline as a whole: copied out for a recording or a slot, or replaced by one. */
#include <stdlib.h>

#include "app/window/player.h"

/* The steps of both are as long as they can be, so the same input makes the same steps. */
static uint64_t frames_in_common(const struct script *one, const struct script *other)
{
    uint64_t frames = 0;
    for (size_t at = 0; at < one->count && at < other->count; ++at) {
        struct buffer routes[2] = {{0}};
        const uint64_t common = one->steps[at].frames < other->steps[at].frames
                                    ? one->steps[at].frames
                                    : other->steps[at].frames;
        route_add(&routes[0], &(struct script_step){common, one->steps[at].input, NULL});
        route_add(&routes[1], &(struct script_step){common, other->steps[at].input, NULL});
        const bool are_same = buffer_equals(&routes[0], &routes[1]);
        free(routes[0].bytes);
        free(routes[1].bytes);
        frames += are_same ? common : 0;
        if (!are_same || one->steps[at].frames != other->steps[at].frames) {
            break;
        }
    }
    return frames;
}

bool player_take_timeline(struct player *player, const struct script *timeline)
{
    if (player->game->is_busy || player->candidate != NULL) {
        return false;
    }
    const uint64_t first = frames_in_common(&player->game->timeline, timeline) + 1;
    remote_change_timeline(player->game, timeline, first);
    player_forget_from(player, first);
    player->is_replaying = false;
    player_go_to(player, timeline->frames);
    return true;
}

void player_copy_timeline(const struct player *player, uint64_t frames, struct script *to)
{
    const struct script *const timeline = &player->game->timeline;
    for (size_t at = 0; at < timeline->count && to->frames < frames; ++at) {
        script_append_step(to, &timeline->steps[at]);
    }
    script_truncate(to, frames);
    to->origin = memory_printf("%s", player->game->description->origin);
}

const struct script *player_take_recording(struct player *player)
{
    struct remote *const game = player->game;
    const bool has_fault = player->fault_frame != NO_FRAME;
    script_truncate(&game->timeline, player_recorded_frames(player));
    if (game->description->inputs & INPUTS_TEXT) {
        remote_request(game, PACKET_MERGE, game->timeline.frames - has_fault, "", 1);
        remote_wait(game, SHUTDOWN_TIMEOUT);
    }
    return &game->timeline;
}
