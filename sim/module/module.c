/* A module's one export, and the PC's frame loop. */
#include <twin64/module.h>

#include <twin64/grade.h>
#include <twin64/port.h>

#include "module/machine.h"
#include "module/sanitizer.h"
#include "module/service.h"

#ifdef TWIN64_HAS_PACKER
#include "pack/pack.h"
#endif

struct game_input input;
uint8_t is_ntsc;

static bool is_on;
static bool is_drawing;
static bool is_grading;
static uint8_t grade_result;
static const struct storage_reply *reply;

static const char *power_on(bool ntsc, bool draws, const uint8_t *grading,
                            const struct module_drive *drive)
{
    if (is_on) {
        return "the module's statics are not fresh: something else in this process holds it open";
    }
    is_on = true;
    service_drive = *drive;
    is_ntsc = ntsc;
    is_drawing = draws;
    is_grading = grading != NULL;
    if (is_grading) {
        grade_begin(grading);
    }
    port_reset();
    game_init();
    machine_end_frame();
    return machine_fault;
}

static const char *frame(const struct game_input *frame_input)
{
    bool is_last = false;
    if (is_grading) {
        is_last = !grade_feed();
    } else {
        input = *frame_input;
    }
    reply = port_service != NULL ? service_serve(input.recorded) : NULL;
    machine_begin_frame();
    game_step();
    const char *const broken = module_game.broken_invariant();
    if (broken != NULL) {
        machine_set_fault("an invariant does not hold: %s", broken);
    } else if (is_drawing) {
        game_draw();
        machine_end_frame();
    }
    if (is_last) {
        grade_result = grade_finish(true);
        machine_end_frame();
    }
    return machine_fault;
}

static const struct storage_reply *served(void)
{
    return reply;
}

__attribute__((visibility("default"))) const struct module twin64_module = {
    .version = MODULE_VERSION,
    .game = &module_game,
    .c64 = &machine_view,
    .verdict = game_verdict,
#ifdef TWIN64_HAS_BITMAP
    .has_bitmap = true,
#endif
#ifdef TWIN64_HAS_PACKER
    .pack = game_pack,
#endif
    .power_on = power_on,
    .frame = frame,
    .served = served,
    .grade_result = &grade_result,
};
