/*
 * The target of --fast: a game's steps alone in VICE, in batches.
 *
 * A long run has several VICEs take the batches in turn. Each starts from the RAM that the batch
 * before is predicted to leave, and its log counts only if that batch, in VICE, then leaves exactly
 * that RAM. So the result is that of one VICE. At the first wrong prediction, the VICE that showed
 * it wrong plays the rest alone.
 */
#include <stdlib.h>

#include "target/grading_block.h"
#include "target/input.h"
#include "target/vice/prediction.h"
#include "target/vice/vice.h"

enum {
    FRAMES_PER_MACHINE = 2500, /* fewer would not pay for its start */
    MAX_BATCHES = TARGET_MAX_EMULATORS + 1,

    WANTED_FRAMES = 1024, /* in a batch, at least */
    MOST_FRAMES = 4096,   /* since the input of every batch under way is kept */
    SMALLEST_EXPANSION = 128 << 10,
    LARGEST_EXPANSION = 512 << 10 /* of those whose address can be read back whole */
};

struct machine {
    struct batch_machine vice;
    uint8_t predicted_ram[C64_MEMORY_SIZE]; /* at the end of the batch under way */
    bool has_prediction;
};

struct fast {
    struct vice vice;     /* whose own emulator is not used */
    struct disk no_drive; /* which VICE would have to emulate on every cycle */
    struct machine *machines[TARGET_MAX_EMULATORS];
    size_t machine_count;
    struct predictor *predictor; /* NULL with one machine */

    struct script queue; /* input that is in no batch yet */
    size_t queue_size;   /* that it may take as a block, at most */
    uint64_t queued;     /* frames, in all */

    /* In a ring. Batch n is played by machine n, counting round. */
    struct batch {
        struct batch_input input;
        uint64_t last_frame;
    } batches[MAX_BATCHES];
    uint64_t made;
    uint64_t started;
    uint64_t finished;

    struct batch_log log; /* of the last to finish */
    size_t shown;         /* of its frames */
};

/* The whole expansion is read after each batch, so it is no larger than it need be. */
static size_t choose_expansion_size(const struct target_options *options)
{
    const uint64_t length = input_length(options->plan);
    const uint64_t frames = length < WANTED_FRAMES ? length : WANTED_FRAMES;
    size_t size = SMALLEST_EXPANSION;
    while (size < LARGEST_EXPANSION && size / options->game->state.size < frames) {
        size *= 2;
    }
    return size;
}

static bool open_machines(struct fast *fast, size_t count, struct error *error)
{
    struct vice *const vice = &fast->vice;
    struct emulator *emulators[TARGET_MAX_EMULATORS];
    for (size_t at = 0; at < count; ++at) {
        fast->machines[at] = memory_new(1, sizeof(struct machine));
        emulators[at] = &fast->machines[at]->vice.emulator;
    }
    bool ok =
        emulators_open(emulators, count, &vice->wanted, vice->program.at[PORT_FIRST_FRAME], error);
    fast->machine_count = ok ? count : 0;
    for (size_t at = 0; ok && at < count; ++at) {
        ok = batch_machine_begin(&fast->machines[at]->vice, &vice->program, vice->game->state.size,
                                 error);
    }
    return ok;
}

static struct target *fast_open(const struct target_options *options, struct error *error)
{
    struct vice *const vice = vice_new(sizeof(struct fast), &vice_fast_target, options, error);
    if (vice == NULL) {
        return NULL;
    }
    struct fast *const fast = (struct fast *)vice;
    fast->no_drive.condition = DISK_NO_DRIVE;
    vice->wanted.disk = &fast->no_drive;
    vice->wanted.wants_speed = true;
    vice->wanted.expansion_size = choose_expansion_size(options);
    if (!open_machines(fast, target_count_emulators(options, FRAMES_PER_MACHINE), error)) {
        target_close(&vice->target);
        return NULL;
    }
    const struct batch_machine *const first = &fast->machines[0]->vice;
    fast->predictor = fast->machine_count > 1 ? predictor_new(&vice->program, first->ram) : NULL;
    vice->snapshot.state = first->ram + vice->program.at[PORT_STATE];
    memcpy(vice->target.description, first->emulator.description, sizeof vice->target.description);
    buffer_list(&vice->target.left_out, "game_draw and all that it shows, interrupts, timing, the "
                                        "joystick port and the disk drive (--fast)");
    return &vice->target;
}

static void make_batch(struct fast *fast)
{
    struct batch *const batch = &fast->batches[fast->made++ % MAX_BATCHES];
    batch->input.block.size = 0;
    grading_block_append(&batch->input.block, GRADING_NO_BUDGET, &fast->queue);
    batch->input.frames = (size_t)fast->queue.frames;
    batch->last_frame = fast->queued;
    script_truncate(&fast->queue, 0);
    fast->queue_size = 0;
}

/* It takes a batch for each machine, and one more, so that none of them waits for the host. */
static uint64_t fast_queue(struct target *target, const struct game_input *frame_input)
{
    struct fast *const fast = (struct fast *)target;
    const size_t steps_before = fast->queue.count;
    script_append(&fast->queue, frame_input, 1);
    ++fast->queued;
    if (fast->queue.count > steps_before || fast->queue.frames % UINT8_MAX == 0) {
        fast->queue_size += grading_block_run_size(frame_input);
    }
    /* The log must end before the expansion does, or its address would come round to 0. */
    if (fast->queue.frames < MOST_FRAMES &&
        (fast->queue.frames + 1) * fast->vice.game->state.size < fast->vice.wanted.expansion_size &&
        fast->queue_size + GRADING_BLOCK_SPARE < fast->vice.program.at[PORT_METER_SIZE]) {
        return 0;
    }
    make_batch(fast);
    return fast->made - fast->finished > fast->machine_count
               ? fast->batches[fast->finished % MAX_BATCHES].last_frame
               : 0;
}

static bool can_start_batch(const struct fast *fast)
{
    return fast->started < fast->made && fast->started - fast->finished < fast->machine_count &&
           fast->log.fault.status == STATUS_OK &&
           (fast->predictor == NULL || !fast->predictor->has_given_up);
}

static bool start_batches(struct fast *fast, struct error *error)
{
    struct predictor *const predictor = fast->predictor;
    const uint8_t *const ram = predictor != NULL ? predictor->cpu.state.memory : NULL;
    for (; can_start_batch(fast); ++fast->started) {
        struct machine *const machine = fast->machines[fast->started % fast->machine_count];
        const struct batch_input *const input = &fast->batches[fast->started % MAX_BATCHES].input;
        if (!batch_start(&machine->vice, ram, input, error)) {
            return false;
        }
        if (predictor != NULL) {
            predictor_play(predictor, input);
            machine->has_prediction = !predictor->has_given_up;
            memcpy(machine->predicted_ram, ram, sizeof machine->predicted_ram);
        }
    }
    return true;
}

static bool is_as_predicted(const struct machine *machine)
{
    return machine->has_prediction &&
           memcmp(machine->vice.ram + BATCH_FIRST_RAM, machine->predicted_ram + BATCH_FIRST_RAM,
                  C64_MEMORY_SIZE - BATCH_FIRST_RAM) == 0;
}

/* The batches that the others have under way are played again. `kept` may be NULL. */
static void close_machines_but(struct fast *fast, struct machine *kept)
{
    for (size_t at = 0; at < TARGET_MAX_EMULATORS; ++at) {
        if (fast->machines[at] != kept) {
            if (at < fast->machine_count) {
                emulator_close(&fast->machines[at]->vice.emulator);
            }
            free(fast->machines[at]);
        }
        fast->machines[at] = at == 0 ? kept : NULL;
    }
    free(fast->predictor);
    fast->predictor = NULL;
    fast->machine_count = 1;
    fast->started = fast->finished;
}

static bool finish_batch(struct fast *fast, struct error *error)
{
    /* Input is queued until a batch is full, so any that is left over is the last. */
    if (fast->queue.frames > 0) {
        make_batch(fast);
    }
    struct machine *const machine = fast->machines[fast->finished % fast->machine_count];
    if (!start_batches(fast, error) || !batch_await(&machine->vice, &fast->log, error)) {
        return false;
    }
    ++fast->finished;
    fast->shown = 0;
    if (fast->predictor != NULL && !is_as_predicted(machine)) {
        close_machines_but(fast, machine);
    }
    return start_batches(fast, error);
}

static bool fast_step(struct target *target, const struct game_input *queued, struct error *error)
{
    (void)queued;
    struct fast *const fast = (struct fast *)target;
    const struct batch_log *const log = &fast->log;
    if (fast->shown == log->frames && log->fault.status == STATUS_OK &&
        !finish_batch(fast, error)) {
        return false;
    }
    if (fast->shown == log->frames) {
        *error = log->fault;
        return false;
    }
    fast->vice.snapshot.state = log->states + fast->shown++ * fast->vice.game->state.size;
    return true;
}

static const struct snapshot *fast_read(struct target *target, struct error *error)
{
    (void)error;
    return &((struct vice *)target)->snapshot;
}

static void fast_close(struct target *target)
{
    struct fast *const fast = (struct fast *)target;
    close_machines_but(fast, NULL);
    for (size_t at = 0; at < MAX_BATCHES; ++at) {
        free(fast->batches[at].input.block.bytes);
    }
    free(fast->log.file.bytes);
    script_free(&fast->queue);
    vice_close(target);
}

const struct target_type vice_fast_target = {.name = "vice",
                                             .subjects = SUBJECT_C64_GAME,
                                             .open = fast_open,
                                             .step = fast_step,
                                             .read = fast_read,
                                             .close = fast_close,
                                             .queue = fast_queue};
