/* A game's steps alone in VICE, many frames to each stop: see model/ports/c64/batch.s. */
#include <stdlib.h>

#include "formats/capture/snapshot_file.h"
#include "target/grading_block.h"
#include "target/vice/vice.h"

struct fast {
    struct vice vice;
    struct disk no_drive; /* which VICE would have to emulate on every cycle */
    uint16_t log_address;
    size_t capacity;     /* of the log, in frames */
    struct script queue; /* the next batch's input */
    size_t queue_size;   /* that it may take as a block, at most */
    size_t played;       /* whole frames in the log */
    size_t shown;        /* of them, by a step */
    struct error fault;  /* that cut the batch short, if one did */
};

/* With nothing drawn, the log may have the game's video memory, and what is free just below it. */
static bool place_log(struct fast *fast, struct error *error)
{
    const uint16_t *const at = fast->vice.program.at;
    const uint32_t video = at[PORT_BANK] + (uint32_t)BANK_FIRST;
    const uint32_t main_end = at[PORT_MAIN_START] + (uint32_t)at[PORT_MAIN_SIZE];
    fast->log_address = main_end == video ? at[PORT_GRADING_BLOCK] : (uint16_t)video;
    fast->capacity =
        (at[PORT_BANK] + (size_t)BANK_END - fast->log_address) / fast->vice.game->state.size;
    return fast->capacity > 0 ||
           FAIL(error, STATUS_BAD_INPUT, "%s has no room to log its state, so --fast cannot run it",
                fast->vice.program.path);
}

static struct target *fast_open(const struct target_options *options, struct error *error)
{
    struct vice *const vice = vice_new(sizeof(struct fast), &vice_fast_target, options, error);
    if (vice == NULL) {
        return NULL;
    }
    struct fast *const fast = (struct fast *)vice;
    const uint16_t *const at = vice->program.at;
    const struct memory_range state = {at[PORT_STATE], (uint16_t)options->game->state.size};
    fast->no_drive.condition = DISK_NO_DRIVE;
    vice->wanted.disk = &fast->no_drive;
    vice->wanted.wants_speed = true;
    if (!place_log(fast, error) || !vice_start(vice, at[PORT_FIRST_FRAME], error) ||
        !vice_fetch(vice, &state, 1, error)) {
        target_close(&vice->target);
        return NULL;
    }
    vice->snapshot.state = vice->memory + state.address;
    buffer_list(&vice->target.left_out, "game_draw and all that it shows, interrupts, timing, the "
                                        "joystick port and the disk drive (--fast)");
    vice->emulator.signs.progress = at[PORT_METER_FRAMES];
    emulator_add_stop(&vice->emulator, at[PORT_BATCH_END]);
    emulator_jump(&vice->emulator, at[PORT_BATCH]);
    return &vice->target;
}

static bool fast_queue(struct target *target, const struct game_input *frame_input)
{
    struct fast *const fast = (struct fast *)target;
    const size_t steps_before = fast->queue.count;
    script_append(&fast->queue, frame_input, 1);
    if (fast->queue.count > steps_before || fast->queue.frames % UINT8_MAX == 0) {
        fast->queue_size += grading_block_run_size(frame_input);
    }
    return fast->queue.frames < fast->capacity &&
           fast->queue_size + GRADING_BLOCK_SPARE < fast->vice.program.at[PORT_METER_SIZE];
}

static void send_queue(struct fast *fast, size_t log_size)
{
    struct monitor *const monitor = &fast->vice.emulator.monitor;
    const uint16_t *const at = fast->vice.program.at;
    struct buffer bytes = {0};
    buffer_append_number(&bytes, fast->log_address, 2);
    buffer_append_number(&bytes, (uint32_t)log_size, 2);
    monitor_write(monitor, at[PORT_BATCH_LOG], bytes.bytes, bytes.size);
    bytes.size = 0;
    grading_block_append(&bytes, GRADING_NO_BUDGET, &fast->queue);
    monitor_write(monitor, at[PORT_METER_START], bytes.bytes, bytes.size);
    monitor_write(monitor, at[PORT_METER_FRAMES], (uint8_t[2]){0}, 2);
    free(bytes.bytes);
    script_truncate(&fast->queue, 0);
    fast->queue_size = 0;
}

/* The frames before a fault may differ already, and their log is still in the RAM expansion. */
static bool recover_log(struct fast *fast, struct error *error)
{
    struct vice *const vice = &fast->vice;
    const struct memory_range count = {vice->program.at[PORT_METER_FRAMES], 2};
    struct buffer file = {0};
    const uint8_t *log = NULL;
    const bool ok = vice_fetch(vice, &count, 1, error) &&
                    vice_fetch_snapshot_file(vice, &file, error) &&
                    snapshot_file_find_expansion(&file, &log, error);
    if (ok) {
        const size_t counted = number_at(vice->memory + count.address, count.size);
        fast->played = counted < fast->played ? counted : fast->played - 1;
        memcpy(vice->memory + fast->log_address, log, fast->played * vice->game->state.size);
    }
    free(file.bytes);
    return ok;
}

static bool play_batch(struct fast *fast, struct error *error)
{
    fast->shown = 0;
    fast->played = (size_t)fast->queue.frames;
    const struct memory_range log = {fast->log_address,
                                     (uint16_t)(fast->played * fast->vice.game->state.size)};
    send_queue(fast, log.size);
    if (vice_run_to(&fast->vice, PORT_BATCH_END, error)) {
        return vice_fetch(&fast->vice, &log, 1, error);
    }
    fast->fault = *error;
    return error->status == STATUS_FAILED && recover_log(fast, error);
}

static bool fast_step(struct target *target, const struct game_input *queued, struct error *error)
{
    (void)queued;
    struct fast *const fast = (struct fast *)target;
    if (fast->shown == fast->played && fast->fault.status == STATUS_OK &&
        !play_batch(fast, error)) {
        return false;
    }
    if (fast->shown == fast->played) {
        *error = fast->fault;
        return false;
    }
    fast->vice.snapshot.state =
        fast->vice.memory + fast->log_address + fast->shown++ * fast->vice.game->state.size;
    return true;
}

static const struct snapshot *fast_read(struct target *target, struct error *error)
{
    (void)error;
    return &((struct vice *)target)->snapshot;
}

static void fast_close(struct target *target)
{
    script_free(&((struct fast *)target)->queue);
    vice_close(target);
}

const struct target_type vice_fast_target = {.name = "vice",
                                             .subjects = SUBJECT_C64_GAME,
                                             .open = fast_open,
                                             .step = fast_step,
                                             .read = fast_read,
                                             .close = fast_close,
                                             .queue = fast_queue};
