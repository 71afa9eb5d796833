#include "analysis/solve/audit.h"

#include <stdlib.h>

#define LONG_PLAY_FRAMES 70000 /* enough for a 16-bit counter in game_draw to wrap */

/* The best paths form a tree, whose root is position 0. So 0 can stand for no position. */
struct tree_node {
    uint32_t first_child; /* that is still to be visited */
    uint32_t next_sibling;
};

/* What it takes to return to a position on the current path. */
struct checkpoint {
    uint32_t position;
    size_t journal_count;
};

static const struct path *path_to(const struct positions *positions, uint32_t position)
{
    return positions_payload(positions, position);
}

static struct tree_node *build_tree(const struct positions *positions)
{
    struct tree_node *const tree = memory_new(positions->count, sizeof *tree);
    for (uint32_t position = 1; position < positions->count; ++position) {
        const struct path *const path = path_to(positions, position);
        if (path->length != NO_LENGTH) {
            tree[position].next_sibling = tree[path->from].first_child;
            tree[path->from].first_child = position;
        }
    }
    return tree;
}

/* Depth-first, undoing the journal on the way back, so that each move is played once. */
static bool walk_tree(const struct positions *positions, const struct moves *moves,
                      struct rollback_host *host, struct tracer *tracer, struct error *error)
{
    struct tree_node *const tree = build_tree(positions);
    size_t capacity = 1;
    struct checkpoint *stack = memory_new(capacity, sizeof *stack);
    bool ok = true;
    for (size_t depth = 1; ok && depth > 0 && !tracer->has_conflict;) {
        const struct checkpoint top = stack[depth - 1];
        const uint32_t child = tree[top.position].first_child;
        if (child == 0) {
            --depth;
            continue;
        }
        tree[top.position].first_child = tree[child].next_sibling;
        tracer_undo(tracer, top.journal_count);
        rollback_to(host, positions_state(positions, top.position));
        ok = rollback_play(host, &moves->scripts[path_to(positions, child)->move], error);
        stack = memory_grow(stack, &capacity, depth + 1, sizeof *stack);
        stack[depth++] = (struct checkpoint){child, tracer->journal_count};
    }
    free(stack);
    free(tree);
    return ok;
}

bool audit_positions(const struct positions *positions, const struct moves *moves,
                     const struct target_options *traced, struct error *error)
{
    struct rollback_host host;
    if (!rollback_open_with_draws(&host, traced, error)) {
        return false;
    }
    traced->tracer->keeps_journal = true;
    const bool ok = walk_tree(positions, moves, &host, traced->tracer, error);
    traced->tracer->keeps_journal = false;
    rollback_close(&host);
    return ok;
}

bool audit_long_play(const struct target_options *traced, struct error *error)
{
    const struct input_plan plan = {.seed = 1, .frames = LONG_PLAY_FRAMES};
    if (playback_check_draws(traced, &plan, error)) {
        return true;
    }
    error_prefix(error, "%s: host ", traced->game->name);
    return false;
}

void audit_explain_doubt(const struct tracer *tracer, bool has_saved, char doubt[DOUBT_SIZE])
{
    if (!tracer_describe_doubt(tracer, doubt, DOUBT_SIZE) && has_saved) {
        snprintf(doubt, DOUBT_SIZE, "the game saves, and the search forgets its saves");
    }
}

void audit_explain_excess(const struct tracer *tracer, const struct field *merged,
                          char doubt[DOUBT_SIZE])
{
    if (merged != NULL) {
        snprintf(doubt, DOUBT_SIZE, "GAME_POSITION does not list %s", merged->group);
    } else if (tracer->carried_count > 0) {
        char line[SOURCE_LINE_SIZE];
        tracer_reader_line(tracer, tracer->carried[0], line);
        snprintf(doubt, DOUBT_SIZE, "game_step keeps state outside `game` (%s)", line);
    }
}
