#include "target/vice_batch.h"

#include <stdlib.h>

#include "target/grading_block.h"
#include "target/vice.h"

struct vice_batch {
    struct program program;
    struct emulator emulator;
    struct disk no_drive; /* which VICE would have to emulate on every cycle */
    size_t state_size;
    uint16_t log_address;
    size_t capacity; /* in frames */
    struct script input;
    size_t input_size; /* that it may take as a block, at most */
    uint8_t log[C64_MEMORY_SIZE];
};

/* With nothing drawn, the log may have the game's video memory, and what is free just below it. */
static bool place_log(struct vice_batch *batch, struct error *error)
{
    const uint16_t *const at = batch->program.at;
    const uint32_t video = at[PORT_BANK] + (uint32_t)BANK_FIRST;
    const uint32_t main_end = at[PORT_MAIN_START] + (uint32_t)at[PORT_MAIN_SIZE];
    batch->log_address = main_end == video ? at[PORT_GRADING_BLOCK] : (uint16_t)video;
    batch->capacity = (at[PORT_BANK] + (size_t)BANK_END - batch->log_address) / batch->state_size;
    return batch->capacity > 0 ||
           FAIL(error, STATUS_BAD_INPUT, "%s has no room to log its state, so --fast cannot run it",
                batch->program.path);
}

struct vice_batch *vice_batch_open(const struct target_options *options, struct error *error)
{
    struct vice_batch *const batch = memory_new(1, sizeof *batch);
    batch->no_drive.condition = DISK_NO_DRIVE;
    batch->state_size = options->game->state.size;
    struct emulator_options wanted = vice_options(options, &batch->program);
    wanted.wants_speed = true;
    wanted.disk = &batch->no_drive;
    if (!program_open(&batch->program, options->game, options->prg_path, error) ||
        !place_log(batch, error) ||
        !emulator_open(&batch->emulator, &wanted, batch->program.at[PORT_FIRST_FRAME], error)) {
        program_close(&batch->program);
        free(batch);
        return NULL;
    }
    batch->emulator.signs.progress = batch->program.at[PORT_METER_FRAMES];
    emulator_add_stop(&batch->emulator, batch->program.at[PORT_BATCH_END]);
    emulator_jump(&batch->emulator, batch->program.at[PORT_BATCH]);
    return batch;
}

void vice_batch_close(struct vice_batch *batch)
{
    if (batch != NULL) {
        emulator_close(&batch->emulator);
        program_close(&batch->program);
        script_free(&batch->input);
        free(batch);
    }
}

const char *vice_batch_description(const struct vice_batch *batch)
{
    return batch->emulator.description;
}

bool vice_batch_add(struct vice_batch *batch, const struct game_input *frame_input)
{
    const size_t steps_before = batch->input.count;
    script_append(&batch->input, frame_input, 1);
    if (batch->input.count > steps_before || batch->input.frames % UINT8_MAX == 0) {
        batch->input_size += grading_block_run_size(frame_input);
    }
    return batch->input.frames < batch->capacity &&
           batch->input_size + GRADING_BLOCK_SPARE < batch->program.at[PORT_METER_SIZE];
}

const uint8_t *vice_batch_play(struct vice_batch *batch, size_t *played, struct error *error)
{
    struct monitor *const monitor = &batch->emulator.monitor;
    const uint16_t *const at = batch->program.at;
    const size_t log_size = (size_t)batch->input.frames * batch->state_size;
    struct buffer bytes = {0};
    buffer_append_number(&bytes, batch->log_address, 2);
    buffer_append_number(&bytes, (uint32_t)log_size, 2);
    monitor_write(monitor, at[PORT_BATCH_LOG], bytes.bytes, bytes.size);
    bytes.size = 0;
    grading_block_append(&bytes, GRADING_NO_BUDGET, &batch->input);
    monitor_write(monitor, at[PORT_METER_START], bytes.bytes, bytes.size);
    free(bytes.bytes);
    script_truncate(&batch->input, 0);
    batch->input_size = 0;

    uint8_t count[2] = {0};
    monitor_write(monitor, at[PORT_METER_FRAMES], count, sizeof count);
    const bool ok = vice_run_to(&batch->emulator, at[PORT_BATCH_END], error);
    if (!ok && error->status != STATUS_FAILED) {
        return NULL;
    }
    monitor_read(monitor, at[PORT_METER_FRAMES], sizeof count, count);
    monitor_read(monitor, batch->log_address, log_size, batch->log);
    const bool is_read = monitor_flush(monitor, error);
    *played = number_at(count, sizeof count);
    return ok && is_read ? batch->log : NULL;
}
