#include "analysis/solve/solver.h"

#include <stdlib.h>

#include "analysis/solve/audit.h"
#include "analysis/solve/shrink.h"
#include "target/tracer.h"

/* In the units of traversal.c. Traced frames are several times slower. */
#define MAX_BREADTH_FIRST_WORK 1200000000U
#define MIN_PROOF_WORK 100000000U
#define SHRINK_TRIES 2000

struct solver {
    const struct solver_options *options;
    struct solution *solution;
    struct moves moves;
    struct tracer tracer;
    struct target_options traced;
    struct position_mask mask;
    struct traversal traversal;

    /* For reaches_goal. */
    const struct target_options *replay;
    bool has_failed;
    struct error fault;
};

/* A traversal that comes upon more state outside `game` did not restore it, and is done again. */
static bool traverse(struct solver *solver, const struct target_options *target,
                     bool is_breadth_first, uint64_t max_work, struct error *error)
{
    struct traversal *const traversal = &solver->traversal;
    bool ok = true;
    solver->solution->is_breadth_first = is_breadth_first;
    do {
        position_mask_extend(&solver->mask, solver->tracer.carried_count);
        traversal_close(traversal);
        *traversal = (struct traversal){solver->options, target,           &solver->moves,
                                        &solver->mask,   solver->solution, .max_work = max_work};
        ok = traversal_run(traversal, error);
    } while (traversal->is_stale && traversal->outcome != SOLVE_STOPPED);
    return ok;
}

static bool needs_best_first(const struct solver *solver)
{
    const struct traversal *const traversal = &solver->traversal;
    return !solver->options->needs_shortest && traversal->to_goal.length == NO_LENGTH &&
           (traversal->outcome == SOLVE_TOO_MUCH_WORK || traversal->outcome == SOLVE_OUT_OF_MEMORY);
}

/* Whether the traversal would prove something, if it had told all states apart. */
static bool is_complete(const struct solver *solver)
{
    return solver->traversal.outcome == SOLVE_EXHAUSTED ||
           (solver->traversal.outcome == SOLVE_FOUND && solver->solution->is_breadth_first);
}

static void take_result(struct solver *solver)
{
    const struct traversal *const traversal = &solver->traversal;
    struct solution *const solution = solver->solution;
    solution->outcome = traversal->to_goal.length != NO_LENGTH ? SOLVE_FOUND : traversal->outcome;
    solution->length = traversal->to_goal.length;
    script_free(&solution->script);
    solution->script = (struct script){0};
    path_write_script(traversal->to_goal, &traversal->positions, traversal->moves,
                      &solution->script);
}

/*
 * Plays from power-on, and cuts the script where the goal holds: at the end of that `type` step if
 * it holds there still, and otherwise to the frame, with the keys spelt out.
 */
static bool reaches_goal(void *context, struct script *script)
{
    struct solver *const solver = context;
    const struct goal *const goal = solver->options->goal;
    struct rollback_host host;
    if (!rollback_open_with_draws(&host, solver->replay, &solver->fault)) {
        return false;
    }
    const struct input_stream *const stream = &host.playback.stream;
    struct script by_frame = {0};
    rollback_begin(&host, script);
    while (goal_distance(goal) != 0 && rollback_next(&host, &solver->fault)) {
        script_append(&by_frame, host.playback.input, 1);
    }
    const bool is_reached = !host.playback.failed && goal_distance(goal) == 0;
    while (is_reached && stream->typing != TYPING_NOT && !input_has_ended_line(stream) &&
           rollback_next(&host, &solver->fault)) {
    }
    if (is_reached && !host.playback.failed && goal_distance(goal) == 0) {
        steps_cut(script, stream);
        solver->solution->frames = host.playback.frame;
    } else if (is_reached) {
        steps_exchange(script, &by_frame);
        solver->solution->frames = script->frames;
    }
    solver->has_failed = host.playback.failed;
    script_free(&by_frame);
    rollback_close(&host);
    return is_reached;
}

/* Whether the script that was found, or that fails, reaches the goal with draws, from power-on. */
static bool replay(struct solver *solver, bool may_shrink)
{
    struct script *const script = &solver->solution->script;
    solver->replay = solver->options->target;
    if (may_shrink && !solver->solution->is_breadth_first) {
        shrink_by_deleting(script, &(struct shrink_oracle){reaches_goal, solver, SHRINK_TRIES});
    }
    solver->replay = &solver->traced;
    return reaches_goal(solver, script);
}

static bool fail_on_the_way(const struct solver *solver, struct error *error)
{
    if (solver->has_failed) {
        *error = solver->fault;
    } else if (tracer_check(&solver->tracer, error)) {
        error_set(error, STATUS_FAILED,
                  "misses the goal when played from power-on, so game_step must depend on "
                  "something outside the game's memory, such as a save");
    }
    error_prefix(error, "%s: on the way to the goal, host ", solver->traced.game->name);
    return false;
}

/* Withdraws a proof that rests on something that the search did not model. */
static bool check_proof(struct solver *solver, struct error *error)
{
    struct solution *const solution = solver->solution;
    if (!audit_positions(&solver->traversal.positions, &solver->moves, &solver->traced, error)) {
        error_prefix(error, "%s: on the way to the goal, host ", solver->traced.game->name);
        return false;
    }
    audit_explain_doubt(&solver->tracer, solver->traversal.has_saved, solution->doubt);
    solution->is_proved = *solution->doubt == '\0';
    return true;
}

/* The second search, which tells every two states apart. `has_script` if the first found one. */
static bool search_whole_state(struct solver *solver, bool has_script, struct error *error)
{
    struct solution *const solution = solver->solution;
    const struct traversal *const traversal = &solver->traversal;
    const struct solution first = *solution;
    const struct field *const merged = traversal->positions.merged;
    const uint64_t max_work =
        solver->options->needs_shortest ? UINT64_MAX : MIN_PROOF_WORK + 4 * traversal->work;
    position_mask_add_all(&solver->mask);
    bool ok = traverse(solver, &solver->traced, true, max_work, error);
    if (ok && needs_best_first(solver) && !has_script && merged == NULL) {
        ok = traverse(solver, &solver->traced, false, max_work, error);
    }
    if (ok && !is_complete(solver) && traversal->to_goal.length == NO_LENGTH) {
        *solution = first;
        audit_explain_excess(&solver->tracer, merged, solution->doubt);
        if (!has_script || solver->options->needs_shortest) {
            solution->outcome = traversal->outcome;
        }
        return true;
    }
    take_result(solver);
    if (ok && solution->outcome == SOLVE_FOUND && !replay(solver, true)) {
        return fail_on_the_way(solver, error);
    }
    return ok && (!is_complete(solver) || check_proof(solver, error));
}

/*
 * The first search is fast: it rolls back only `game`, and tells apart only GAME_POSITION. A script
 * from it stands if it replays. Anything more that it seems to show is left to the second.
 */
static bool search(struct solver *solver, struct error *error)
{
    const struct solver_options *const options = solver->options;
    bool ok = traverse(solver, options->target, true,
                       options->needs_shortest ? UINT64_MAX : MAX_BREADTH_FIRST_WORK, error);
    if (ok && needs_best_first(solver)) {
        ok = traverse(solver, options->target, false, UINT64_MAX, error);
    }
    if (!ok && error->status != STATUS_FAILED) {
        return false;
    }
    take_result(solver);
    const bool has_candidate = solver->solution->outcome == SOLVE_FOUND;
    const bool has_script = has_candidate && replay(solver, ok);
    if (solver->has_failed) {
        return fail_on_the_way(solver, error);
    }
    if (ok && !is_complete(solver) && has_script == has_candidate) {
        return true;
    }
    if (!has_candidate) {
        /* This finds most of the state outside `game` at once, which spares many fresh starts. */
        audit_positions(&solver->traversal.positions, &solver->moves, &solver->traced, error);
    }
    return search_whole_state(solver, has_script, error);
}

bool solver_run(const struct solver_options *options, struct solution *solution,
                struct error *error)
{
    struct solver solver = {.options = options, .solution = solution, .traced = *options->target};
    solver.tracer.traces_derived = options->goal->has_derived;
    solver.traced.tracer = &solver.tracer;
    bool ok = moves_list(&solver.moves, options->target->game, error);
    *solution = (struct solution){.counts_moves = solver.moves.has_typing, .closest = UINT64_MAX};
    ok = ok && goal_open_mask(options->goal, &solver.mask, error) && search(&solver, error) &&
         (solution->outcome == SOLVE_FOUND || audit_long_play(&solver.traced, error));
    traversal_close(&solver.traversal);
    position_mask_close(&solver.mask);
    tracer_close(&solver.tracer);
    moves_free(&solver.moves);
    return ok && game_check_failure(options->target->game, error);
}
