/*
 * The stella target: the game's ROM in a real Stella, which runs ahead on the run's planned input.
 *
 * With cores to spare, later batches start early, from predicted RAM. One counts only if the batch
 * before it then leaves that RAM. Otherwise it is played again, from Stella's own saved state. The
 * port sets the TIA afresh in every frame, but only a picture could show that it does. So a run
 * that compares pictures starts no batch early.
 */
#include <stdlib.h>
#include <string.h>

#include "target/input.h"
#include "target/stella/batch.h"
#include "target/stella/find.h"
#include "target/stella/prediction.h"
#include "target/target.h"

#define TIMER_CYCLES 64 /* in one tick of the port's meter */

enum {
    FRAMES_PER_STELLA = 400 /* fewer would not pay for its start */
};

struct part {
    struct batch_plan plan;
    struct batch batch;
};

struct stella {
    struct target target;
    char *program;
    struct rom rom;
    struct input_stream ahead;
    uint64_t picture_interval;
    uint64_t length; /* of the run, in frames */
    size_t stella_count;
    size_t batch_frames;
    struct rom_predictor *predictor; /* NULL unless batches start early */

    struct part parts[TARGET_MAX_EMULATORS]; /* of the run, in a ring */
    uint64_t planned_parts;
    uint64_t planned_frames;
    uint64_t finished_parts;
    struct part *part;    /* that is being read */
    uint64_t first_frame; /* of that, in the run */
    size_t frame;         /* within it */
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
    if (!batch_read(&stella->part->batch, stella->frame, &stella->now, error)) {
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

static struct part *plan_part(struct stella *stella)
{
    struct part *const part = &stella->parts[stella->planned_parts++ % TARGET_MAX_EMULATORS];
    struct batch_plan *const plan = &part->plan;
    const struct game_input *next = NULL;
    *plan = (struct batch_plan){.program = stella->program, .rom = &stella->rom};
    while (plan->frames < stella->batch_frames && (next = input_next(&stella->ahead)) != NULL) {
        const uint64_t frame = ++stella->planned_frames;
        plan->joy[++plan->frames] = next->joy;
        plan->has_picture[plan->frames] =
            stella->picture_interval != 0 && frame % stella->picture_interval == 0;
    }
    plan->has_picture[plan->frames] = true;
    return part;
}

static bool start_parts_early(struct stella *stella, struct error *error)
{
    while (stella->predictor != NULL && stella->planned_frames < stella->length &&
           stella->planned_parts - stella->finished_parts < stella->stella_count) {
        rom_predictor_play(stella->predictor,
                           &stella->parts[(stella->planned_parts - 1) % TARGET_MAX_EMULATORS].plan);
        const uint8_t *const ram = rom_predictor_ram(stella->predictor);
        if (ram == NULL) {
            break;
        }
        struct part *const part = plan_part(stella);
        part->plan.has_ram = true;
        memcpy(part->plan.ram, ram, VCS_RAM_SIZE);
        if (!batch_open(&part->batch, &part->plan, error)) {
            return false;
        }
    }
    return true;
}

static void stop_predicting(struct stella *stella)
{
    for (size_t at = 0; at < TARGET_MAX_EMULATORS; ++at) {
        batch_close(&stella->parts[at].batch);
        stella->parts[at].plan.has_ram = false;
    }
    free(stella->predictor);
    stella->predictor = NULL;
}

static bool begin_first_part(struct stella *stella, struct error *error)
{
    stella->part = plan_part(stella);
    return batch_open(&stella->part->batch, &stella->part->plan, error) &&
           start_parts_early(stella, error) && read_frame(stella, error);
}

static bool begin_next_part(struct stella *stella, struct error *error)
{
    struct buffer machine = {0};
    free(stella->part->plan.start.bytes);
    stella->part->plan.start = machine;
    if (!batch_finish(&stella->part->batch, &machine, error)) {
        return false;
    }
    stella->first_frame += stella->frame;
    stella->frame = 0;
    struct part *const part = ++stella->finished_parts < stella->planned_parts
                                  ? &stella->parts[stella->finished_parts % TARGET_MAX_EMULATORS]
                                  : plan_part(stella);
    stella->part = part;
    struct batch_frame start;
    struct error unheeded; /* if it is lasting trouble, playing the batch again will meet it */
    if (part->plan.has_ram && batch_read(&part->batch, 0, &start, &unheeded) &&
        rom_has_same_ram(&stella->rom, start.ram, stella->now.ram)) {
        free(machine.bytes);
        return start_parts_early(stella, error);
    }
    stop_predicting(stella);
    part->plan.start = machine;
    return batch_open(&part->batch, &part->plan, error) && read_frame(stella, error);
}

/* Each Stella gets as many batches as the others, of one length. */
static void share_out(struct stella *stella, const struct target_options *options)
{
    stella->length = input_length(options->plan);
    stella->stella_count = target_count_emulators(options, FRAMES_PER_STELLA);
    stella->batch_frames = BATCH_MAX_FRAMES;
    if (stella->stella_count > 1 && stella->picture_interval == 0) {
        const uint64_t each = (stella->length - 1) / stella->stella_count + 1;
        stella->batch_frames = (size_t)((each - 1) / ((each - 1) / BATCH_MAX_FRAMES + 1) + 1);
        stella->predictor = rom_predictor_new(&stella->rom);
    }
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
    if (stella->program != NULL) {
        share_out(stella, options);
    }
    if (stella->program == NULL || !begin_first_part(stella, error)) {
        target_close(&stella->target);
        return NULL;
    }
    batch_describe(&stella->part->batch, stella->target.description,
                   sizeof stella->target.description);
    return &stella->target;
}

static bool stella_step(struct target *target, const struct game_input *frame_input,
                        struct error *error)
{
    struct stella *const stella = (struct stella *)target;
    if (stella->frame == stella->part->plan.frames && !begin_next_part(stella, error)) {
        return false;
    }
    const struct batch_plan *const plan = &stella->part->plan;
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
    struct batch_plan plan = stella->part->plan;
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
    if (!stella->part->plan.has_picture[stella->frame]) {
        return replay_for_picture(stella, picture, error);
    }
    stella->part->plan.has_picture[stella->frame] = false;
    return batch_picture(&stella->part->batch, stella->frame, picture, error);
}

static void stella_close(struct target *target)
{
    struct stella *const stella = (struct stella *)target;
    stop_predicting(stella);
    if (stella->part != NULL) {
        free(stella->part->plan.start.bytes);
    }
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
