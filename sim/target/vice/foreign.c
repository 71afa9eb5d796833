/* Another program in VICE. It stops once a frame, where its memory is read and its joystick set. */
#include "target/vice/foreign.h"

#include <stdlib.h>
#include <string.h>

#include "formats/capture/snapshot_file.h"
#include "target/builtin/foreign.h"

enum {
    MOST_AT_ONCE = 0x8000,
    HARD_RESET = 1,
    MIDDLE_LINE = 0x80,
    HIT_COUNT = 13 /* where a checkpoint's description has it */
};

static struct vice_foreign *owner_of(const struct foreign_run *run)
{
    return (struct vice_foreign *)run->target;
}

static struct emulator *emulator_of(const struct foreign_run *run)
{
    return &owner_of(run)->vice.emulator;
}

/* The monitor gives no count of cycles, and the program may be using the CIAs' timers. */
static bool read_clock(struct foreign_run *run, uint32_t *clock, struct error *error)
{
    struct buffer file;
    const bool ok = emulator_read_snapshot(emulator_of(run), &file, error) &&
                    snapshot_file_read_clock(&file, clock, error);
    free(file.bytes);
    return ok;
}

static bool run_to(struct foreign_run *run, uint16_t address, struct error *error)
{
    struct emulator *const emulator = emulator_of(run);
    const bool ok = address == run->foreign->sync ? emulator_run(emulator, error)
                                                  : emulator_run_to(emulator, address, error);
    run->pc = emulator->monitor.pc;
    return ok;
}

static void set_joystick(struct foreign_run *run, uint16_t sticks)
{
    emulator_set_joystick(emulator_of(run), sticks);
}

bool vice_read_registers(struct vice_foreign *own, struct error *error)
{
    struct monitor *const monitor = &own->vice.emulator.monitor;
    struct buffer reply = {0};
    monitor_queue(monitor, MONITOR_REGISTERS_GET, (uint8_t[]){0}, 1, &reply);
    const bool ok = monitor_flush(monitor, error);
    /* After the count, each has its size, its number and two bytes. */
    for (size_t at = 2; ok && at + 4 <= reply.size; at += 4) {
        if (reply.bytes[at + 1] < REGISTER_COUNT) {
            own->registers[reply.bytes[at + 1]] = (uint16_t)number_at(reply.bytes + at + 2, 2);
        }
    }
    free(reply.bytes);
    return ok;
}

/* After any stop. A store to RAM under the chips stops it too, and is no verdict. */
static bool look_for_verdict(struct vice_foreign *own, struct error *error)
{
    struct monitor *const monitor = &own->vice.emulator.monitor;
    struct foreign_verdict *const verdict = &own->run.verdict;
    const uint32_t hits = number_at(own->verdict_stop.bytes + HIT_COUNT, 4);
    uint8_t lines = 0;
    uint8_t status = 0;
    monitor_queue(monitor, MONITOR_CHECKPOINT_INFO, own->verdict_stop.bytes, 4, &own->verdict_stop);
    monitor_read(monitor, PORT_LINES, 1, &lines);
    monitor_read_chips(monitor, VERDICT_PORT, 1, &status);
    if (!vice_read_registers(own, error)) {
        return false;
    }
    if (own->verdict_stop.size < HIT_COUNT + 4) {
        return FAIL(error, STATUS_NO_TOOL, "VICE does not describe its checkpoint");
    }
    if (number_at(own->verdict_stop.bytes + HIT_COUNT, 4) != hits && lines % 8 > 4 &&
        !verdict->has_status) {
        verdict->has_status = true;
        verdict->status = status;
    }
    return true;
}

/* To the first instruction that begins on the line. */
static bool run_to_line(struct vice_foreign *own, uint16_t line, struct error *error)
{
    struct emulator *const emulator = &own->vice.emulator;
    struct buffer body = {0};
    char condition[16];
    const int size = snprintf(condition, sizeof condition, "RL == $%x", line);
    buffer_append(&body, own->line_stop.bytes, 4);
    buffer_append_number(&body, (uint32_t)size, 1);
    buffer_append(&body, condition, (size_t)size);
    monitor_queue(&emulator->monitor, MONITOR_CONDITION_SET, body.bytes, body.size, NULL);
    free(body.bytes);
    do {
        if (!emulator_run(emulator, error) || !look_for_verdict(own, error)) {
            return false;
        }
    } while (own->registers[REGISTER_LINE] != line);
    return true;
}

/* It must first leave the line that it is on. */
static bool run_scan(struct foreign_run *run, struct error *error)
{
    struct vice_foreign *const own = owner_of(run);
    return (own->scans++ == 0 || run_to_line(own, MIDDLE_LINE, error)) &&
           run_to_line(own, VIC_BLANK_LINE, error);
}

static void queue_view(struct monitor *monitor, struct machine_view *view)
{
    monitor_read_ram(monitor, 0, MOST_AT_ONCE, view->ram);
    monitor_read_ram(monitor, MOST_AT_ONCE, MOST_AT_ONCE, view->ram + MOST_AT_ONCE);
    monitor_read(monitor, PORT_DIRECTION, 2, view->ram);
    monitor_read_chips(monitor, COLOUR_RAM, sizeof view->colours, view->colours);
    monitor_read_chips(monitor, IO_AREA, sizeof view->vic, view->vic);
    monitor_read_chips(monitor, SID_AREA, sizeof view->sid, view->sid);
    monitor_read_chips(monitor, CIA_1, CIA_REGISTER_COUNT, view->cias[0]);
    monitor_read_chips(monitor, CIA_2, CIA_REGISTER_COUNT, view->cias[1]);
}

static void finish_view(const struct vice_foreign *own, struct machine_view *view)
{
    static const uint8_t order[] = {REGISTER_A, REGISTER_X, REGISTER_Y, REGISTER_S, REGISTER_FLAGS};
    const uint16_t *const registers = own->registers;
    const struct model_timing timing = model_timing(own->vice.wanted.model);
    for (size_t at = 0; at < sizeof order; ++at) {
        const int unreal = order[at] == REGISTER_FLAGS ? FLAG_BREAK | FLAG_UNUSED : 0;
        view->registers[at] = (uint8_t)(registers[order[at]] & ~unreal);
    }
    for (size_t cell = 0; cell < SCREEN_SIZE; ++cell) {
        view->colours[cell] %= 16;
    }
    view->pc = registers[REGISTER_PC];
    view->clock =
        ((own->scans - 1) * timing.lines + registers[REGISTER_LINE]) * timing.cycles_per_line +
        registers[REGISTER_CYCLE];
}

static bool read_machine(struct foreign_run *run, struct error *error)
{
    struct monitor *const monitor = &emulator_of(run)->monitor;
    struct dump *const dump = run->dump;
    for (size_t at = 0; at < dump->shape.count; ++at) {
        const struct extent extent = dump->shape.extents[at];
        for (uint32_t first = extent.first; first < extent.end; first += MOST_AT_ONCE) {
            const uint32_t left = extent.end - first;
            monitor_read(monitor, (uint16_t)first, left < MOST_AT_ONCE ? left : MOST_AT_ONCE,
                         dump->memory + first);
        }
    }
    if (run->mapped.map.colour == C64_COLOUR) {
        monitor_read_chips(monitor, C64_COLOUR, SCREEN_CELLS, dump->memory + C64_COLOUR);
    }
    monitor_read(monitor, C64_VERDICT, 1, &run->verdict.grade);
    if (run->view != NULL) {
        queue_view(monitor, run->view);
    }
    const bool ok = monitor_flush(monitor, error);
    if (ok && run->view != NULL) {
        finish_view(owner_of(run), run->view);
    }
    return ok;
}

/* The device that the monitor drives holds three more lines low, which a ROM takes for keys. */
static void attach_joystick(struct emulator *emulator, int port, bool attaches)
{
    enum {
        MONITOR_DEVICE = 37
    };
    monitor_set_resource(&emulator->monitor, port == 1 ? "JoyPort1Device" : "JoyPort2Device",
                         attaches ? MONITOR_DEVICE : 0);
}

static void attach_joysticks(struct emulator *emulator, bool attaches)
{
    attach_joystick(emulator, emulator->options.joystick_port, attaches);
    if (emulator->options.has_joy2) {
        attach_joystick(emulator, 3 - emulator->options.joystick_port, attaches);
    }
}

/* Gives VICE the very start that the built-in machine has: see autostart.h. */
static bool copy_start(struct vice_foreign *own, struct started_machine *started,
                       struct error *error)
{
    struct emulator *const emulator = &own->vice.emulator;
    struct monitor *const monitor = &emulator->monitor;
    attach_joysticks(emulator, false);
    monitor_set_resource(monitor, "RAMInitRandomChance",
                         0); /* the free ROMs read RAM as they find it */
    monitor_add_stop(monitor, 0, UINT16_MAX, ON_EXECUTE, &own->line_stop);
    monitor_add_stop(monitor, VERDICT_PORT, VERDICT_PORT, ON_STORE, &own->verdict_stop);
    if (!monitor_flush(monitor, error)) {
        return false;
    }
    if (own->line_stop.size < 4 || own->verdict_stop.size < HIT_COUNT + 4) {
        return FAIL(error, STATUS_NO_TOOL, "VICE does not describe its checkpoint");
    }
    /* The reset sets it going, and it stops at the ROM's first instruction. */
    monitor->has_hit = false;
    monitor_queue(monitor, MONITOR_RESET, (uint8_t[]){HARD_RESET}, 1, NULL);
    bool ok = monitor_flush(monitor, error) && monitor_await_hit(monitor, 20000, error);
    while (ok && own->scans < started->scans) {
        ok = run_scan(&own->run, error);
    }
    for (uint32_t first = 0; ok && first < C64_MEMORY_SIZE; first += 256) {
        monitor_write_ram(monitor, (uint16_t)first, machine_ram(&started->machine, (uint16_t)first),
                          256);
        if (first >= COLOUR_RAM && first < CIA_1) {
            monitor_write_chips(monitor, (uint16_t)first,
                                machine_io(&started->machine, (uint16_t)first), 256);
        }
        ok = first % 0x2000 != 0x1F00 || monitor_flush(monitor, error);
    }
    monitor_write_ram(monitor, PORT_DIRECTION, started->machine.state.banks.under_port, 2);
    own->run.verdict.has_status = false;
    if (own->run.foreign->stepping == STEP_BY_INPUT) {
        monitor_delete_stop(monitor, &own->line_stop);
        monitor_delete_stop(monitor, &own->verdict_stop);
        return ok;
    }
    attach_joysticks(emulator, true);
    emulator->sticks = UINT16_MAX;
    emulator_set_joystick(emulator, 0);
    return ok;
}

static bool start(struct foreign_run *run, const struct target_options *options, uint16_t sticks,
                  struct error *error)
{
    struct vice *const vice = &owner_of(run)->vice;
    vice->wanted.first_joy = sticks;
    vice->wanted.has_joy2 = run->has_joy2;
    if ((run->foreign->stepping == STEP_BY_INPUT || run->has_lines || options->is_followed) &&
        !vice_open_guide(owner_of(run), options, error)) {
        return false;
    }
    if (run->foreign->stepping == STEP_BY_SYNC) {
        return vice_start(vice, run->foreign->sync, error);
    }
    struct started_machine *const started = memory_new(1, sizeof *started);
    struct target_options no_drive = *options;
    no_drive.disk = &(struct disk){.condition = DISK_NO_DRIVE};
    vice->wanted.prg = NULL;
    const bool ok = foreign_start_machine(started, &no_drive, error) &&
                    vice_start(vice, 0, error) && copy_start(owner_of(run), started, error);
    if (options->vice_version != NULL) {
        *options->vice_version = vice->emulator.version;
    }
    free(started);
    return ok;
}

static bool foreign_step(struct target *target, const struct game_input *frame_input,
                         struct error *error)
{
    struct vice_foreign *const own = (struct vice_foreign *)target;
    if (!vice_step_guide(own, frame_input, error) ||
        !foreign_run_step(&own->run, frame_input, error)) {
        return false;
    }
    if (own->run.has_lines && !target->asking.is_by_input) {
        own->run.asks.kinds = builtin_foreign_of(own->guide)->run.asks.kinds;
        asks_tell(&own->run);
    }
    return true;
}

static const struct snapshot *foreign_read(struct target *target, struct error *error)
{
    return foreign_run_read(&((struct vice_foreign *)target)->run, error);
}

static bool foreign_picture(struct target *target, struct picture *picture, struct error *error)
{
    return emulator_picture(&((struct vice *)target)->emulator, picture, error);
}

static void foreign_target_close(struct target *target)
{
    struct vice_foreign *const own = (struct vice_foreign *)target;
    foreign_run_close(&own->run);
    target_close(own->guide);
    free(own->line_stop.bytes);
    free(own->verdict_stop.bytes);
    vice_close(target);
}

struct target *vice_foreign_open(const struct target_options *options, struct error *error)
{
    static const struct target_type type = {"vice",
                                            SUBJECT_FOREIGN,
                                            .step = foreign_step,
                                            .read = foreign_read,
                                            .close = foreign_target_close,
                                            .picture = foreign_picture};
    static const struct foreign_driver driver = {
        start,           set_joystick, run_scan,  run_to,    read_clock, read_machine,
        vice_run_to_ask, vice_answer,  vice_peek, vice_poke, NULL};
    struct vice_foreign *const own =
        (struct vice_foreign *)vice_new(sizeof *own, &type, options, error);
    if (!foreign_run_open(&own->run, &driver, &own->vice.target, options, error)) {
        target_close(&own->vice.target);
        return NULL;
    }
    return &own->vice.target;
}
