#include "analysis/fuzz/seeding.h"

#include <stdlib.h>

#include "analysis/solve/frontier.h"
#include "analysis/solve/heuristic.h"
#include "analysis/solve/moves.h"

#define MAX_IDLE_FRAMES 2000000 /* since the last discovery */
#define MAX_PATH_FRAMES 5000    /* frames */
#define MEMORY_LIMIT (64 << 20) /* bytes */

struct path {
    uint32_t from;
    uint32_t move;
    uint64_t frames;
};

struct seeding {
    struct feedback *feedback;
    struct rollback_host *host;
    struct buffer *route;
    uint64_t max_frames;
    struct moves moves;
    struct positions positions;
    struct frontier frontier;
    struct heuristic *seen;
    struct path last;    /* to the last discovery, or to a failure */
    uint64_t last_frame; /* the host's frame count at that discovery */
};

static void write_route(const struct seeding *seeding, struct path path)
{
    seeding->route->size = 0;
    if (path.frames > 0) {
        write_route(seeding, *(struct path *)positions_payload(&seeding->positions, path.from));
        const struct script *const move = &seeding->moves.scripts[path.move];
        for (size_t at = 0; at < move->count; ++at) {
            route_add(seeding->route, &move->steps[at]);
        }
    }
}

static void visit(struct seeding *seeding, struct path path)
{
    struct positions *const positions = &seeding->positions;
    bool is_new = false;
    const uint32_t position = positions_add(positions, seeding->host->state, &is_new);
    if (!is_new) {
        return;
    }
    *(struct path *)positions_payload(positions, position) = path;
    if (path.frames < MAX_PATH_FRAMES) {
        frontier_add(&seeding->frontier,
                     heuristic_rank(seeding->seen, positions->mask, positions_state(positions, 0),
                                    positions_state(positions, path.from), seeding->host->state, 0),
                     position);
    }
    if (feedback_learn_values(seeding->feedback)) {
        write_route(seeding, path);
        feedback_write_discovery(seeding->feedback, DISCOVERY_VALUE, seeding->route, path.frames);
        seeding->last = path;
        seeding->last_frame = seeding->host->playback.frame;
    }
}

/* False if the game fails. */
static bool expand(struct seeding *seeding, uint32_t from)
{
    struct rollback_host *const host = seeding->host;
    const struct path *const here = positions_payload(&seeding->positions, from);
    for (uint32_t move = 0;
         move < seeding->moves.count && host->playback.frame < seeding->max_frames; ++move) {
        const uint64_t before = host->playback.frame;
        struct error ignored;
        rollback_to(host, positions_state(&seeding->positions, from));
        const bool ok = rollback_play(host, &seeding->moves.scripts[move], &ignored);
        const struct path path = {from, move, here->frames + host->playback.frame - before};
        if (!ok) {
            seeding->last = path;
            return false;
        }
        visit(seeding, path);
    }
    return true;
}

static bool should_continue(const struct seeding *seeding)
{
    const uint64_t frame = seeding->host->playback.frame;
    return seeding->frontier.count > 0 && frame < seeding->max_frames &&
           frame - seeding->last_frame < MAX_IDLE_FRAMES &&
           positions_memory(&seeding->positions, seeding->moves.count) < MEMORY_LIMIT;
}

void seed_corpus(struct feedback *feedback, struct rollback_host *host, uint64_t max_frames,
                 struct buffer *route)
{
    struct seeding *const seeding = &(struct seeding){feedback, host, route, max_frames,
                                                      .seen = memory_new(1, sizeof *seeding->seen)};
    struct error ignored;
    positions_open(&seeding->positions, &feedback->watched, sizeof(struct path));
    if (moves_list(&seeding->moves, feedback->watched.game, &ignored)) {
        visit(seeding, (struct path){0});
        uint32_t rank = 0;
        while (should_continue(seeding) &&
               expand(seeding, frontier_take(&seeding->frontier, &rank))) {
        }
        write_route(seeding, seeding->last);
    }
    moves_free(&seeding->moves);
    positions_close(&seeding->positions);
    free(seeding->frontier.heap);
    free(seeding->seen);
}
