#include "analysis/solve/dead_ends.h"

#include <stdlib.h>

#include "analysis/solve/audit.h"

/* In frames played. */
#define NEAR_PROBE_WORK 100000U
#define MIN_FAR_PROBE_WORK 30000000U
#define MIN_PROOF_WORK 200000U
#define WORK_BETWEEN_CALLS 100000U

#define AT_GOAL (NO_POSITION - 1)

struct node {
    struct path path; /* from power-on; NO_LENGTH while only probes have been here */
    uint32_t probe;   /* the last that was here */
    uint32_t probed_from;
    bool leads_to_goal;
};

enum probe_result {
    PROBE_REACHED,
    PROBE_EXHAUSTED,
    PROBE_GAVE_UP,
    PROBE_STOPPED /* and so has the search */
};

struct search {
    const struct solver_options *options;
    struct solution *solution;
    struct error *error;
    const struct target_options *target;
    struct moves moves;
    struct position_mask mask;
    struct rollback_host host;
    struct positions positions;
    uint8_t *state;          /* the host's, as add_position last saved it */
    struct frontier waiting; /* by length */
    struct frontier probing;
    struct heuristic *seen;
    uint32_t probe;
    uint64_t probed;   /* positions, by the last probe */
    uint64_t far_work; /* that a far probe may do */
    uint64_t max_work; /* that the whole search may do */
    uint64_t work;
    uint64_t next_call;
    bool is_stale; /* as a traversal is */
    bool has_saved;
    struct path last_move; /* played from a position that has a path */
};

static struct node *node_at(const struct search *search, uint32_t position)
{
    return positions_payload(&search->positions, position);
}

static uint32_t add_position(struct search *search)
{
    bool is_new = false;
    rollback_save(&search->host, search->state);
    const uint32_t position = positions_add(&search->positions, search->state, &is_new);
    if (is_new) {
        node_at(search, position)->path.length = NO_LENGTH;
    } else if (!search->positions.has_merged) {
        positions_note_merge(&search->positions, position, search->state);
    }
    return position;
}

/* Returns the position after a move, AT_GOAL, or NO_POSITION if it gives up or the game fails. */
static uint32_t play_move(struct search *search, uint32_t from, uint32_t move)
{
    struct rollback_host *const host = &search->host;
    uint8_t (*const gives_up)(void) = host->module->game->gives_up;
    rollback_to(host, positions_state(&search->positions, from));
    rollback_begin(host, &search->moves.scripts[move]);
    while (rollback_next(host, search->error)) {
        if (goal_distance(search->options->goal) == 0) {
            return AT_GOAL;
        }
    }
    if (host->playback.failed || (gives_up != NULL && gives_up())) {
        return NO_POSITION;
    }
    const uint32_t to = add_position(search);
    return to == 0 ? NO_POSITION : to;
}

/* Otherwise it sets the outcome, unless the game has failed. */
static bool may_go_on(struct search *search)
{
    const struct solver_options *const options = search->options;
    const uint64_t queued = search->waiting.count + search->probing.count + search->moves.count;
    if (search->host.playback.failed) {
        return false;
    }
    if (!positions_fit(&search->positions, search->moves.count, 2 * queued * sizeof(uint64_t),
                       options->memory)) {
        search->solution->outcome = SOLVE_OUT_OF_MEMORY;
        return false;
    }
    if (search->host.playback.frame > search->max_work) {
        search->solution->outcome = SOLVE_TOO_MUCH_WORK;
        return false;
    }
    if (search->host.playback.frame >= search->next_call) {
        search->next_call = search->host.playback.frame + WORK_BETWEEN_CALLS;
        if (!options->should_continue(options->context, search->solution)) {
            search->solution->outcome = SOLVE_STOPPED;
            return false;
        }
    }
    return true;
}

static bool is_way_on(const struct search *search, uint32_t position)
{
    return position == AT_GOAL ||
           (position != NO_POSITION && node_at(search, position)->leads_to_goal);
}

static void queue_for_probe(struct search *search, uint32_t position, uint32_t from, uint32_t rank)
{
    struct node *const node = node_at(search, position);
    node->probe = search->probe;
    node->probed_from = from;
    ++search->probed;
    frontier_add(&search->probing, rank, position);
}

/* A near probe is breadth-first, and a far one best-first. */
static enum probe_result probe(struct search *search, uint32_t start, bool is_far)
{
    const struct positions *const positions = &search->positions;
    const uint64_t first_frame = search->host.playback.frame;
    ++search->probe;
    search->probed = 0;
    search->probing.count = 0;
    queue_for_probe(search, start, NO_POSITION, 0);
    while (search->probing.count > 0) {
        uint32_t rank = 0;
        const uint32_t from = frontier_take(&search->probing, &rank);
        if (!may_go_on(search)) {
            return PROBE_STOPPED;
        }
        if (search->host.playback.frame - first_frame >
            (is_far ? search->far_work : NEAR_PROBE_WORK)) {
            return PROBE_GAVE_UP;
        }
        for (uint32_t move = 0; move < search->moves.count && !search->host.playback.failed;
             ++move) {
            const uint32_t to = play_move(search, from, move);
            if (is_way_on(search, to)) {
                for (uint32_t at = from; at != NO_POSITION; at = node_at(search, at)->probed_from) {
                    node_at(search, at)->leads_to_goal = true;
                }
                return PROBE_REACHED;
            }
            if (to != NO_POSITION && node_at(search, to)->probe != search->probe) {
                queue_for_probe(search, to, from,
                                !is_far ? rank + 1
                                        : heuristic_rank(search->seen, &search->mask,
                                                         positions_state(positions, 0),
                                                         positions_state(positions, from),
                                                         positions_state(positions, to),
                                                         goal_distance(search->options->goal)));
            }
        }
    }
    return search->host.playback.failed ? PROBE_STOPPED : PROBE_EXHAUSTED;
}

/* The probe from power-on has no limit, and later ones may do four times its work. */
static enum probe_result probe_near_then_far(struct search *search, uint32_t start)
{
    const uint64_t first_frame = search->host.playback.frame;
    enum probe_result result = probe(search, start, false);
    if (result == PROBE_GAVE_UP) {
        memset(search->seen, 0, sizeof *search->seen);
        result = probe(search, start, true);
    }
    if (start == 0 && !search->options->needs_shortest) {
        search->far_work = MIN_FAR_PROBE_WORK + 4 * (search->host.playback.frame - first_frame);
    }
    return result;
}

/* Queues what follows a position. It keeps the state that the shortest script leads to. */
static void expand(struct search *search, uint32_t from)
{
    struct node *const node = node_at(search, from);
    for (uint32_t move = 0; move < search->moves.count && !search->host.playback.failed; ++move) {
        const uint64_t length =
            search->solution->counts_moves ? 1 : search->moves.scripts[move].frames;
        const struct path path = {from, move, (uint32_t)(node->path.length + length)};
        const uint32_t to = play_move(search, from, move);
        node->leads_to_goal |= is_way_on(search, to);
        if (search->host.playback.failed) {
            search->last_move = path;
        } else if (to < AT_GOAL && path.length < node_at(search, to)->path.length) {
            node_at(search, to)->path = path;
            memcpy(positions_state(&search->positions, to), search->state,
                   search->positions.state_size);
            frontier_add(&search->waiting, path.length, to);
        }
    }
}

/* Returns the first dead end, or NO_POSITION. */
static uint32_t find_first(struct search *search)
{
    struct solution *const solution = search->solution;
    solution->outcome = SOLVE_EXHAUSTED;
    add_position(search);
    node_at(search, 0)->path = (struct path){0, NO_MOVE, 0};
    if (goal_distance(search->options->goal) != 0) {
        frontier_add(&search->waiting, 0, 0);
    }
    while (search->waiting.count > 0 && may_go_on(search)) {
        uint32_t length = 0;
        const uint32_t position = frontier_take(&search->waiting, &length);
        const struct node *const node = node_at(search, position);
        if (length != node->path.length) {
            continue;
        }
        solution->length = length;
        expand(search, position);
        const enum probe_result result =
            node->leads_to_goal ? PROBE_REACHED : probe_near_then_far(search, position);
        if (result == PROBE_STOPPED) {
            break;
        }
        if (result != PROBE_REACHED) {
            solution->outcome = SOLVE_FOUND;
            solution->is_proved = result == PROBE_EXHAUSTED;
            solution->positions = search->probed;
            return position;
        }
        ++solution->positions;
    }
    return NO_POSITION;
}

/* With draws, from power-on. False if the game fails. */
static bool replay(struct search *search, uint32_t dead_end, bool *arrives, struct error *error)
{
    struct rollback_host *const host = &search->host;
    if (!rollback_open_with_draws(host, search->target, error)) {
        return false;
    }
    host->carried_size = search->mask.extra_size;
    const bool ok = rollback_play(host, &search->solution->script, error);
    *arrives = positions_find(&search->positions, rollback_save(host, search->state)) == dead_end;
    search->solution->frames = host->playback.frame;
    rollback_close(host);
    return ok;
}

/* One search. `arrives` is false if its script does not lead to its dead end from power-on. */
static bool run(struct search *search, bool *arrives, struct error *error)
{
    struct solution *const solution = search->solution;
    *solution =
        (struct solution){.counts_moves = search->moves.has_typing, .is_breadth_first = true};
    if (!rollback_open(&search->host, search->target, error)) {
        return false;
    }
    search->host.carried_size = search->mask.extra_size;
    positions_close(&search->positions);
    positions_open(&search->positions, &search->mask, sizeof(struct node));
    free(search->state);
    search->state = memory_new(search->positions.state_size, 1);
    search->waiting.count = search->next_call = 0;
    search->far_work = UINT64_MAX;
    search->last_move = (struct path){0, NO_MOVE, 0};
    const uint32_t dead_end = find_first(search);
    const bool ok = !search->host.playback.failed;
    search->work = search->host.playback.frame;
    search->is_stale = rollback_has_missed_state(&search->host);
    search->has_saved = host_has_saved(search->host.playback.host);
    rollback_close(&search->host);
    if (dead_end != NO_POSITION || !ok) {
        path_write_script(ok ? node_at(search, dead_end)->path : search->last_move,
                          &search->positions, &search->moves, &solution->script);
    }
    solution->is_proved |= solution->outcome == SOLVE_EXHAUSTED;
    *arrives = true;
    return ok && (dead_end == NO_POSITION || replay(search, dead_end, arrives, error));
}

/*
 * The first search rolls back only `game`, and tells apart only GAME_POSITION. This second one
 * tells every two states apart. If there are too many, the first one's result stands, but is not
 * proved.
 */
static bool search_whole_state(struct search *search, bool *arrives, struct error *error)
{
    struct solution *const solution = search->solution;
    struct solution first = *solution;
    const bool first_arrives = *arrives;
    const struct field *const merged = search->positions.merged;
    struct tracer tracer = {.traces_derived = search->options->goal->has_derived};
    struct target_options traced = *search->target;
    traced.tracer = &tracer;
    search->target = &traced;
    search->max_work = search->options->needs_shortest ? UINT64_MAX : MIN_PROOF_WORK + search->work;
    position_mask_add_all(&search->mask);
    solution->script = (struct script){0};
    bool ok = true;
    do {
        script_free(&solution->script);
        position_mask_extend(&search->mask, tracer.carried_count);
        ok = run(search, arrives, error);
    } while (ok && search->is_stale && solution->outcome != SOLVE_STOPPED);
    if (ok && solution->is_proved) {
        ok = audit_positions(&search->positions, &search->moves, &traced, error);
        audit_explain_doubt(&tracer, search->has_saved, solution->doubt);
        solution->is_proved = *solution->doubt == '\0';
    } else if (ok && solution->outcome != SOLVE_FOUND) {
        const struct solution second = *solution;
        *solution = first;
        first = second;
        *arrives = first_arrives;
        solution->is_proved = false;
        audit_explain_excess(&tracer, merged, solution->doubt);
    }
    script_free(&first.script);
    tracer_close(&tracer);
    search->target = search->options->target;
    return ok;
}

static bool search_twice(struct search *search, struct error *error)
{
    bool arrives = true;
    bool ok = run(search, &arrives, error);
    if (ok && (search->solution->is_proved || !arrives)) {
        ok = search_whole_state(search, &arrives, error);
    }
    ok = ok &&
         (arrives ||
          FAIL(error, STATUS_FAILED,
               "comes to another position when played from power-on, so game_step must depend on "
               "a draw, or on something outside the game's memory"));
    if (!ok) {
        error_prefix(error, "%s: in the search for dead ends, host ", search->target->game->name);
    }
    return ok;
}

bool dead_ends_find(const struct solver_options *options, struct solution *solution,
                    struct error *error)
{
    struct search search = {options, solution, error, options->target, .max_work = UINT64_MAX};
    *solution = (struct solution){0};
    search.seen = memory_new(1, sizeof *search.seen);
    const bool ok = moves_list(&search.moves, options->target->game, error) &&
                    goal_open_mask(options->goal, &search.mask, error) &&
                    search_twice(&search, error);
    free(search.state);
    free(search.seen);
    free(search.waiting.heap);
    free(search.probing.heap);
    positions_close(&search.positions);
    position_mask_close(&search.mask);
    moves_free(&search.moves);
    return ok && game_check_failure(options->target->game, error);
}
