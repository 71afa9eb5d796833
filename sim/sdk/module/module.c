/* A module's one export, and the PC's frame loop. */
#include <twin64/module.h>

#include <stdio.h>
#include <string.h>

#include <twin64/grade.h>
#include <twin64/port.h>
#include <twin64/tune.h>

#include "module/drive.h"
#include "module/hooks.h"
#include "module/machine.h"
#include "module/redzones.h"
#include "module/spare_cells.h"

#ifdef TWIN64_HAS_PACKER
#include "pack/pack.h"
#endif

struct game_input input;
uint8_t is_ntsc;

static bool is_on;
static enum draw_mode draw_mode;
static bool is_grading;
static uint8_t grade_result;
static const struct storage_reply *reply;

static const char *power_on(bool ntsc, enum draw_mode draws, const uint8_t *grading,
                            const struct module_drive *drive)
{
    if (is_on) {
        return "the module's statics are not fresh: something else in this process holds it open";
    }
    is_on = true;
    attached_drive = *drive;
    is_ntsc = ntsc;
    draw_mode = draws;
    is_grading = grading != NULL;
    if (is_grading) {
        grade_begin(grading);
    }
    port_reset();
#ifdef TWIN64_HAS_MUSIC
    tune_is_heard = draws == DRAW_SEEN;
#endif
    redzones_begin(&module_game);
    redzones_poison(true);
    game_init();
    redzones_poison(false);
    machine_end_frame(draw_mode == DRAW_SEEN);
    return machine_fault;
}

static void stop_if_changed(struct field_reader *reader, const struct field_declaration *field)
{
    (void)reader;
    const bool is_split = field->kind == FIELD_SPLIT;
    const uint8_t *const state = module_game.state;
    const uint8_t *const undrawn = module_game.spare_state;
    for (size_t at = 0; at < (is_split ? 2 : field->count); ++at) {
        const size_t offset = field->host_offset + at * field->host_stride;
        if ((memcmp)(undrawn + offset, state + offset, is_split ? field->count : field->width) !=
            0) {
            char message[256];
            snprintf(message, sizeof message,
                     "stops: game_draw changes %s, and only game_step may change `game`",
                     field->name);
            module_hooks.stop(FAULT_DRAW_CHANGES_STATE, message, NULL, 0);
        }
    }
}

static void ignore_entry(struct field_reader *reader, const char *name, uint32_t count)
{
    (void)reader, (void)name, (void)count;
}

/* A draw that changed the state would make a run depend on whether anyone is looking. */
static void draw(void)
{
    (memcpy)(module_game.spare_state, module_game.state, module_game.state_size);
    redzones_poison(true);
    trace_phase(PHASE_DRAW);
    machine_prepare(game_timing.prepare);
    game_draw();
#ifdef TWIN64_HAS_MUSIC
    music_frame();
#endif
    machine_end_frame(draw_mode == DRAW_SEEN);
    trace_phase(PHASE_NONE);
    redzones_poison(false);
    if ((memcmp)(module_game.spare_state, module_game.state, module_game.state_size) != 0) {
        module_game.list_state(&(struct field_reader){stop_if_changed, ignore_entry});
    }
}

static const char *frame(const struct game_input *frame_input)
{
    bool is_last = false;
    trace_phase(PHASE_STEP);
    if (is_grading) {
        is_last = !grade_feed();
    } else {
        input = *frame_input;
    }
    reply = port_service != NULL ? drive_serve_request(input.recorded) : NULL;
    machine_begin_frame();
    redzones_poison(true);
    game_step();
    const char *const broken = module_game.broken_invariant();
    redzones_poison(false);
    trace_expressions();
    if (broken != NULL) {
        machine_set_fault("an invariant does not hold: %s", broken);
    } else if (draw_mode != DRAW_SKIPPED) {
        draw();
    }
    if (is_last) {
        grade_result = grade_finish(true);
        machine_end_frame(draw_mode == DRAW_SEEN);
    }
    return machine_fault;
}

static void check_redzones(void)
{
    redzones_check_canaries(draw_mode == DRAW_SEEN);
    if (draw_mode != DRAW_SKIPPED && !spare_cells_are_unused()) {
        module_hooks.stop(FAULT_POINTER_OVERRUN,
                          "stops: the game draws below the screen's last row, which is 24", NULL,
                          0);
    }
}

static void clean_up(void)
{
    redzones_poison(false);
}

__attribute__((visibility("default"))) const struct module twin64_module = {
    .version = MODULE_VERSION,
    .game = &module_game,
    .c64 = &machine_view,
    .hooks = &module_hooks,
    .source_folder = TWIN64_SOURCE_FOLDER,
#ifdef TWIN64_HAS_BITMAP
    .has_bitmap = true,
#endif
#ifdef TWIN64_HAS_PACKER
    .pack = game_pack,
#endif
    .power_on = power_on,
    .frame = frame,
    .served = &reply,
    .check_redzones = check_redzones,
    .clean_up = clean_up,
    .grade_result = &grade_result,
};
