/*
 * What the window and its runner send each other. A message on their channel is a batch of packets.
 *
 * Each side has a copy of the *timeline*: the exact input of every frame, with the replies that
 * storage gave. Whichever changes it sends the steps that differ.
 */
#ifndef SIM_APP_WINDOW_PROTOCOL_H
#define SIM_APP_WINDOW_PROTOCOL_H

#include "analysis/compare/divergence.h"
#include "formats/picture.h"
#include "formats/trace/route.h"
#include "subject/layout.h"
#include "target/origin.h"
#include "target/sound.h"

enum packet_kind {
    /* Either way. */
    PACKET_STEPS, /* from `frame` on, the timeline is this route */

    /* To the runner. A path ends with a zero. */
    PACKET_COPY,     /* copy the game into this folder, run the copy, and describe it */
    PACKET_OWN_DATA, /* the copy's data is from a file, and so belongs in the PRG too */
    PACKET_BLAME,    /* find the source lines of this struct divergence, and answer with them */
    PACKET_MERGE,    /* merge the keys of `frame` frames into lines, by this module; "" is yours */
    PACKET_RESOLVE,  /* play the timeline, or else the options' input, for `frame` frames or more */
    PACKET_PLAY,     /* play `frame` with this game_input, in place of all from there on */
    PACKET_SHOW,     /* go to `frame`, and send it rendered */

    /* To the window. */
    PACKET_DONE, /* ends the answers to a batch of requests */
    PACKET_DESCRIPTION,
    PACKET_DATA_FILES, /* the paths that the --data file names */
    PACKET_RENDERED,
    PACKET_DIVERGENCE,    /* the timeline's first, or a fault of a machine that blame can replay */
    PACKET_STORAGE_ERROR, /* a struct error: storage has failed, and the game has been told */
    PACKET_FAILURE        /* a struct error, at `frame`. The runner then ends */
};

struct packet {
    enum packet_kind kind;
    uint64_t frame;
    struct message body;
};

/* Blame is lines of text. Those from the source begin with one of these two. */
#define BLAME_LINE '\1'
#define BLAME_CONTEXT '\2'
#define MAX_BLAME_LINES 12

#define MAX_SIDES 2

struct description {
    char name[256];
    char origin[ORIGIN_SIZE];
    char given_origin[ORIGIN_SIZE]; /* of the script that play began with, or "" */
    bool is_game;                   /* and not another program, which has only derived values */
    enum machine_kind machine;
    enum model model;
    uint8_t extra_scans; /* that a frame lasts, after its first */
    uint8_t inputs;      /* enum inputs */
    bool holds_keys; /* a key that comes on frame after frame is held down, and not typed again */
    bool has_data_file;
    size_t side_count;
    char sides[MAX_SIDES][16];
    size_t derived_count;
    size_t field_count;
    struct field fields[]; /* the derived values, which have only names, and then the state's */
};

static inline bool has_keyboard(const struct description *game)
{
    return (game->inputs & INPUTS_KEYBOARD) != 0;
}

static inline bool has_two_players(const struct description *game)
{
    return (game->inputs & INPUTS_JOY2) != 0;
}

/* As they stand at a frame's end. */
struct chips {
    uint8_t vic[VIC_REGISTER_COUNT];
    uint8_t sid[SID_REGISTER_COUNT];
    uint8_t pointers[SPRITE_COUNT];
    uint8_t shapes[SPRITE_COUNT][SHAPE_SIZE];
    uint8_t characters[CHARSET_SIZE];
};

struct rendered_side {
    struct picture picture; /* of no width if there is none */
    uint32_t palette[PIXEL_COLOUR + 1];
    bool has_cycles;
    uint32_t cycles;
    bool is_late;
    bool is_load;
    bool has_chips;
    struct chips chips;
    int64_t derived[]; /* and after them, the state's image */
};

/* All that the window shows and sounds of one frame. */
struct rendered_frame {
    uint64_t frame;
    enum prompt prompt;
    char problem[256]; /* why a side has no picture, or "" */
    struct sound_frame sound;
    struct differences differences; /* between the sides */
    size_t side_count;
    size_t side_size;
    int64_t sides[];
};

static inline const struct rendered_side *rendered_side(const struct rendered_frame *rendered,
                                                        size_t side)
{
    return (const void *)(rendered->sides + side * rendered->side_size / sizeof(int64_t));
}

/* Of one of the description's fields. */
static inline int64_t rendered_value(const struct rendered_side *side,
                                     const struct description *game, size_t field, uint32_t index)
{
    return field < game->derived_count
               ? side->derived[field]
               : field_get(&game->fields[field], index,
                           (const uint8_t *)(side->derived + game->derived_count));
}

void packet_put(struct buffer *to, enum packet_kind kind, uint64_t frame, const void *body,
                size_t size);
struct packet packet_take(struct message *from);

/* Every step that has any of the frames from `first` on. */
void packet_put_steps(struct buffer *to, const struct script *timeline, uint64_t first);
void packet_apply_steps(const struct packet *packet, struct script *timeline);

#endif
