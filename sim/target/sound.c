#include "target/sound.h"

#define VCS_FRAME_CYCLES (262 * 76)

struct frame_time frame_time_of(enum machine_kind machine, enum model model)
{
    return machine == MACHINE_VCS
               ? (struct frame_time){VCS_FRAME_CYCLES, VCS_CLOCK}
               : (struct frame_time){model_frame_cycles(model), model_timing(model).clock};
}

double frame_seconds_of(const struct target_options *options)
{
    const struct game *const game = options->game;
    const struct frame_time time =
        frame_time_of(game != NULL ? game->module->machine : MACHINE_C64, options->model);
    return (double)time.cycles / time.clock *
           (game != NULL ? game_timing_of(game)->scans_per_frame : 1);
}

/* The 2600's port copies three fields of VCS_STATE to the TIA on every frame. */
static uint8_t read_field(const struct game *game, const char *name, const uint8_t *state)
{
    return (uint8_t)field_get(layout_find(&game->state, name), 0, state);
}

void sound_frame_read(struct sound_frame *frame, const struct game *game,
                      const struct snapshot *snapshot)
{
    frame->extra_scans = game != NULL ? (uint8_t)(game_timing_of(game)->scans_per_frame - 1) : 0;
    if (game == NULL && snapshot->c64.sid == NULL) {
        static const uint8_t silence[SID_REGISTER_COUNT];
        sid_frame_read(
            &frame->sid,
            &(struct c64_view){.sid = snapshot->machine ? snapshot->machine->sid : silence});
    } else if (game == NULL || game->module->machine == MACHINE_C64) {
        sid_frame_read(&frame->sid, &snapshot->c64);
    } else {
        frame->tia = (struct tia_registers){read_field(game, "sound_tone", snapshot->state),
                                            read_field(game, "sound_pitch", snapshot->state),
                                            read_field(game, "sound_volume", snapshot->state)};
    }
}

void chip_power_on(struct sound_chip *chip, enum machine_kind machine, enum model model)
{
    *chip = (struct sound_chip){.machine = machine, .frame_time = frame_time_of(machine, model)};
    sid_power_on(&chip->sid, model);
}

void chip_take_frame(struct sound_chip *chip, const struct sound_frame *frame)
{
    if (chip->machine == MACHINE_C64) {
        sid_take_frame(&chip->sid, &frame->sid);
    } else {
        chip->tia.registers = frame->tia;
    }
}

void chip_render(struct sound_chip *chip, int16_t *samples, size_t count)
{
    if (chip->machine == MACHINE_C64) {
        sid_render(&chip->sid, samples, count);
    } else {
        tia_voice_render(&chip->tia, samples, count);
    }
}
