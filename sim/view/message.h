/*
 * What the window and its runner say to each other. Both are one executable on one machine, so
 * structs go as they are.
 *
 * Each side has a copy of the *timeline*: the exact input of every frame, with the replies that
 * storage gave. Whichever changes it sends the steps that differ.
 */
#ifndef SIM_VIEW_MESSAGE_H
#define SIM_VIEW_MESSAGE_H

#include "audio/chip.h"
#include "game/layout.h"
#include "trace/script.h"
#include "video/picture.h"

enum message_kind {
    /* Either way. */
    MESSAGE_STEP, /* from `frame` on, the timeline is this step */
    MESSAGE_DONE, /* ends a batch of requests, and then the answers to it */

    /* To the runner. A path ends with a zero. */
    MESSAGE_KEEP,    /* copy the game into this folder, run the copy, and describe it */
    MESSAGE_FOLD,    /* fold `frame` frames, as the module at this path plays them; "" is yours */
    MESSAGE_RESOLVE, /* play the timeline, or else the options' input, for `frame` frames or more */
    MESSAGE_PLAY,    /* play `frame` with this game_input, in place of all from there on */
    MESSAGE_SHOW,    /* go to `frame`, and send its sight */

    /* To the window. */
    MESSAGE_DESCRIPTION,
    MESSAGE_SIGHT,
    MESSAGE_TROUBLE, /* a struct error: storage has failed, and the game has been told */
    MESSAGE_FAILURE  /* a struct error, at `frame`. The runner then ends */
};

struct message {
    enum message_kind kind;
    uint32_t size; /* of what follows it */
    uint64_t frame;
};

struct description {
    char name[256];
    enum machine_kind machine;
    enum model model;
    bool has_keyboard;
    size_t derived_count;
    size_t field_count;
    struct field fields[]; /* the derived values, which have only names, and then the state's */
};

/* All that the window shows and sounds of one frame. */
struct sight {
    uint64_t frame;
    enum prompt prompt;
    char problem[256]; /* why there is no picture, or "" */
    struct picture picture;
    uint32_t palette[PIXEL_COLOUR + 1];
    struct sound_frame sound;
    int64_t derived[]; /* and after them, the state's image */
};

static inline const uint8_t *sight_state(const struct sight *sight, size_t derived_count)
{
    return (const uint8_t *)(sight->derived + derived_count);
}

void message_put(struct buffer *to, enum message_kind kind, uint64_t frame, const void *body,
                 size_t size);

/* Every step that has any of the frames from `first` on. */
void message_put_steps(struct buffer *to, const struct script *timeline, uint64_t first);
void message_take_step(const struct message *message, const uint8_t *body, struct script *timeline);

#endif
