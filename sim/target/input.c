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

uint16_t input_first_joy(const struct input_plan *plan, const struct module_game *game)
{
    struct input_stream stream;
    input_begin(&stream, plan, game);
    const struct game_input *const first = input_next(&stream);
    return first != NULL ? input_sticks(first) : 0;
}

/* Makes the current step one frame of the line. */
static bool type_on(struct input_stream *stream)
{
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
        stream->step = generate_step(&stream->generator, stream->game);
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
