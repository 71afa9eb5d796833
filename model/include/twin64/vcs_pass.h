/*
 * The reference model of the 2600's multiplexer, which sorts while it draws: one bubble-sort pass
 * over the list in each frame. The idea is Roger Williams's, from the Stella mailing list.
 *
 * Units are kernel lines. The beam starts at -setup. For each place in the list in turn:
 *
 *   y >= VCS_LINES      the object is hidden, and the beam goes to VCS_LINES at least
 *   beam + setup <= y   it is drawn, and the beam goes to y + height
 *   otherwise           it swaps with the entry before it, and the beam moves on by `skip`
 *
 * Of N objects, however they move, no visible one goes undrawn for more than N - 1 frames.
 */
#ifndef TWIN64_VCS_PASS_H
#define TWIN64_VCS_PASS_H

#include <stdint.h>

#define VCS_PASS_MAX_OBJECTS 32

/* The caller fills the first five members. The arrays are by object, not by place in the list. */
struct vcs_pass {
    uint8_t count;
    uint8_t setup; /* lines to get an object ready */
    uint8_t skip;  /* lines lost in passing one over */
    uint8_t y[VCS_PASS_MAX_OBJECTS];
    uint8_t height[VCS_PASS_MAX_OBJECTS];

    uint32_t drawn;                      /* bit n is object n */
    int16_t began[VCS_PASS_MAX_OBJECTS]; /* the line on which a drawn object's set-up began */
};

/* One frame. `order` is the list, which holds each object's number once. */
void vcs_pass_run(struct vcs_pass *pass, uint8_t *order);

#endif
