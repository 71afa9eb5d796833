#include "target/builtin/foreign.h"

#include <stdlib.h>
#include <string.h>

#include "base/channel.h"
#include "hardware/video/text.h"
#include "target/builtin/builtin.h"
#include "target/builtin/fault.h"
#include "target/foreign.h"
#include "target/input.h"
#include "target/machine_view.h"

enum {
    SCANS_TO_START = 300,      /* in which an error from BASIC is taken as a failure to start */
    FRAMES_BEFORE_PICTURE = 2, /* a picture is drawn only when it will be asked for */
    VICE_JOYSTICK_LINES = 0xE0 /* which the device that VICE's monitor drives holds low */
};

static struct builtin_foreign *owner_of(const struct foreign_run *run)
{
    return (struct builtin_foreign *)run->target;
}

static struct machine *machine_of(const struct foreign_run *run)
{
    return &owner_of(run)->started.machine;
}

bool builtin_foreign_check(const struct foreign_run *run, struct error *error)
{
    const struct fault *const fault = &machine_of(run)->state.fault;
    const struct watch *const watch = owner_of(run)->watch;
    if (fault->kind != FAULT_NONE && watch != NULL && watch->fault.status != STATUS_OK) {
        *error = watch->fault;
    } else if (fault->kind != FAULT_NONE) {
        fault_explain(fault, &run->foreign->labels, error);
    }
    return fault->kind == FAULT_NONE;
}

/* BASIC has code of its own in the zero page. */
static bool check_started(struct builtin_foreign *own, struct error *error)
{
    const struct machine *const machine = &own->started.machine;
    const uint8_t *const reached = machine->cpu.coverage.reached;
    own->is_running =
        own->is_running || memchr(reached + KERNAL_SCREEN, 1, BASIC_ROM - KERNAL_SCREEN);
    const int row = own->is_running ? -1 : autostart_find_text(machine, " ERROR");
    if (row < 0) {
        return true;
    }
    char text[SCREEN_COLUMNS + 1];
    screen_line_to_text(machine->cpu.state.memory + KERNAL_SCREEN + SCREEN_CELL(row, 0),
                        FONT_ROM_UPPER, text);
    return FAIL(error, STATUS_BAD_INPUT, "the program never starts: RUN gives \"%s\"%s", text,
                own->started.has_free_roms
                    ? ". The free ROMs have little of BASIC but SYS; name others with --roms"
                    : "");
}

static void set_joystick(struct foreign_run *run, uint16_t sticks)
{
    struct controls controls = machine_of(run)->state.controls;
    const struct game_input held = input_holding(sticks);
    const uint8_t lines = owner_of(run)->is_against_vice ? VICE_JOYSTICK_LINES : 0;
    controls.joysticks[run->foreign->joystick_port - 1] = held.joy | lines;
    controls.joysticks[2 - run->foreign->joystick_port] = held.joy2 | (run->has_joy2 ? lines : 0);
    machine_set_controls(machine_of(run), &controls);
}

static void choose_picture(struct builtin_foreign *own)
{
    const uint64_t frame = own->target.frame;
    const uint64_t interval = own->picture_interval;
    const bool draws =
        (interval != 0 && (frame + FRAMES_BEFORE_PICTURE) % interval <= FRAMES_BEFORE_PICTURE) ||
        (own->last_frame != 0 && frame + FRAMES_BEFORE_PICTURE >= own->last_frame);
    if (draws != (own->started.machine.state.vic.picture != NULL)) {
        machine_show(&own->started.machine, draws ? &own->picture : NULL);
    }
}

/* What makes a comparison with VICE say less than it seems to. */
static bool note_unsettled_reads(struct builtin_foreign *own, struct error *error)
{
    static const char *const notes[] = {
        "the SID's read-backs (both machines gave the cycle count, as a silent VICE does)",
        "a CIA's time of day, which the program reads and VICE jitters at random",
        "drive 8, which the program calls and neither machine had"};
    const struct machine *const machine = &own->started.machine;
    const uint8_t added = machine->state.unsettled_reads & (uint8_t)~own->unsettled_reads;
    own->unsettled_reads |= added;
    for (size_t bit = 0; bit < COUNT_OF(notes); ++bit) {
        if (added >> bit & 1) {
            buffer_list(&own->target.left_out, "%s", notes[bit]);
        }
    }
    return !(added & READ_DRIVE) || machine->disk->condition == DISK_NO_DRIVE ||
           FAIL(error, STATUS_BAD_INPUT,
                "the program calls drive 8 in frame %u. The built-in machine answers at once, and "
                "VICE "
                "does not, so their cycles cannot be compared from there on: leave out --disk",
                (unsigned)own->target.frame);
}

static bool run_scan(struct foreign_run *run, struct error *error)
{
    struct builtin_foreign *const own = owner_of(run);
    choose_picture(own);
    machine_of(run)->mimics_old_vice = own->vice_version != NULL && *own->vice_version < 0x0308;
    builtin_run_past_asks(own, machine_scan_end(machine_of(run)));
    return builtin_foreign_check(run, error) &&
           (own->target.frame > SCANS_TO_START || check_started(own, error)) &&
           (!own->is_against_vice || note_unsettled_reads(own, error));
}

static bool run_to_stop(struct foreign_run *run, uint64_t limit, struct error *error)
{
    struct machine *const machine = machine_of(run);
    if (builtin_run_past_asks(owner_of(run), machine->cpu.state.clock + limit) == MACHINE_AT_TIME) {
        machine_fail(machine, FAULT_HANG, machine->cpu.state.pc);
    }
    run->pc = machine_of(run)->cpu.state.pc;
    return builtin_foreign_check(run, error);
}

static bool run_to(struct foreign_run *run, uint16_t address, struct error *error)
{
    struct cpu *const cpu = &machine_of(run)->cpu;
    choose_picture(owner_of(run));
    if (address == run->foreign->sync) {
        return run_to_stop(run, BUILTIN_FRAME_LIMIT, error);
    }
    cpu_guard(cpu, address, 1, GUARD_STOP);
    const bool ok = run_to_stop(run, BUILTIN_FRAME_LIMIT, error);
    cpu_unguard(cpu, address, 1, GUARD_STOP);
    return ok;
}

static bool read_clock(struct foreign_run *run, uint32_t *clock, struct error *error)
{
    (void)error;
    *clock = (uint32_t)machine_of(run)->cpu.state.clock;
    return true;
}

static void copy_ram(struct machine *machine, uint32_t first, uint32_t size, uint8_t *to)
{
    for (uint32_t at = first, end = 0; at < first + size; at = end) {
        end = at < BASIC_ROM ? BASIC_ROM : at / 256 * 256 + 256;
        end = end < first + size ? end : first + size;
        memcpy(to + at, machine_ram(machine, (uint16_t)at), end - at);
    }
}

/* All that two builds are compared by. */
static void copy_shown_ram(struct machine *machine, struct machine_view *view)
{
    const struct extent graphics = view_graphics(view);
    copy_ram(machine, view_screen(view), SCREEN_SIZE, view->ram);
    copy_ram(machine, graphics.first, graphics.end - graphics.first, view->ram);
    for (uint32_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        copy_ram(machine, view_sprite_shape(view, sprite), SHAPE_SIZE, view->ram);
    }
}

static void read_view(struct machine *machine, struct machine_view *view, bool needs_all_ram)
{
    const struct cpu_state *const cpu = &machine->cpu.state;
    for (size_t page = 0; page < SCREEN_SIZE; page += 256) {
        memcpy(view->colours + page, machine_io(machine, (uint16_t)(COLOUR_RAM + page)), 256);
    }
    for (size_t cell = 0; cell < SCREEN_SIZE; ++cell) {
        view->colours[cell] %= 16;
    }
    for (size_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        view->vic[reg] = machine_peek_io(machine, (uint16_t)(IO_AREA + reg));
    }
    for (size_t reg = 0; reg < CIA_REGISTER_COUNT; ++reg) {
        view->cias[0][reg] = machine_peek_io(machine, (uint16_t)(CIA_1 + reg));
        view->cias[1][reg] = machine_peek_io(machine, (uint16_t)(CIA_2 + reg));
    }
    memcpy(view->sid, machine->state.sid.registers, sizeof view->sid);
    memcpy(view->registers, (uint8_t[]){cpu->a, cpu->x, cpu->y, (uint8_t)cpu->s, cpu_flags(cpu)},
           sizeof view->registers);
    view->pc = cpu->pc;
    view->clock = cpu->clock;
    if (needs_all_ram) {
        copy_ram(machine, 0, C64_MEMORY_SIZE, view->ram);
    } else {
        copy_shown_ram(machine, view);
    }
}

static bool read_machine(struct foreign_run *run, struct error *error)
{
    (void)error;
    struct machine *const machine = machine_of(run);
    struct dump *const dump = run->dump;
    for (size_t at = 0; at < dump->shape.count; ++at) {
        const struct extent extent = dump->shape.extents[at];
        copy_ram(machine, extent.first, extent.end - extent.first, dump->memory);
        for (uint32_t address = extent.first; address < extent.end;) {
            if (banks_view(&machine->state.banks, (uint16_t)address) == VIEW_RAM) {
                address = address / 0x1000 * 0x1000 + 0x1000;
            } else {
                dump->memory[address] = machine_peek(machine, (uint16_t)address);
                ++address;
            }
        }
    }
    for (size_t cell = 0; run->mapped.map.colour == C64_COLOUR && cell < SCREEN_CELLS; ++cell) {
        dump->memory[C64_COLOUR + cell] = *machine_io(machine, (uint16_t)(C64_COLOUR + cell));
    }
    run->verdict = (struct foreign_verdict){machine->state.has_verdict, machine->state.verdict,
                                            machine->cpu.state.memory[C64_VERDICT]};
    if (run->view != NULL) {
        read_view(machine, run->view, owner_of(run)->watch == NULL);
    }
    return true;
}

static bool start(struct foreign_run *run, const struct target_options *options, uint16_t sticks,
                  struct error *error)
{
    struct builtin_foreign *const own = owner_of(run);
    struct target_options with_disk = *options;
    with_disk.disk = options->disk != NULL ? options->disk : &own->fresh_disk;
    if (options->true_drive) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "the built-in machine has no true drive: --true-drive goes with vice");
    }
    cpu_translate(&own->started.machine.cpu);
    if (!foreign_start_machine(&own->started, &with_disk, error)) {
        return false;
    }
    snprintf(own->target.description, sizeof own->target.description,
             "the built-in machine with %s", own->started.roms_name);
    machine_of(run)->mimics_vice = options->is_against_vice;
    own->delays.state = own->longest_delay = options->longest_delay;
    own->delays_interrupts = options->delays_interrupts;
    if (options->is_followed) {
        own->watch = watch_new(machine_of(run), options, &run->mapped.map);
        run->marks = own->watch->run.marks;
        run->notes = &own->watch->run.notes;
        own->target.asking.known = &own->watch->known;
    }
    if (run->foreign->stepping == STEP_BY_INPUT || run->has_lines) {
        builtin_find_asks(own);
    }
    set_joystick(run, sticks);
    if (run->foreign->stepping != STEP_BY_SYNC) {
        return true;
    }
    cpu_guard(&machine_of(run)->cpu, run->foreign->sync, 1, GUARD_STOP);
    return run_to_stop(run, BUILTIN_START_LIMIT, error);
}

static bool foreign_step(struct target *target, const struct game_input *frame_input,
                         struct error *error)
{
    struct builtin_foreign *const own = builtin_foreign_of(target);
    if (own->watch != NULL) {
        watch_begin_step(own->watch, target->frame, frame_input);
    }
    own->started.machine.state.sid_log.count = 0;
    return foreign_run_step(&own->run, frame_input, error);
}

static const struct snapshot *foreign_read(struct target *target, struct error *error)
{
    struct builtin_foreign *const own = (struct builtin_foreign *)target;
    struct snapshot *const snapshot = &own->run.mapped.snapshot;
    if (foreign_run_read(&own->run, error) == NULL) {
        return NULL;
    }
    snapshot->c64.sid = own->started.machine.state.sid.registers;
    snapshot->c64.sid_log = &own->started.machine.state.sid_log;
    snapshot->character_rom = own->started.roms.characters;
    return snapshot;
}

/* If this frame was not drawn, it is the picture of the scans that would follow. */
static bool foreign_picture(struct target *target, struct picture *picture, struct error *error)
{
    (void)error;
    struct builtin_foreign *const own = (struct builtin_foreign *)target;
    struct machine *const machine = &own->started.machine;
    if (machine->state.vic.picture == NULL) {
        struct foreign_saved *const saved = memory_new(1, sizeof *saved);
        struct disk *const disk = machine->disk;
        struct disk copy;
        disk_copy(&copy, disk);
        machine->disk = &copy;
        builtin_foreign_save(own, saved);
        own->finder.is_on = false;
        machine_show(machine, &own->picture);
        const uint64_t end = machine_scan_end(machine) + machine->state.vic.scan_cycles;
        while (machine_run(machine, end) == MACHINE_AT_STOP) {
        }
        vic_run(&machine->state.vic, end);
        machine->state.vic.picture = NULL;
        builtin_foreign_restore(own, saved);
        own->finder.is_on = true;
        machine->disk = disk;
        disk_close(&copy);
        free(saved);
    }
    *picture = own->picture;
    return true;
}

static void save_to_bytes(const struct target *target, struct buffer *to)
{
    const struct builtin_foreign *const own = (const struct builtin_foreign *)target;
    struct machine_saved *const saved = memory_new(1, sizeof *saved);
    machine_save(&own->started.machine, saved);
    buffer_append(to, saved, sizeof *saved);
    buffer_append(to, &own->run, sizeof own->run);
    buffer_append(to, &target->asking, sizeof target->asking);
    buffer_append(to, &own->picture, sizeof own->picture);
    message_add_part(to, message_of(&own->started.machine.disk->image));
    free(saved);
}

static void restore_from_bytes(struct target *target, struct message *from)
{
    struct builtin_foreign *const own = (struct builtin_foreign *)target;
    struct machine_saved *const saved = memory_new(1, sizeof *saved);
    const struct mapped mapped = own->run.mapped; /* which may have grown since */
    message_take(from, saved, sizeof *saved);
    machine_restore(&own->started.machine, saved);
    message_take(from, &own->run, sizeof own->run);
    own->run.mapped = mapped;
    message_take(from, &target->asking, sizeof target->asking);
    message_take(from, &own->picture, sizeof own->picture);
    picture_begin_c64(&own->picture, target->model); /* at frame 0 it had no size yet */
    const struct message image = message_take_part(from);
    own->started.machine.disk->image.size = 0;
    buffer_append(&own->started.machine.disk->image, image.bytes, image.size);
    free(saved);
}

static void foreign_target_close(struct target *target)
{
    struct builtin_foreign *const own = (struct builtin_foreign *)target;
    drive_settle(&own->started.machine.state.drive, own->started.machine.disk);
    cpu_close(&own->started.machine.cpu);
    foreign_run_close(&own->run);
    disk_close(&own->fresh_disk);
    watch_free(own->watch);
    free(own->ask_sites.bytes);
    free(own);
}

struct target *builtin_foreign_open(const struct target_options *options, struct error *error)
{
    static const struct target_type type = {"6502",
                                            SUBJECT_FOREIGN,
                                            .step = foreign_step,
                                            .read = foreign_read,
                                            .close = foreign_target_close,
                                            .picture = foreign_picture,
                                            .save = save_to_bytes,
                                            .restore = restore_from_bytes};
    static const struct foreign_driver driver = {
        start,        set_joystick, run_scan,           run_to,
        read_clock,   read_machine, builtin_run_to_ask, builtin_answer,
        builtin_peek, builtin_poke, builtin_press_keys};
    struct builtin_foreign *const own = memory_new(1, sizeof *own);
    own->target.type = &type;
    own->is_against_vice = options->is_against_vice;
    own->vice_version = options->vice_version;
    own->picture_interval = options->picture_interval;
    own->last_frame = options->draws && options->plan != NULL ? input_length(options->plan) : 0;
    if (!foreign_run_open(&own->run, &driver, &own->target, options, error)) {
        foreign_target_close(&own->target);
        return NULL;
    }
    return &own->target;
}

struct machine *builtin_foreign_machine(struct target *target)
{
    return &((struct builtin_foreign *)target)->started.machine;
}
