/* What a 2600 holds after a frame, as the PC reads it. Games do not include this. */
#ifndef TWIN64_VCS_VIEW_H
#define TWIN64_VCS_VIEW_H

#include <twin64/vcs.h>
#include <twin64/vcs_pass.h>

#define FIELD(type, name) type name;
#define ARRAY(type, name, count) type name[count];
#define DIGITS(name, count) uint8_t name[count];

/* How every 2600 game's `game` and `data` begin. */
struct vcs_state {
    VCS_STATE
};

struct vcs_data {
    VCS_DATA
};

#include <twin64/unlist.h>

struct vcs_view {
    uint16_t scanlines;   /* in this frame */
    uint16_t free_cycles; /* that game_step could have taken; the host has the promised least */

    /* What the picture is made from. Only the host has these; NULL elsewhere. */
    const struct vcs_state *state;
    const struct vcs_data *data;
    const struct vcs_pass *pass;
};

#endif
