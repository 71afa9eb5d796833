/* What a 2600's port promises of every frame. All that it draws is in the game's state. */
#include "analysis/compare/difference.h"

void compare_vcses(const struct vcs_view *ours, const struct vcs_view *theirs,
                   struct differences *found)
{
    if (theirs->scanlines != ours->scanlines) {
        differences_add(found, PART_MACHINE, 0, ours->scanlines, theirs->scanlines, "scanlines");
    }
    if (theirs->free_cycles < ours->free_cycles) {
        differences_add(found, PART_MACHINE, 0, ours->free_cycles, theirs->free_cycles,
                        "cycles left to the game");
    }
}
