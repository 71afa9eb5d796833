/* The stella target: the game's ROM in a real Stella, which runs ahead on the run's planned input.
 */
#include <stdlib.h>
#include <string.h>

#include "target/input.h"
#include "target/stella/batch.h"
#include "target/stella/find.h"
#include "target/target.h"

#define TIMER_CYCLES 64 /* in one tick of the port's meter */

struct stella {
    struct target target;
    char *program;
    struct rom rom;
    struct input_stream ahead;
    uint64_t picture_interval;
    uint64_t first_frame; /* of the batch, in the run */
    struct batch_plan plan;
    struct batch batch;
    size_t frame; /* in the batch */
    struct batch_frame now;
    struct snapshot snapshot;
};

static uint8_t *ram_at(struct stella *stella, enum rom_label label)
{
    return stella->now.ram + (stella->rom.at[label] - VCS_RAM);
}

/* Stella ends a frame that has gone on for too long, and so gets ahead of the port's count. */
static bool read_frame(struct stella *stella, struct error *error)
{
    if (!batch_read(&stella->batch, stella->frame, &stella->now, error)) {
        return false;
    }
    if (*ram_at(stella, ROM_FRAMES) != (uint8_t)(stella->first_frame + stella->frame)) {
        return FAULT(error, (struct fault){.kind = FAULT_HANG},
                     "hangs, or runs far past the end of its frame");
    }
    /* The timer may have been about to tick, so one tick is not counted as free. */
    const uint8_t granted = *ram_at(stella, ROM_GRANTED);
    stella->snapshot = (struct snapshot){
        .state = ram_at(stella, ROM_STATE),
        .vcs = {.scanlines = stella->now.scanlines,
                .free_cycles = (uint16_t)(granted > 0 ? (granted - 1) * TIMER_CYCLES : 0)},
        .has_cycles = true,
        .cycles = (uint8_t)(granted - *ram_at(stella, ROM_SPARE)) * TIMER_CYCLES};
    if (stella->first_frame + stella->frame == 0) {
        /* No frame has been timed yet. */
        stella->snapshot.vcs = (struct vcs_view){VCS_FRAME_SCANLINES, VCS_GAME_CYCLES, 0, 0, 0};
    }
    return true;
}

static bool begin_batch(struct stella *stella, struct error *error)
{
    struct batch_plan *const plan = &stella->plan;
    const struct game_input *next = NULL;
    stella->first_frame += plan->frames;
    stella->frame = 0;
    plan->frames = 0;
    while (plan->frames < BATCH_MAX_FRAMES && (next = input_next(&stella->ahead)) != NULL) {
        const uint64_t frame = stella->first_frame + ++plan->frames;
        plan->joy[plan->frames] = next->joy;
        plan->has_picture[plan->frames] =
            stella->picture_interval != 0 && frame % stella->picture_interval == 0;
    }
    plan->has_picture[plan->frames] = true;
    return batch_open(&stella->batch, plan, error) && read_frame(stella, error);
}

static bool has_the_kernels_costs(const struct game *game, struct error *error)
{
    const uint8_t setup = game->data_image[offsetof(struct vcs_data, setup)];
    const uint8_t skip = game->data_image[offsetof(struct vcs_data, skip)];
    return (setup == VCS_SETUP && skip == VCS_SKIP) ||
           FAIL(error, STATUS_BAD_INPUT,
                "the data gives setup %d and skip %d, which only the host can run: the real "
                "kernel's are %d and %d",
                setup, skip, VCS_SETUP, VCS_SKIP);
}

static struct target *stella_open(const struct target_options *options, struct error *error)
{
    struct stella *const stella = memory_new(1, sizeof *stella);
    stella->target.type = &stella_target;
    stella->picture_interval = options->picture_interval;
    input_begin(&stella->ahead, options->plan, options->game->module->game);
    if (has_the_kernels_costs(options->game, error) &&
        rom_read(&stella->rom, options->game, options->prg_path, error)) {
        stella->program = stella_find(options->stella, error);
    }
    stella->plan.program = stella->program;
    stella->plan.rom = &stella->rom;
    if (stella->program == NULL || !begin_batch(stella, error)) {
        target_close(&stella->target);
        return NULL;
    }
    batch_describe(&stella->batch, stella->target.description, sizeof stella->target.description);
    return &stella->target;
}

static bool stella_step(struct target *target, const struct game_input *frame_input,
                        struct error *error)
{
    struct stella *const stella = (struct stella *)target;
    struct batch_plan *const plan = &stella->plan;
    if (stella->frame == plan->frames) {
        free(plan->start.bytes);
        if (!batch_finish(&stella->batch, &plan->start, error) || !begin_batch(stella, error)) {
            return false;
        }
    }
    if (stella->frame == plan->frames || plan->joy[++stella->frame] != frame_input->joy) {
        return FAIL(error, STATUS_BAD_INPUT, "Stella can play only input that is known beforehand");
    }
    return read_frame(stella, error);
}

static const struct snapshot *stella_read(struct target *target, struct error *error)
{
    (void)error;
    return &((struct stella *)target)->snapshot;
}

/* A picture that was not foreseen, as at a divergence, takes a second run of the batch so far. */
static bool replay_for_picture(const struct stella *stella, struct picture *picture,
                               struct error *error)
{
    struct batch_plan plan = stella->plan;
    plan.frames = stella->frame;
    memset(plan.has_picture, 0, sizeof plan.has_picture);
    plan.has_picture[plan.frames] = true;
    struct batch batch;
    struct batch_frame passed;
    bool ok = batch_open(&batch, &plan, error);
    for (size_t frame = 0; ok && frame <= plan.frames; ++frame) {
        ok = batch_read(&batch, frame, &passed, error);
    }
    ok = ok && batch_picture(&batch, plan.frames, picture, error);
    batch_close(&batch);
    return ok;
}

static bool stella_picture(struct target *target, struct picture *picture, struct error *error)
{
    struct stella *const stella = (struct stella *)target;
    if (!stella->plan.has_picture[stella->frame]) {
        return replay_for_picture(stella, picture, error);
    }
    stella->plan.has_picture[stella->frame] = false;
    return batch_picture(&stella->batch, stella->frame, picture, error);
}

static void stella_close(struct target *target)
{
    struct stella *const stella = (struct stella *)target;
    batch_close(&stella->batch);
    free(stella->plan.start.bytes);
    free(stella->program);
    free(stella);
}

const struct target_type stella_target = {.name = "stella",
                                          .subjects = SUBJECT_VCS_GAME,
                                          .open = stella_open,
                                          .step = stella_step,
                                          .read = stella_read,
                                          .picture = stella_picture,
                                          .close = stella_close};
