#include "search/solver.h"

#include <stdlib.h>

#include "search/frontier.h"
#include "search/moves.h"
#include "search/promise.h"
#include "search/shrink.h"
#include "search/walker.h"

/* Work is frames, weighted by the size of the state, so that a result never rests on a clock. */
#define WORK_OF_A_FRAME 16
#define WORK_IN_ORDER 1200000000U
#define WORK_BETWEEN_CALLS 10000000U
#define OTHER_MEMORY (8 << 20) /* bytes: twin64 itself, and the facts */
#define TIDYING_TRIES 2000
#define NO_MOVE UINT32_MAX
#define NO_LENGTH UINT32_MAX

/* The best way known to a position. */
struct way {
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
    struct walker walker;
    struct positions positions;
    struct frontier frontier;
    uint8_t *state;
    struct way to_goal; /* or to where the game fails */
    bool has_merged;    /* two states that differ were taken for one position */
};

static struct way *way_to(const struct solver *solver, uint32_t position)
{
    return positions_note(&solver->positions, position);
}

/* Whether the host stands at the goal, which it has come to by that way. */
static bool look(struct solver *solver, struct way way, uint64_t *distance)
{
    *distance = goal_distance(solver->options->goal);
    if (*distance < solver->solution->closest) {
        solver->solution->closest = *distance;
    }
    if (*distance == 0 && way.length < solver->to_goal.length) {
        solver->to_goal = way;
    }
    return *distance == 0;
}

static void arrive(struct solver *solver, struct way way)
{
    struct positions *const positions = &solver->positions;
    memcpy(solver->state, solver->walker.state, positions->state_size);
    bool is_new = false;
    const uint32_t position = positions_add(positions, solver->state, &is_new);
    uint8_t *const kept = positions_state(positions, position);
    const bool differs = !is_new && memcmp(kept, solver->state, positions->state_size) != 0;
    const bool is_shorter =
        !is_new && solver->solution->is_in_order && way.length < way_to(solver, position)->length;
    solver->has_merged |= differs;
    uint64_t distance = 0;
    if (is_new || differs || is_shorter) {
        look(solver, way, &distance);
    }
    if (is_shorter) {
        memcpy(kept, solver->state, positions->state_size);
    }
    if (is_new || is_shorter) {
        *way_to(solver, position) = way;
        frontier_add(&solver->frontier,
                     solver->solution->is_in_order
                         ? way.length
                         : promise_rank(solver->seen, &solver->mask, positions_state(positions, 0),
                                        positions_state(positions, way.from), kept, distance),
                     position);
    }
}

/* A goal may hold for one frame in the middle of a move, so each is looked at. */
static bool try_move(struct solver *solver, uint32_t from, uint32_t move, struct error *error)
{
    struct walker *const walker = &solver->walker;
    const struct script *const script = &solver->moves.scripts[move];
    const bool counts_moves = solver->solution->counts_moves;
    struct way way = {from, move, way_to(solver, from)->length + counts_moves};
    walker_jump(walker, positions_state(&solver->positions, from));
    walker_begin(walker, script);
    for (uint64_t played = 1; walker_next(walker, error); ++played) {
        way.length += !counts_moves;
        uint64_t distance = 0;
        if (!counts_moves && played == script->frames) {
            break;
        }
        if (look(solver, way, &distance)) {
            return true;
        }
    }
    if (walker->playback.failed) {
        solver->to_goal = way;
        return false;
    }
    arrive(solver, way);
    return true;
}

static bool has_room(const struct solver *solver)
{
    const size_t more = solver->moves.count;
    return solver->positions.count < NO_POSITION - more &&
           positions_memory(&solver->positions, more) + OTHER_MEMORY +
                   2 * (solver->frontier.count + more) * sizeof *solver->frontier.heap <=
               solver->options->memory;
}

/* Sets the ending, which is SOLVE_STOPPED with *is_spent if it has done all the work allowed. */
static bool explore(struct solver *solver, uint64_t most_work, bool *is_spent, struct error *error)
{
    struct solution *const solution = solver->solution;
    uint64_t next_call = 0;
    arrive(solver, (struct way){0, NO_MOVE, 0});
    while (solver->frontier.count > 0) {
        uint32_t rank = 0;
        const uint32_t from = frontier_take(&solver->frontier, &rank);
        const uint32_t length = way_to(solver, from)->length;
        if (solution->is_in_order ? length + 1 >= solver->to_goal.length
                                  : solver->to_goal.length != NO_LENGTH) {
            break;
        }
        if (solution->is_in_order && rank != length) {
            continue;
        }
        const uint64_t work =
            solver->walker.playback.frame * (WORK_OF_A_FRAME + solver->walker.state_size);
        solution->positions = solver->positions.count;
        solution->length = length;
        *is_spent = work > most_work;
        if (!has_room(solver) || length >= NO_LENGTH - MOVE_MAX_FRAMES) {
            solution->ending = SOLVE_OUT_OF_MEMORY;
            return true;
        }
        if (*is_spent ||
            (work >= next_call && !solver->options->goes_on(solver->options->context, solution))) {
            solution->ending = SOLVE_STOPPED;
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
    solution->ending = solver->to_goal.length != NO_LENGTH ? SOLVE_FOUND : SOLVE_EXHAUSTED;
    return true;
}

static void write_way(struct solver *solver)
{
    struct buffer backwards = {0};
    for (struct way way = solver->to_goal; way.move != NO_MOVE; way = *way_to(solver, way.from)) {
        buffer_append_number(&backwards, way.move, sizeof way.move);
    }
    for (size_t at = backwards.size; at > 0; at -= sizeof(uint32_t)) {
        const struct script *const move =
            &solver->moves
                 .scripts[number_at(backwards.bytes + at - sizeof(uint32_t), sizeof(uint32_t))];
        steps_append(&solver->solution->script, move, 0, move->count);
    }
    free(backwards.bytes);
}

static bool search(struct solver *solver, uint64_t most_work, bool *is_spent, struct error *error)
{
    struct solution *const solution = solver->solution;
    if (!walker_open(&solver->walker, solver->options->target, error)) {
        return false;
    }
    positions_open(&solver->positions, &solver->mask, sizeof(struct way));
    solver->frontier = (struct frontier){0};
    solver->to_goal = (struct way){0, NO_MOVE, NO_LENGTH};
    solver->has_merged = false;
    const bool ok = explore(solver, most_work, is_spent, error);
    if (!ok) {
        error_prefix(error, "%s: on the way to the goal, host ", solver->mask.game->name);
    }
    solution->has_used_disk = solver->walker.has_used_disk;
    solution->is_proved = solution->ending == SOLVE_EXHAUSTED ||
                          (solution->ending == SOLVE_FOUND && solution->is_in_order);
    if (solver->to_goal.length != NO_LENGTH) {
        solution->ending = SOLVE_FOUND;
        solution->length = solver->to_goal.length;
        write_way(solver);
    }
    free(solver->frontier.heap);
    positions_close(&solver->positions);
    walker_close(&solver->walker);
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
    struct walker walker;
    struct error ignored;
    if (!walker_open(&walker, solver->options->target, &ignored)) {
        return false;
    }
    const struct input_stream *const stream = &walker.playback.stream;
    struct script by_frame = {0};
    walker_begin(&walker, script);
    while (goal_distance(goal) != 0 && walker_next(&walker, &ignored)) {
        script_append(&by_frame, walker.playback.input, 1);
    }
    const bool is_reached = !walker.playback.failed && goal_distance(goal) == 0;
    while (is_reached && stream->typing != TYPING_NOT && !input_has_ended_line(stream) &&
           walker_next(&walker, &ignored)) {
    }
    if (is_reached && !walker.playback.failed && goal_distance(goal) == 0) {
        steps_cut(script, stream);
        solver->solution->frames = walker.playback.frame;
    } else if (is_reached) {
        steps_exchange(script, &by_frame);
        solver->solution->frames = script->frames;
    }
    script_free(&by_frame);
    walker_close(&walker);
    return is_reached;
}

static bool check_script(struct solver *solver, struct error *error)
{
    struct solution *const solution = solver->solution;
    if (!solution->is_in_order) {
        shrink_by_deleting(&solution->script, &(struct judge){reaches_goal, solver, TIDYING_TRIES});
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
 * GAME_POSITION vouches only for the future of its own fields. The goal's others are added, so
 * that the search sees them change, but one of them is named as a doubt.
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
    solution->is_in_order = true;
    bool is_spent = false;
    bool ok =
        search(solver, options->needs_shortest ? UINT64_MAX : WORK_IN_ORDER, &is_spent, error);
    if (ok && !options->needs_shortest && solution->ending != SOLVE_FOUND &&
        (is_spent || solution->ending == SOLVE_OUT_OF_MEMORY)) {
        solution->is_in_order = false;
        ok = search(solver, UINT64_MAX, &is_spent, error);
    }
    if (solution->is_proved && solver->has_merged && doubt != NULL) {
        solution->is_proved = false;
        solution->doubt = doubt;
    }
    free(solver->seen);
    return ok && (solution->ending != SOLVE_FOUND || check_script(solver, error));
}

bool solver_run(const struct solver_options *options, struct solution *solution,
                struct error *error)
{
    const struct game *const game = options->target->game;
    *solution = (struct solution){.closest = UINT64_MAX};
    struct solver solver = {options, solution,
                            .state = memory_new(position_room(game->module->game->state_size), 1)};
    const bool ok = moves_list(&solver.moves, game, error) &&
                    position_mask_open(&solver.mask, game, error) && solve(&solver, error);
    position_mask_close(&solver.mask);
    moves_free(&solver.moves);
    free(solver.state);
    return ok;
}
