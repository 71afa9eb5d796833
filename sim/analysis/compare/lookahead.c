#include "analysis/compare/lookahead.h"

#include <stdlib.h>

/* The host's storage replies go with the input, so the target spends no time on the serial bus. */
static void play_batch(struct lookahead *ahead, struct playback *playback, struct target *batched)
{
    const struct game *const game = playback->host->schema.game;
    ahead->states.size = ahead->inputs.size = ahead->count = ahead->next = 0;
    for (bool has_room = true; has_room; ++ahead->count) {
        ahead->has_ended = !playback_next(playback, &ahead->fault);
        if (ahead->has_ended) {
            return;
        }
        struct game_input frame = *playback->input;
        frame.recorded = game->module->served();
        has_room = batched->type->queue(batched, &frame);
        buffer_append(&ahead->inputs, &frame, sizeof frame);
        buffer_append(&ahead->states, host_target.read(playback->host, &ahead->fault)->state,
                      game->state.size);
    }
}

bool lookahead_next(struct lookahead *ahead, struct playback *playback, struct target *batched,
                    struct error *error)
{
    if (ahead->next == ahead->count && !ahead->has_ended) {
        play_batch(ahead, playback, batched);
    }
    if (ahead->next == ahead->count) {
        *error = ahead->fault;
        return false;
    }
    ahead->input = (const struct game_input *)ahead->inputs.bytes + ahead->next;
    ahead->snapshot.state = ahead->states.bytes + ahead->next++ * batched->schema.game->state.size;
    return true;
}

void lookahead_free(struct lookahead *ahead)
{
    free(ahead->states.bytes);
    free(ahead->inputs.bytes);
}
