/*
 * A run's input, frame by frame: a script or generated play, cut short or padded to a length. It
 * paces `type` steps by the running host's prompt, so ask for a frame only once the last is played.
 */
#ifndef SIM_TARGET_INPUT_H
#define SIM_TARGET_INPUT_H

#include "target/generate.h"

#define GENERATED_FRAMES 3000   /* if no length is given */
#define TYPING_MAX_FRAMES 30000 /* that a game may be busy over one `type` step */

#define FRAMES_AFTER_LINE 50 /* that a foreign program is given, if it asks for no more keys */

struct input_plan {
    const struct script *script; /* NULL for generated input */
    uint64_t seed;
    uint64_t frames; /* 0: as long as the script */
};

enum typing {
    TYPING_NOT,
    TYPING_KEYS, /* some of the line, or its RETURN, is still to be sent */
    TYPING_SENT,
    TYPING_STUCK /* the game never wanted input again; the stream has ended */
};

struct input_stream {
    const struct module_game *game;
    const struct asking *asking; /* a foreign program's, which paces it in a prompt's place */
    const struct script *script;
    size_t next_step;
    struct generator generator;
    struct script_step step; /* what is left of the current one */
    uint64_t frames_left;
    bool pads;
    enum typing typing;
    const char *untyped;
    uint32_t busy_frames;
};

/* `game` is NULL for a program that takes only the joystick. */
void input_begin(struct input_stream *stream, const struct input_plan *plan,
                 const struct module_game *game);

/* What the plan's script needs of a program, as a set of enum inputs. `plan` may be NULL. */
uint8_t input_used_by(const struct input_plan *plan);

/* For a stream that has just begun, if a foreign program is to take it. */
void input_pace_by(struct input_stream *stream, const struct asking *asking, uint8_t inputs);

/* The same input, but generated play goes on for as long as it is asked for. */
static inline struct input_plan input_without_end(const struct input_plan *plan)
{
    return (struct input_plan){plan->script, plan->seed, plan->script ? plan->frames : MAX_FRAMES};
}

/* The frames that it has at least. Typing takes more. */
static inline uint64_t input_length(const struct input_plan *plan)
{
    return plan->frames != 0      ? plan->frames
           : plan->script != NULL ? plan->script->frames
                                  : GENERATED_FRAMES;
}

/* The joysticks on the plan's first frame. */
uint16_t input_first_joy(const struct input_plan *plan, const struct module_game *game);

bool input_take_step(struct input_stream *stream);

/* The next frame's input, or NULL at the end. It lasts until the next call. */
static inline const struct game_input *input_next(struct input_stream *stream)
{
    /* Only if need be: a byte just written would stall the copy that the module makes of it all. */
    if (stream->step.input.key_count != 0 || stream->step.input.recorded != NULL) {
        stream->step.input = input_holding(input_sticks(&stream->step.input));
    }
    if (stream->frames_left == 0 || (stream->step.frames == 0 && !input_take_step(stream))) {
        return NULL;
    }
    --stream->step.frames;
    --stream->frames_left;
    return &stream->step.input;
}

/* Takes the rest of the step whose frame was just given, if its input stays the same. The count. */
static inline uint64_t input_take_held(struct input_stream *stream)
{
    const struct script_step *const step = &stream->step;
    const bool is_held = step->input.key_count == 0 && step->input.recorded == NULL;
    const uint64_t frames = !is_held                             ? 0
                            : step->frames < stream->frames_left ? step->frames
                                                                 : stream->frames_left;
    stream->step.frames -= frames;
    stream->frames_left -= frames;
    return frames;
}

/* Whether the frame just played was the last of a `type` step. */
static inline bool input_has_ended_line(const struct input_stream *stream)
{
    return stream->typing == TYPING_SENT &&
           (stream->asking != NULL
                ? stream->asking->wants_key || stream->busy_frames >= FRAMES_AFTER_LINE
                : stream->game->prompt() == PROMPT_LINE);
}

#endif
