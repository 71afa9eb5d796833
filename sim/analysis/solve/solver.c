#include "analysis/solve/solver.h"

#include <stdlib.h>

#include "analysis/solve/frontier.h"
#include "analysis/solve/heuristic.h"
#include "analysis/solve/moves.h"
#include "analysis/solve/rollback.h"
#include "analysis/solve/shrink.h"

/* Work is frames, weighted by the size of the state, so that a result never depends on a clock. */
#define WORK_PER_FRAME 16
#define MAX_BREADTH_FIRST_WORK 1200000000U
#define WORK_BETWEEN_CALLS 10000000U
#define OTHER_MEMORY (8 << 20) /* bytes: twin64 itself, and the novelty bitmap */
#define SHRINK_TRIES 2000
#define NO_MOVE UINT32_MAX
#define NO_LENGTH UINT32_MAX

/* The last move of the best path known to a position. */
struct path {
    uint32_t from;
    uint32_t move;
    uint32_t length;
};

struct solver {
    const struct solver_options *options;
    struct solution *solution;
    struct moves moves;
    struct position_mask mask;
    struct novelty *seen;
    struct rollback_host host;
    struct positions positions;
    struct frontier frontier;
    struct path to_goal; /* or to where the game fails */
    bool has_merged;     /* two states that differ were taken for one position */
};

static struct path *path_to(const struct solver *solver, uint32_t position)
{
    return positions_payload(&solver->positions, position);
}

/* Whether the host, having followed this path, is at the goal. */
static bool test_goal(struct solver *solver, struct path path, uint64_t *distance)
{
    *distance = goal_distance(solver->options->goal);
    if (*distance < solver->solution->closest) {
        solver->solution->closest = *distance;
    }
    if (*distance == 0 && path.length < solver->to_goal.length) {
        solver->to_goal = path;
    }
    return *distance == 0;
}

static void visit(struct solver *solver, struct path path)
{
    struct positions *const positions = &solver->positions;
    const uint8_t *const state = solver->host.state;
    bool is_new = false;
    const uint32_t position = positions_add(positions, state, &is_new);
    uint8_t *const kept = positions_state(positions, position);
    const bool differs = !is_new && memcmp(kept, state, positions->state_size) != 0;
    const bool is_shorter = !is_new && solver->solution->is_breadth_first &&
                            path.length < path_to(solver, position)->length;
    solver->has_merged |= differs;
    uint64_t distance = 0;
    if (is_new || differs || is_shorter) {
        test_goal(solver, path, &distance);
    }
    if (is_shorter) {
        memcpy(kept, state, positions->state_size);
    }
    if (is_new || is_shorter) {
        *path_to(solver, position) = path;
        frontier_add(&solver->frontier,
                     solver->solution->is_breadth_first
                         ? path.length
                         : heuristic_rank(solver->seen, &solver->mask,
                                          positions_state(positions, 0),
                                          positions_state(positions, path.from), kept, distance),
                     position);
    }
}

/* A goal may hold for one frame in the middle of a move, so every frame is tested. */
static bool try_move(struct solver *solver, uint32_t from, uint32_t move, struct error *error)
{
    struct rollback_host *const host = &solver->host;
    const struct script *const script = &solver->moves.scripts[move];
    const bool counts_moves = solver->solution->counts_moves;
    struct path path = {from, move, path_to(solver, from)->length + counts_moves};
    rollback_to(host, positions_state(&solver->positions, from));
    rollback_begin(host, script);
    for (uint64_t played = 1; rollback_next(host, error); ++played) {
        path.length += !counts_moves;
        uint64_t distance = 0;
        if (!counts_moves && played == script->frames) {
            break;
        }
        if (test_goal(solver, path, &distance)) {
            return true;
        }
    }
    if (host->playback.failed) {
        solver->to_goal = path;
        return false;
    }
    visit(solver, path);
    return true;
}

static bool fits_in_memory(const struct solver *solver)
{
    const size_t more = solver->moves.count;
    return solver->positions.count < NO_POSITION - more &&
           positions_memory(&solver->positions, more) + OTHER_MEMORY +
                   2 * (solver->frontier.count + more) * sizeof *solver->frontier.heap <=
               solver->options->memory;
}

/* Sets the outcome, which is SOLVE_STOPPED with *is_over_limit if it has done all the work allowed.
 */
static bool explore(struct solver *solver, uint64_t max_work, bool *is_over_limit,
                    struct error *error)
{
    struct solution *const solution = solver->solution;
    uint64_t next_call = 0;
    visit(solver, (struct path){0, NO_MOVE, 0});
    while (solver->frontier.count > 0) {
        uint32_t rank = 0;
        const uint32_t from = frontier_take(&solver->frontier, &rank);
        const uint32_t length = path_to(solver, from)->length;
        if (solution->is_breadth_first ? length + 1 >= solver->to_goal.length
                                       : solver->to_goal.length != NO_LENGTH) {
            break;
        }
        if (solution->is_breadth_first && rank != length) {
            continue;
        }
        const uint64_t work =
            solver->host.playback.frame * (WORK_PER_FRAME + solver->host.state_size);
        solution->positions = solver->positions.count;
        solution->length = length;
        *is_over_limit = work > max_work;
        if (!fits_in_memory(solver) || length >= NO_LENGTH - MOVE_MAX_FRAMES) {
            solution->outcome = SOLVE_OUT_OF_MEMORY;
            return true;
        }
        if (*is_over_limit || (work >= next_call && !solver->options->should_continue(
                                                        solver->options->context, solution))) {
            solution->outcome = SOLVE_STOPPED;
            return true;
        }
        next_call = work >= next_call ? work + WORK_BETWEEN_CALLS : next_call;
        for (uint32_t move = 0; move < solver->moves.count; ++move) {
            if (!try_move(solver, from, move, error)) {
                return false;
            }
        }
    }
    solution->positions = solver->positions.count;
    solution->outcome = solver->to_goal.length != NO_LENGTH ? SOLVE_FOUND : SOLVE_EXHAUSTED;
    return true;
}

static void write_script(struct solver *solver)
{
    struct buffer backwards = {0};
    for (struct path path = solver->to_goal; path.move != NO_MOVE;
         path = *path_to(solver, path.from)) {
        buffer_append_number(&backwards, path.move, sizeof path.move);
    }
    for (size_t at = backwards.size; at > 0; at -= sizeof(uint32_t)) {
        const struct script *const move =
            &solver->moves
                 .scripts[number_at(backwards.bytes + at - sizeof(uint32_t), sizeof(uint32_t))];
        steps_append(&solver->solution->script, move, 0, move->count);
    }
    free(backwards.bytes);
}

static bool search(struct solver *solver, uint64_t max_work, bool *is_over_limit,
                   struct error *error)
{
    struct solution *const solution = solver->solution;
    if (!rollback_open(&solver->host, solver->options->target, error)) {
        return false;
    }
    positions_open(&solver->positions, &solver->mask, sizeof(struct path));
    solver->frontier = (struct frontier){0};
    solver->to_goal = (struct path){0, NO_MOVE, NO_LENGTH};
    solver->has_merged = false;
    const bool ok = explore(solver, max_work, is_over_limit, error);
    if (!ok) {
        error_prefix(error, "%s: on the way to the goal, host ", solver->mask.game->name);
    }
    solution->has_used_disk = solver->host.has_used_disk;
    solution->is_proved = solution->outcome == SOLVE_EXHAUSTED ||
                          (solution->outcome == SOLVE_FOUND && solution->is_breadth_first);
    if (solver->to_goal.length != NO_LENGTH) {
        solution->outcome = SOLVE_FOUND;
        solution->length = solver->to_goal.length;
        write_script(solver);
    }
    free(solver->frontier.heap);
    positions_close(&solver->positions);
    rollback_close(&solver->host);
    return ok;
}

/*
 * Plays from power-on, and cuts the script where the goal holds: at the end of that `type` step if
 * it holds there still, and otherwise to the frame, with the keys spelt out.
 */
static bool reaches_goal(void *context, struct script *script)
{
    const struct solver *const solver = context;
    const struct goal *const goal = solver->options->goal;
    struct rollback_host host;
    struct error ignored;
    if (!rollback_open(&host, solver->options->target, &ignored)) {
        return false;
    }
    const struct input_stream *const stream = &host.playback.stream;
    struct script by_frame = {0};
    rollback_begin(&host, script);
    while (goal_distance(goal) != 0 && rollback_next(&host, &ignored)) {
        script_append(&by_frame, host.playback.input, 1);
    }
    const bool is_reached = !host.playback.failed && goal_distance(goal) == 0;
    while (is_reached && stream->typing != TYPING_NOT && !input_has_ended_line(stream) &&
           rollback_next(&host, &ignored)) {
    }
    if (is_reached && !host.playback.failed && goal_distance(goal) == 0) {
        steps_cut(script, stream);
        solver->solution->frames = host.playback.frame;
    } else if (is_reached) {
        steps_exchange(script, &by_frame);
        solver->solution->frames = script->frames;
    }
    script_free(&by_frame);
    rollback_close(&host);
    return is_reached;
}

static bool check_script(struct solver *solver, struct error *error)
{
    struct solution *const solution = solver->solution;
    if (!solution->is_breadth_first) {
        shrink_by_deleting(&solution->script,
                           &(struct shrink_oracle){reaches_goal, solver, SHRINK_TRIES});
    }
    if (!reaches_goal(solver, &solution->script)) {
        return FAIL(error, STATUS_FAILED,
                    "%s: the script that was found misses the goal when played from power-on, so "
                    "game_step must depend on something outside `game`, such as a static or a save",
                    solver->mask.game->name);
    }
    return true;
}

/*
 * Adds the goal's fields to the position, so that the search sees them change. Returns the name of
 * one that GAME_POSITION does not list, or NULL.
 */
static const char *widen_position(struct position_mask *mask, const struct goal *goal)
{
    const char *doubt = NULL;
    for (size_t at = 0; at < 2 * goal->count; ++at) {
        const struct term *const term = &goal->comparisons[at / 2].terms[at % 2];
        if (term->kind == TERM_DERIVED) {
            doubt = goal->game
                        ->columns[goal->game->column_count - goal->game->derived_count +
                                  (size_t)term->number]
                        .name;
        } else if (term->kind == TERM_FIELD && !position_mask_has(mask, term->field)) {
            doubt = term->field->name;
            position_mask_add(mask, term->field);
        }
    }
    return doubt;
}

static bool solve(struct solver *solver, struct error *error)
{
    const struct solver_options *const options = solver->options;
    struct solution *const solution = solver->solution;
    const char *const doubt = widen_position(&solver->mask, options->goal);
    solver->seen = memory_new(1, sizeof *solver->seen);
    solution->counts_moves = solver->moves.has_typing;
    solution->is_breadth_first = true;
    bool is_over_limit = false;
    bool ok = search(solver, options->needs_shortest ? UINT64_MAX : MAX_BREADTH_FIRST_WORK,
                     &is_over_limit, error);
    if (ok && !options->needs_shortest && solution->outcome != SOLVE_FOUND &&
        (is_over_limit || solution->outcome == SOLVE_OUT_OF_MEMORY)) {
        solution->is_breadth_first = false;
        ok = search(solver, UINT64_MAX, &is_over_limit, error);
    }
    if (solution->is_proved && solver->has_merged && doubt != NULL) {
        solution->is_proved = false;
        solution->doubt = doubt;
    }
    free(solver->seen);
    return ok && (solution->outcome != SOLVE_FOUND || check_script(solver, error));
}

bool solver_run(const struct solver_options *options, struct solution *solution,
                struct error *error)
{
    const struct game *const game = options->target->game;
    *solution = (struct solution){.closest = UINT64_MAX};
    struct solver solver = {.options = options, .solution = solution};
    const bool ok = moves_list(&solver.moves, game, error) &&
                    position_mask_open(&solver.mask, game, error) && solve(&solver, error);
    position_mask_close(&solver.mask);
    moves_free(&solver.moves);
    return ok && game_check_failure(game, error);
}
