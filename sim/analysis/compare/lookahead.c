#include "analysis/compare/lookahead.h"

#include <stdlib.h>

static void drop_first(struct buffer *buffer, size_t size)
{
    if (size > 0) {
        buffer->size -= size;
        memmove(buffer->bytes, buffer->bytes + size, buffer->size);
    }
}

/* The host's storage replies go with the input, so the target spends no time on the serial bus. */
static void play_ahead(struct lookahead *ahead, struct playback *playback, struct target *batched)
{
    const struct game *const game = playback->host->schema.game;
    drop_first(&ahead->states, ahead->next * game->state.size);
    drop_first(&ahead->inputs, ahead->next * sizeof(struct game_input));
    ahead->count -= ahead->next;
    ahead->next = 0;
    for (ahead->plays_again_at = 0; ahead->plays_again_at == 0; ++ahead->count) {
        ahead->has_ended = !playback_next(playback, &ahead->fault);
        if (ahead->has_ended) {
            return;
        }
        struct game_input frame = *playback->input;
        frame.recorded = *game->module->served;
        ahead->plays_again_at = batched->type->queue(batched, &frame);
        buffer_append(&ahead->inputs, &frame, sizeof frame);
        buffer_append(&ahead->states, host_target.read(playback->host, &ahead->fault)->state,
                      game->state.size);
    }
}

bool lookahead_next(struct lookahead *ahead, struct playback *playback, struct target *batched,
                    struct error *error)
{
    if (batched->frame >= ahead->plays_again_at && !ahead->has_ended) {
        play_ahead(ahead, playback, batched);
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
