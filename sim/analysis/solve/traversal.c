#include "analysis/solve/traversal.h"

#include <stdlib.h>

#include "analysis/solve/heuristic.h"
#include "analysis/solve/steps.h"

/* Work is frames, weighted by the size of the state, so that a result never depends on a clock. */
#define WORK_PER_FRAME 16
#define WORK_BETWEEN_CALLS 10000000U
#define AUDIT_MEMORY 8 /* bytes for each position */

/* Whether the host, having followed this path, is at the goal. */
static bool test_goal(struct traversal *traversal, struct path path, uint64_t *distance)
{
    *distance = goal_distance(traversal->options->goal);
    if (*distance < traversal->progress->closest) {
        traversal->progress->closest = *distance;
    }
    if (*distance == 0 && path.length < traversal->to_goal.length) {
        traversal->to_goal = path;
    }
    return *distance == 0;
}

static void visit(struct traversal *traversal, struct path path)
{
    struct positions *const positions = &traversal->positions;
    const uint8_t *const state = rollback_save(&traversal->host, traversal->state);
    bool is_new = false;
    const uint32_t position = positions_add(positions, state, &is_new);
    uint8_t *const kept = positions_state(positions, position);
    const bool differs = !is_new && positions_note_merge(positions, position, state);
    const bool is_shorter = !is_new && traversal->progress->is_breadth_first &&
                            path.length < traversal_path(traversal, position)->length;
    uint64_t distance = 0;
    if (is_new || differs || is_shorter) {
        test_goal(traversal, path, &distance);
    }
    if (is_shorter) {
        memcpy(kept, state, positions->state_size);
    }
    if (is_new || is_shorter) {
        *traversal_path(traversal, position) = path;
        frontier_add(&traversal->frontier,
                     traversal->progress->is_breadth_first
                         ? path.length
                         : heuristic_rank(traversal->seen, traversal->mask,
                                          positions_state(positions, 0),
                                          positions_state(positions, path.from), kept, distance),
                     position);
    }
}

/* A goal may hold for one frame in the middle of a move, so every frame is tested. */
static bool try_move(struct traversal *traversal, uint32_t from, uint32_t move, struct error *error)
{
    struct rollback_host *const host = &traversal->host;
    const struct script *const script = &traversal->moves->scripts[move];
    const bool counts_moves = traversal->progress->counts_moves;
    struct path path = {from, move, traversal_path(traversal, from)->length + counts_moves};
    rollback_to(host, positions_state(&traversal->positions, from));
    rollback_begin(host, script);
    for (uint64_t played = 1; rollback_next(host, error); ++played) {
        path.length += !counts_moves;
        uint64_t distance = 0;
        if (!counts_moves && played == script->frames) {
            break;
        }
        if (test_goal(traversal, path, &distance)) {
            return true;
        }
    }
    if (host->playback.failed) {
        traversal->to_goal = path;
        return false;
    }
    visit(traversal, path);
    return true;
}

static bool fits_in_memory(const struct traversal *traversal)
{
    const size_t more = traversal->moves->count;
    const uint64_t other =
        AUDIT_MEMORY * (uint64_t)traversal->positions.count +
        2 * (traversal->frontier.count + more) * sizeof *traversal->frontier.heap;
    return positions_fit(&traversal->positions, more, other, traversal->options->memory);
}

static bool explore(struct traversal *traversal, struct error *error)
{
    struct solution *const solution = traversal->progress;
    uint64_t next_call = 0;
    visit(traversal, (struct path){0, NO_MOVE, 0});
    while (traversal->frontier.count > 0) {
        uint32_t rank = 0;
        const uint32_t from = frontier_take(&traversal->frontier, &rank);
        const uint32_t length = traversal_path(traversal, from)->length;
        if (solution->is_breadth_first ? length + 1 >= traversal->to_goal.length
                                       : traversal->to_goal.length != NO_LENGTH) {
            break;
        }
        if (solution->is_breadth_first && rank != length) {
            continue;
        }
        const uint64_t work =
            traversal->host.playback.frame * (WORK_PER_FRAME + traversal->host.state_size);
        traversal->work = work;
        solution->positions = traversal->positions.count;
        /* It goes on for as long again, since more such bytes tend to follow. */
        if (!traversal->is_stale && rollback_has_missed_state(&traversal->host)) {
            traversal->is_stale = true;
            traversal->max_work = 2 * work < traversal->max_work ? 2 * work : traversal->max_work;
        }
        solution->length = length;
        if (!fits_in_memory(traversal) || length >= NO_LENGTH - MOVE_MAX_FRAMES) {
            traversal->outcome = SOLVE_OUT_OF_MEMORY;
            return true;
        }
        if (work > traversal->max_work ||
            (work >= next_call &&
             !traversal->options->should_continue(traversal->options->context, solution))) {
            traversal->outcome = work > traversal->max_work ? SOLVE_TOO_MUCH_WORK : SOLVE_STOPPED;
            return true;
        }
        next_call = work >= next_call ? work + WORK_BETWEEN_CALLS : next_call;
        for (uint32_t move = 0; move < traversal->moves->count; ++move) {
            if (!try_move(traversal, from, move, error)) {
                return false;
            }
        }
    }
    traversal->outcome = traversal->to_goal.length != NO_LENGTH ? SOLVE_FOUND : SOLVE_EXHAUSTED;
    return true;
}

bool traversal_run(struct traversal *traversal, struct error *error)
{
    traversal->to_goal = (struct path){0, NO_MOVE, NO_LENGTH};
    if (!rollback_open(&traversal->host, traversal->target, error)) {
        return false;
    }
    traversal->host.carried_size = traversal->mask->extra_size;
    positions_open(&traversal->positions, traversal->mask, sizeof(struct path));
    traversal->seen = memory_new(1, sizeof *traversal->seen);
    traversal->state = memory_new(traversal->positions.state_size, 1);
    const bool ok = explore(traversal, error);
    if (!ok) {
        error_prefix(error, "%s: on the way to the goal, host ", traversal->target->game->name);
    }
    traversal->progress->positions = traversal->positions.count;
    traversal->is_stale = rollback_has_missed_state(&traversal->host);
    traversal->has_saved = host_has_saved(traversal->host.playback.host);
    free(traversal->state);
    free(traversal->seen);
    free(traversal->frontier.heap);
    rollback_close(&traversal->host);
    return ok;
}

void traversal_close(struct traversal *traversal)
{
    positions_close(&traversal->positions);
}

void path_write_script(struct path last, const struct positions *positions,
                       const struct moves *moves, struct script *script)
{
    struct buffer backwards = {0};
    for (struct path path = last; path.move != NO_MOVE;
         path = *(const struct path *)positions_payload(positions, path.from)) {
        buffer_append_number(&backwards, path.move, sizeof path.move);
    }
    for (size_t at = backwards.size; at > 0; at -= sizeof(uint32_t)) {
        const uint32_t number = number_at(backwards.bytes + at - sizeof number, sizeof number);
        const struct script *const move = &moves->scripts[number];
        steps_append(script, move, 0, move->count);
    }
    free(backwards.bytes);
}
