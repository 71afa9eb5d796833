/*
 * What the window and its runner send each other. A message on their channel is a batch of packets.
 *
 * Each side has a copy of the *timeline*: the exact input of every frame, with the replies that
 * storage gave. Whichever changes it sends the steps that differ.
 */
#ifndef SIM_APP_WINDOW_PROTOCOL_H
#define SIM_APP_WINDOW_PROTOCOL_H

#include "formats/picture.h"
#include "formats/trace/route.h"
#include "subject/layout.h"
#include "target/sound.h"

enum packet_kind {
    /* Either way. */
    PACKET_STEPS, /* from `frame` on, the timeline is this route */

    /* To the runner. A path ends with a zero. */
    PACKET_COPY,    /* copy the game into this folder, run the copy, and describe it */
    PACKET_MERGE,   /* merge the keys of `frame` frames into lines, by this module; "" is yours */
    PACKET_RESOLVE, /* play the timeline, or else the options' input, for `frame` frames or more */
    PACKET_PLAY,    /* play `frame` with this game_input, in place of all from there on */
    PACKET_SHOW,    /* go to `frame`, and send it rendered */

    /* To the window. */
    PACKET_DONE, /* ends the answers to a batch of requests */
    PACKET_DESCRIPTION,
    PACKET_RENDERED,
    PACKET_STORAGE_ERROR, /* a struct error: storage has failed, and the game has been told */
    PACKET_FAILURE        /* a struct error, at `frame`. The runner then ends */
};

struct packet {
    enum packet_kind kind;
    uint64_t frame;
    struct message body;
};

struct description {
    char name[256];
    enum machine_kind machine;
    enum model model;
    uint8_t extra_scans; /* that a frame lasts, after its first */
    uint8_t inputs;      /* enum inputs */
    size_t derived_count;
    size_t field_count;
    struct field fields[]; /* the derived values, which have only names, and then the state's */
};

/* All that the window shows and sounds of one frame. */
struct rendered_frame {
    uint64_t frame;
    enum prompt prompt;
    char problem[256]; /* why there is no picture, or "" */
    struct picture picture;
    uint32_t palette[PIXEL_COLOUR + 1];
    struct sound_frame sound;
    int64_t derived[]; /* and after them, the state's image */
};

static inline const uint8_t *rendered_state(const struct rendered_frame *rendered,
                                            size_t derived_count)
{
    return (const uint8_t *)(rendered->derived + derived_count);
}

void packet_put(struct buffer *to, enum packet_kind kind, uint64_t frame, const void *body,
                size_t size);
struct packet packet_take(struct message *from);

/* Every step that has any of the frames from `first` on. */
void packet_put_steps(struct buffer *to, const struct script *timeline, uint64_t first);
void packet_apply_steps(const struct packet *packet, struct script *timeline);

#endif
