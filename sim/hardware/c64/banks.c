#include "hardware/c64/banks.h"

#include <string.h>

#include "hardware/c64/machine.h"

enum {
    LINES_BASIC = 0x03, /* both */
    LINE_KERNAL = 0x02,
    LINE_IO = 0x04, /* or else the character ROM; either only with one of the lines above */
    LINES_PULLED_UP = 0x17,
    LINES_UNCONNECTED = 0xC8,
    FADE_CYCLES = 350000,
    IO_PAGES_TO_OPEN = 0x0F11, /* $D0, $D4 and $D8 to $DB */
    BUS_GUARDS = GUARD_BUS_READ | GUARD_BUS_WRITE
};

/*
 * The VIC-II fetches codes, colours and sprites while the processor is stalled, and catches up
 * then. Only what it fetches while the processor runs needs a guard.
 */
enum video_bytes {
    VIDEO_NONE = 0,
    VIDEO_LAST, /* the byte that it shows when idle */
    VIDEO_ALL
};

static bool is_switched(uint16_t address)
{
    return address >= BASIC_ROM && address / 0x1000 != 0xC;
}

static void guard_io_page(struct machine *machine, uint16_t first)
{
    struct cpu *const cpu = &machine->cpu;
    if (first >= COLOUR_RAM) {
        cpu_guard(cpu, first, 256, GUARD_BUS_READ);
        return;
    }
    cpu_guard(cpu, first, 256, BUS_GUARDS);
    /* A register that only holds what it is given is plain memory, and costs nothing. */
    for (uint8_t reg = 0; first == IO_AREA && reg < VIC_REGISTER_COUNT; ++reg) {
        const bool is_hit = reg == VIC_SPRITE_HIT_SPRITE || reg == VIC_SPRITE_HIT_BACKGROUND;
        const bool is_heard = machine->state.vic.memory != NULL || vic_times_by(reg) || is_hit;
        cpu->state.guards[first + reg] &= (uint8_t) ~(
            (is_heard ? 0 : GUARD_BUS_WRITE) | (vic_reads_as_written(reg) ? GUARD_BUS_READ : 0));
    }
}

static void guard_video(struct machine *machine, uint8_t page)
{
    const uint8_t video = machine->state.banks.video_bytes[page];
    if (video != VIDEO_NONE) {
        const uint16_t size = video == VIDEO_ALL ? 256 : 1;
        cpu_guard(&machine->cpu, (uint16_t)(page * 256 + 256 - size), size, GUARD_BUS_WRITE);
    }
}

static void guard_page(struct machine *machine, uint8_t page)
{
    struct cpu *const cpu = &machine->cpu;
    const struct banks *const banks = &machine->state.banks;
    const uint16_t first = (uint16_t)(page * 256);
    if (!is_switched(first)) {
        cpu_unguard(cpu, first, 256, GUARD_BUS_WRITE);
        cpu_guard(cpu, PORT_DIRECTION, 2, GUARD_BUS_WRITE);
        guard_video(machine, page);
        return;
    }
    cpu_unguard(cpu, first, 256, BUS_GUARDS);
    if (!banks_is_open(banks, first)) {
        cpu_guard(cpu, first, 256,
                  first / 0x1000 == IO_AREA / 0x1000 ? BUS_GUARDS : GUARD_BUS_READ);
    } else if (banks_view(banks, first) == VIEW_IO) {
        guard_io_page(machine, first);
        return;
    } else if (banks_view(banks, first) == VIEW_ROM) {
        cpu_guard(cpu, first, 256, GUARD_BUS_WRITE);
        if (page == KERNAL_CALLS / 256) {
            cpu_guard(cpu, KERNAL_CALLS, KERNAL_CALLS_END - KERNAL_CALLS, GUARD_BUS_READ);
        }
    }
    guard_video(machine, page);
}

static void map_video_page(struct machine *machine, uint8_t page)
{
    static const uint8_t no_rom[256];
    struct vic_memory *const memory = &machine->vic_memory;
    const uint16_t first = (uint16_t)(page * 256);
    if (first / BANK_SIZE == machine->state.banks.vic_bank) {
        const bool is_rom = memory->has_character_rom && first % BANK_SIZE / 0x1000 == 1;
        memory->pages[page % 64] = !is_rom ? machine_ram(machine, first)
                                   : machine->roms != NULL
                                       ? machine->roms->characters + first % IO_SIZE
                                       : no_rom;
    }
    if (first >= COLOUR_RAM && first < CIA_1) {
        memory->colours[page % 4] = machine_io(machine, first);
    }
}

static void map_video(struct machine *machine)
{
    const uint8_t bank = machine->state.banks.vic_bank;
    machine->vic_memory.has_character_rom = bank % 2 == 0;
    machine->vic_memory.first_bytes =
        bank == 0 ? machine->state.banks.under_port : machine->cpu.state.memory + bank * BANK_SIZE;
    for (uint8_t page = 0; page < 64; ++page) {
        map_video_page(machine, (uint8_t)(bank * 64 + page));
    }
    for (uint8_t page = 0; page < 4; ++page) {
        map_video_page(machine, COLOUR_RAM / 256 + page);
    }
}

static void set_open(struct machine *machine, uint8_t page, bool opens)
{
    struct banks *const banks = &machine->state.banks;
    const uint16_t first = (uint16_t)(page * 256);
    const enum view view = banks_view(banks, first);
    uint8_t *const seen = machine->cpu.state.memory + first;
    uint8_t *const hidden = banks->hidden_ram + (first - BASIC_ROM);
    if (view != VIEW_RAM && opens) {
        memcpy(hidden, seen, 256);
        memcpy(seen, view == VIEW_IO ? banks->io + first % IO_SIZE : machine_rom(machine, first),
               256);
    } else if (view != VIEW_RAM) {
        if (view == VIEW_IO) {
            memcpy(banks->io + first % IO_SIZE, seen, 256);
        }
        memcpy(seen, hidden, 256);
    }
    banks->open[page / 16] ^= (uint16_t)(1 << page % 16);
    guard_page(machine, page);
    map_video_page(machine, page);
}

void banks_use(struct machine *machine, uint16_t address)
{
    struct banks *const banks = &machine->state.banks;
    if (!is_switched(address) || banks_is_open(banks, address) ||
        ++banks->uses[(address - BASIC_ROM) / 256] != 0) {
        return;
    }
    const enum view view = banks_view(banks, address);
    if (view == VIEW_IO ? IO_PAGES_TO_OPEN >> address / 256 % 16 & 1
                        : view == VIEW_RAM || machine->roms != NULL) {
        set_open(machine, (uint8_t)(address / 256), true);
    }
}

void banks_open_io(struct machine *machine)
{
    const struct banks *const banks = &machine->state.banks;
    for (uint32_t closed = IO_PAGES_TO_OPEN & ~(uint32_t)banks->open[IO_AREA / 0x1000];
         closed != 0 && banks_view(banks, IO_AREA) == VIEW_IO; closed &= closed - 1) {
        set_open(machine, (uint8_t)(IO_AREA / 256 + __builtin_ctz(closed)), true);
    }
}

static void set_view(struct machine *machine, uint16_t first, uint32_t size, enum view view)
{
    struct banks *const banks = &machine->state.banks;
    for (uint32_t block = first / 0x1000; block < (first + size) / 0x1000; ++block) {
        if (banks->views[block] == view) {
            continue;
        }
        while (banks->open[block] != 0) {
            set_open(machine, (uint8_t)(block * 16 + (uint32_t)__builtin_ctz(banks->open[block])),
                     false);
        }
        memset(banks->uses + (block * 16 - BASIC_ROM / 256), 0, 16);
        banks->views[block] = (uint8_t)view;
    }
}

/* What the port reads as lies in memory, so that reading it is no access to the bus. */
static void update_port(struct machine *machine)
{
    const struct banks *const banks = &machine->state.banks;
    const uint8_t inputs = LINES_PULLED_UP | (banks->charge & LINES_UNCONNECTED);
    const uint8_t lines =
        (uint8_t)((banks->output & banks->direction) | (inputs & ~banks->direction));
    cpu_poke(&machine->cpu, PORT_DIRECTION, banks->direction);
    cpu_poke(&machine->cpu, PORT_LINES, lines);
    set_view(machine, BASIC_ROM, ROM_SIZE,
             (lines & LINES_BASIC) == LINES_BASIC ? VIEW_ROM : VIEW_RAM);
    set_view(machine, IO_AREA, IO_SIZE,
             !(lines & LINES_BASIC) ? VIEW_RAM
             : lines & LINE_IO      ? VIEW_IO
                                    : VIEW_ROM);
    set_view(machine, KERNAL_ROM, ROM_SIZE, lines & LINE_KERNAL ? VIEW_ROM : VIEW_RAM);
}

void banks_write_port(struct machine *machine, uint16_t address, uint8_t value)
{
    struct banks *const banks = &machine->state.banks;
    const uint8_t was_driven = banks->direction;
    if (machine->state.vic.memory != NULL) {
        banks->under_port[address] = vic_bus_value(&machine->state.vic, machine->cpu.state.clock);
    }
    *(address == PORT_DIRECTION ? &banks->direction : &banks->output) = value;
    banks->charge =
        (uint8_t)((banks->charge & ~banks->direction) | (banks->output & banks->direction));
    for (uint8_t line = 6; line < 8; ++line) {
        if (banks->direction >> line & 1) {
            banks->fades_at[line - 6] = CLOCK_NEVER;
        } else if (was_driven >> line & 1) {
            banks->fades_at[line - 6] = machine->cpu.state.clock + FADE_CYCLES;
        }
    }
    update_port(machine);
}

void banks_fade_port(struct machine *machine)
{
    struct banks *const banks = &machine->state.banks;
    for (uint8_t line = 6; line < 8; ++line) {
        if (machine->cpu.state.clock >= banks->fades_at[line - 6]) {
            banks->fades_at[line - 6] = CLOCK_NEVER;
            banks->charge &= (uint8_t) ~(1 << line);
        }
    }
    update_port(machine);
}

void banks_power_on(struct machine *machine)
{
    struct banks *const banks = &machine->state.banks;
    banks->fades_at[0] = banks->fades_at[1] = CLOCK_NEVER;
    update_port(machine);
    for (size_t page = 0; page < 256; ++page) {
        guard_page(machine, (uint8_t)page);
    }
    banks_open_io(machine);
    map_video(machine);
}

/* The pages of graphics that the VIC-II is fetching, as first * 256 + count. 0 if none matter. */
static uint32_t choose_video(const struct machine *machine)
{
    const struct vic *const vic = &machine->state.vic;
    const uint8_t sprites =
        vic->registers[VIC_SPRITE_ENABLE] | vic->sprites_fetching | vic->display.sprites_shown;
    if (vic->memory == NULL || (vic->picture == NULL && sprites == 0)) {
        return 0;
    }
    const uint32_t count = vic->registers[VIC_CONTROL_Y] & CONTROL_Y_BITMAP ? 32 : 8;
    const uint32_t first = vic->registers[VIC_MEMORY] % 16U * 4 / count * count;
    return (machine->state.banks.vic_bank * 64U + first) * 256 + count;
}

static enum video_bytes video_bytes_of(uint32_t choice, uint32_t page)
{
    const uint32_t first = choice / 256;
    if (choice == 0 || page / 64 != first / 64 || page % 128 / 16 == 1) {
        return VIDEO_NONE; /* the last of those is the character ROM's place */
    }
    return page - first < choice % 256              ? VIDEO_ALL
           : page % 64 == 0x3F || page % 64 == 0x39 ? VIDEO_LAST
                                                    : VIDEO_NONE;
}

static void mark_video_page(struct machine *machine, uint32_t choice, uint32_t page)
{
    uint8_t *const marked = &machine->state.banks.video_bytes[page];
    if (video_bytes_of(choice, page) > *marked) {
        *marked = (uint8_t)video_bytes_of(choice, page);
        guard_video(machine, (uint8_t)page);
        cpu_shorten_run(&machine->cpu, 0); /* since the page may be the stack's */
    }
}

/* A guard is lifted only when it is next met, since a split screen soon wants it again. */
void banks_update_video(struct machine *machine)
{
    struct banks *const banks = &machine->state.banks;
    const uint8_t bank = ~cia_output(&machine->state.cias[1], CIA_PORT_A) & 3;
    if (bank != banks->vic_bank) {
        vic_run(&machine->state.vic, machine->cpu.state.clock);
        banks->vic_bank = bank;
        map_video(machine);
    }
    const uint32_t choice = choose_video(machine);
    if (choice != banks->video_choice) {
        banks->video_choice = choice;
        for (uint32_t page = 0; page < choice % 256; ++page) {
            mark_video_page(machine, choice, choice / 256 + page);
        }
        mark_video_page(machine, choice, bank * 64U + 0x39);
        mark_video_page(machine, choice, bank * 64U + 0x3F);
    }
}

void banks_write_ram(struct machine *machine, uint16_t address, uint8_t value)
{
    struct banks *const banks = &machine->state.banks;
    uint8_t *const marked = &banks->video_bytes[address / 256];
    uint8_t *const byte = machine_ram(machine, address);
    if (*marked != VIDEO_NONE && *byte != value) {
        vic_run(&machine->state.vic, machine->cpu.state.clock);
    }
    if (byte == machine->cpu.state.memory + address) {
        cpu_poke(&machine->cpu, address, value);
    } else {
        *byte = value;
    }
    if (*marked > video_bytes_of(banks->video_choice, address / 256U)) {
        *marked = (uint8_t)video_bytes_of(banks->video_choice, address / 256U);
        guard_page(machine, (uint8_t)(address / 256));
    }
}

void banks_refresh(struct machine *machine)
{
    map_video(machine);
    guard_page(machine, IO_AREA / 256);
    banks_update_video(machine);
}
