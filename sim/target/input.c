#include "target/input.h"

#include <string.h>

static const struct module_game joystick_only;

void input_begin(struct input_stream *stream, const struct input_plan *plan,
                 const struct module_game *game)
{
    const uint64_t whole = plan->script != NULL ? MAX_FRAMES : GENERATED_FRAMES;
    *stream = (struct input_stream){.game = game != NULL ? game : &joystick_only,
                                    .script = plan->script,
                                    .generator = {.random = {plan->seed}},
                                    .frames_left = plan->frames != 0 ? plan->frames : whole,
                                    .pads = plan->frames != 0};
}

uint8_t input_used_by(const struct input_plan *plan)
{
    uint8_t used = 0;
    for (size_t at = 0; plan != NULL && plan->script != NULL && at < plan->script->count; ++at) {
        const struct script_step *const step = &plan->script->steps[at];
        used |= (step->line != NULL ? INPUTS_KEYBOARD : 0) |
                (step->input.key_count > 0 ? INPUTS_CONTROL_KEYS : 0) |
                (step->input.joy2 != 0 ? INPUTS_JOY2 : 0);
    }
    return used;
}

void input_pace_by(struct input_stream *stream, const struct asking *asking, uint8_t inputs)
{
    static const struct module_game any_input = {.inputs = INPUTS_CONTROL_KEYS | INPUTS_JOY2};
    stream->asking = asking;
    stream->game = inputs != 0 || asking->is_by_input ? &any_input : &joystick_only;
}

uint16_t input_first_joy(const struct input_plan *plan, const struct module_game *game)
{
    struct input_stream stream;
    input_begin(&stream, plan, game);
    stream.asking = game == NULL ? &(struct asking){0} : NULL;
    const struct game_input *const first = input_next(&stream);
    return first != NULL ? input_sticks(first) : 0;
}

/* A foreign program gets a key whenever it has taken the one before. */
static bool type_on_keyboard(struct input_stream *stream)
{
    struct game_input *const frame = &stream->step.input;
    stream->step.frames = 1;
    if (stream->typing == TYPING_KEYS && stream->asking->wants_key) {
        stream->typing = *stream->untyped == '\0' ? TYPING_SENT : TYPING_KEYS;
        frame->keys[0] = stream->typing == TYPING_SENT ? KEY_RETURN : (uint8_t)*stream->untyped++;
        frame->key_count = 1;
        stream->busy_frames = 0;
    } else if (++stream->busy_frames > TYPING_MAX_FRAMES) {
        stream->typing = TYPING_STUCK;
        stream->frames_left = 0;
    }
    return stream->typing != TYPING_STUCK;
}

/* Makes the current step one frame of the line. */
static bool type_on(struct input_stream *stream)
{
    if (stream->asking != NULL) {
        return type_on_keyboard(stream);
    }
    struct game_input *const frame = &stream->step.input;
    const enum prompt prompt = (enum prompt)stream->game->prompt();
    stream->step.frames = 1;
    if (prompt == PROMPT_LINE) {
        frame->key_count = (uint8_t)strnlen(stream->untyped, INPUT_MAX_KEYS);
        memcpy(frame->keys, stream->untyped, frame->key_count);
        stream->untyped += frame->key_count;
        stream->typing = frame->key_count < INPUT_MAX_KEYS ? TYPING_SENT : TYPING_KEYS;
    } else if (++stream->busy_frames > TYPING_MAX_FRAMES) {
        stream->typing = TYPING_STUCK;
        stream->frames_left = 0;
        return false;
    }
    if (prompt != PROMPT_BUSY && frame->key_count < INPUT_MAX_KEYS) {
        frame->keys[frame->key_count++] = KEY_RETURN;
    }
    return true;
}

bool input_take_step(struct input_stream *stream)
{
    if (stream->typing != TYPING_NOT && !input_has_ended_line(stream)) {
        return type_on(stream);
    }
    stream->typing = TYPING_NOT;
    if (stream->script == NULL) {
        stream->step = stream->asking != NULL
                           ? generate_for_program(&stream->generator, stream->asking)
                           : generate_step(&stream->generator, stream->game);
    } else if (stream->next_step < stream->script->count) {
        stream->step = stream->script->steps[stream->next_step++];
    } else {
        stream->step = (struct script_step){.frames = stream->pads ? MAX_FRAMES : 0};
    }
    if (stream->step.line != NULL) {
        stream->typing = TYPING_KEYS;
        stream->untyped = stream->step.line;
        stream->busy_frames = 0;
        return type_on(stream);
    }
    return stream->step.frames > 0;
}
