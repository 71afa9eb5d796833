/* A 2600 game's one export, and the PC's stand-in for its port: a step, and then the pass. */
#include <twin64/module.h>

#include <stdio.h>

#include <twin64/vcs_view.h>

#include "module/hooks.h"

#ifdef TWIN64_HAS_PACKER
#include "pack/pack.h"
#endif

struct game_input input;
uint8_t is_ntsc = 1;

static struct vcs_pass pass;
static struct vcs_view view = {VCS_FRAME_SCANLINES, VCS_GAME_CYCLES, NULL, NULL, &pass};
static char sentence[512];

static bool are_below(const char *name, const uint8_t *values, size_t count, int limit)
{
    for (size_t at = 0; at < count; ++at) {
        if (values[at] >= limit) {
            snprintf(sentence, sizeof sentence, "the game puts %d in %s, which must be below %d",
                     values[at], name, limit);
            return false;
        }
    }
    return true;
}

#define IS_BELOW(field, limit) \
    are_below(#field, (const uint8_t *)&state->field, sizeof state->field, limit)

/* Past these, the real kernel loses the beam or reads beyond a table. */
static bool can_be_drawn(const struct vcs_state *state)
{
    return IS_BELOW(order, VCS_OBJECTS) && IS_BELOW(object_x, VCS_WIDTH) &&
           IS_BELOW(object_look, VCS_LOOKS) && IS_BELOW(player_x, VCS_WIDTH) &&
           IS_BELOW(player_look, VCS_LOOKS) && IS_BELOW(missile_x, VCS_WIDTH) &&
           IS_BELOW(score, 10);
}

static const char *power_on(bool ntsc, enum draw_mode draws, const uint8_t *grading,
                            const struct module_drive *drive)
{
    (void)ntsc, (void)draws, (void)grading, (void)drive;
    if (view.state != NULL) {
        return "the module's statics are not fresh: something else in this process holds it open";
    }
    struct vcs_state *const state = module_game.state;
    view.state = state;
    view.data = module_game.data;
    pass =
        (struct vcs_pass){.count = VCS_OBJECTS, .setup = view.data->setup, .skip = view.data->skip};
    for (uint8_t object = 0; object < VCS_OBJECTS; ++object) {
        state->order[object] = object;
    }
    game_init();
    return can_be_drawn(state) ? NULL : sentence;
}

static const char *step_and_pass(const struct game_input *frame_input)
{
    struct vcs_state *const state = module_game.state;
    input.joy = frame_input->joy;
    game_step();
    const char *const broken = module_game.broken_invariant();
    if (broken != NULL) {
        snprintf(sentence, sizeof sentence, "an invariant does not hold: %s", broken);
    }
    if (broken != NULL || !can_be_drawn(state)) {
        return sentence;
    }
    for (size_t object = 0; object < VCS_OBJECTS; ++object) {
        const uint8_t look = state->object_look[object];
        pass.y[object] = state->object_y[object] / 2;
        pass.height[object] = (uint8_t)(view.data->look_end[look] - view.data->look_start[look]);
    }
    vcs_pass_run(&pass, state->order);
    state->drawn = (uint16_t)pass.drawn;
    return NULL;
}

static const char *frame(const struct game_input *frame_input)
{
    trace_phase(PHASE_STEP);
    const char *const fault = step_and_pass(frame_input);
    trace_expressions();
    return fault;
}

static const struct storage_reply *const no_reply;

__attribute__((visibility("default"))) const struct module twin64_module = {
    .version = MODULE_VERSION,
    .game = &module_game,
    .machine = MACHINE_VCS,
    .vcs = &view,
    .hooks = &module_hooks,
    .source_folder = TWIN64_SOURCE_FOLDER,
#ifdef TWIN64_HAS_PACKER
    .pack = game_pack,
#endif
    .power_on = power_on,
    .frame = frame,
    .served = &no_reply,
};
