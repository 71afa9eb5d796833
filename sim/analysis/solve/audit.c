#include "analysis/solve/audit.h"

#include <stdlib.h>

#include "target/tracer.h"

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

static struct tree_node *build_tree(const struct traversal *traversal)
{
    struct tree_node *const tree = memory_new(traversal->positions.count, sizeof *tree);
    for (uint32_t position = 1; position < traversal->positions.count; ++position) {
        struct tree_node *const parent = &tree[traversal_path(traversal, position)->from];
        tree[position].next_sibling = parent->first_child;
        parent->first_child = position;
    }
    return tree;
}

/* Depth-first, undoing the journal on the way back, so that each move is played once. */
static bool walk_tree(const struct traversal *traversal, struct rollback_host *host,
                      struct tracer *tracer, struct error *error)
{
    struct tree_node *const tree = build_tree(traversal);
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
        rollback_to(host, positions_state(&traversal->positions, top.position));
        ok = rollback_play(host, &traversal->moves->scripts[traversal_path(traversal, child)->move],
                           error);
        stack = memory_grow(stack, &capacity, depth + 1, sizeof *stack);
        stack[depth++] = (struct checkpoint){child, tracer->journal_count};
    }
    free(stack);
    free(tree);
    return ok;
}

bool audit_positions(const struct traversal *traversal, const struct target_options *traced,
                     struct error *error)
{
    struct rollback_host host;
    if (!rollback_open_with_draws(&host, traced, error)) {
        return false;
    }
    traced->tracer->keeps_journal = true;
    const bool ok = walk_tree(traversal, &host, traced->tracer, error);
    traced->tracer->keeps_journal = false;
    rollback_close(&host);
    return ok;
}
