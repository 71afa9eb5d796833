/* A priority queue of the positions still to be expanded: lowest rank, then lowest number. */
#ifndef SIM_ANALYSIS_SOLVE_FRONTIER_H
#define SIM_ANALYSIS_SOLVE_FRONTIER_H

#include "base/memory.h"

/* Start it zeroed, and free `heap`. */
struct frontier {
    uint64_t *heap; /* the rank above the number; each is no greater than its two children */
    size_t count;
    size_t capacity;
};

static inline void frontier_sift_up(struct frontier *frontier, size_t at, uint64_t item)
{
    for (; at > 0 && frontier->heap[(at - 1) / 2] > item; at = (at - 1) / 2) {
        frontier->heap[at] = frontier->heap[(at - 1) / 2];
    }
    frontier->heap[at] = item;
}

static inline void frontier_add(struct frontier *frontier, uint32_t rank, uint32_t number)
{
    frontier->heap = memory_grow(frontier->heap, &frontier->capacity, frontier->count + 1,
                                 sizeof *frontier->heap);
    frontier_sift_up(frontier, frontier->count++, (uint64_t)rank << 32 | number);
}

/* It must not be empty. */
static inline uint32_t frontier_take(struct frontier *frontier, uint32_t *rank)
{
    uint64_t *const heap = frontier->heap;
    const uint64_t first = heap[0];
    const size_t count = --frontier->count;
    /* The hole sinks to a leaf with no branch to mispredict, and the last item sifts up from there.
     */
    size_t hole = 0;
    for (size_t child = 1; child < count; hole = child, child = 2 * child + 1) {
        child += heap[child + 1] < heap[child];
        heap[hole] = heap[child];
    }
    frontier_sift_up(frontier, hole, heap[count]);
    *rank = (uint32_t)(first >> 32);
    return (uint32_t)first;
}

#endif
