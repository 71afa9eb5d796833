#include "target/builtin/interrupt_log.h"

#include <string.h>

enum {
    ACKNOWLEDGE = 0x19,
    FIRST_COLOUR_REGISTER = 0x20
};

struct interrupt_log *interrupt_log_new(const struct map *variables)
{
    struct interrupt_log *const log = memory_new(1, sizeof *log);
    log->variables = variables;
    for (size_t at = 0; at < variables->count; ++at) {
        for (uint8_t byte = 0; byte < variables->variables[at].width; ++byte) {
            log->is_variable[variables->variables[at].addresses[byte]] = true;
        }
    }
    return log;
}

static bool is_change(const struct interrupt_log *log, uint32_t place, uint8_t value)
{
    const struct log_list *const list = &log->lists[place];
    return (list->count == 0 || log->changes[list->last].value != value) &&
           interrupt_log_has_room(log, place);
}

static void add_change(struct interrupt_log *log, const struct machine *machine, uint32_t place,
                       uint8_t value, uint16_t pc)
{
    struct log_list *const list = &log->lists[place];
    const uint32_t added = ++log->count;
    const uint64_t scan = machine->cpu.state.clock / machine->state.vic.scan_cycles;
    log->changes[added] = (struct logged_change){0, log->frame, (uint32_t)scan, pc, value};
    *(list->count++ == 0 ? &list->first : &log->changes[list->last].next) = added;
    list->last = added;
    log->is_full = added == LOG_MAX_CHANGES - 1;
}

/* A split screen repeats its values in each scan, and a slow build has more scans to a frame. */
static bool is_new_in_vic(struct interrupt_log *log, uint8_t reg, uint8_t value)
{
    const uint32_t count = log->lists[LOG_VIC + reg].count;
    if (memchr(log->recent[reg], value, count < LOG_RECENT ? count : LOG_RECENT) != NULL) {
        return false;
    }
    log->recent[reg][count % LOG_RECENT] = value;
    return true;
}

void interrupt_log_register(struct interrupt_log *log, struct machine *machine, uint16_t address,
                            uint16_t pc)
{
    const uint8_t reg = (uint8_t)address;
    uint8_t value = *machine_io(machine, address);
    if (address >= SID_AREA) {
        if (reg < SID_REGISTER_COUNT && is_change(log, LOG_SID + reg, value)) {
            add_change(log, machine, LOG_SID + reg, value, pc);
            log->has_changed_sound = true;
        }
    } else if (reg < VIC_REGISTER_COUNT && reg != VIC_MEMORY && reg != ACKNOWLEDGE) {
        value = reg >= FIRST_COLOUR_REGISTER ? value % 16 : value;
        if (is_change(log, LOG_VIC + reg, value) && is_new_in_vic(log, reg, value)) {
            add_change(log, machine, LOG_VIC + reg, value, pc);
        }
    }
}

static void look_at_memory(struct interrupt_log *log, struct machine *machine)
{
    const uint32_t screen = machine->state.banks.vic_bank * (uint32_t)BANK_SIZE +
                            *machine_io(machine, IO_AREA + VIC_MEMORY) / 16U * SCREEN_SIZE;
    for (uint32_t at = log->write_count; at-- > 0;) {
        const uint16_t address = log->writes[at].address;
        const bool is_io = banks_view(&machine->state.banks, address) == VIEW_IO;
        uint32_t place = address;
        if (is_io && (uint16_t)(address - COLOUR_RAM) < SCREEN_CELLS) {
            place = LOG_COLOUR + (uint16_t)(address - COLOUR_RAM);
        } else if (!is_io && address - screen < SCREEN_CELLS) {
            place = LOG_SCREEN + address - screen;
        } else if (is_io || !log->is_variable[address]) {
            continue;
        }
        const uint8_t value =
            is_io ? *machine_io(machine, address) % 16 : *machine_ram(machine, address);
        if (is_change(log, place, value)) {
            add_change(log, machine, place, value, log->writes[at].pc);
        }
    }
}

void interrupt_log_end_interrupt(struct interrupt_log *log, struct machine *machine)
{
    log->is_full |= log->write_count > LOG_MAX_WRITES;
    if (!log->is_full) {
        look_at_memory(log, machine);
    }
    log->write_count = 0;
    /* Not before the first sound, which waits for the program to start. */
    log->silent_interrupts += log->silent_interrupts > 0 && log->silent_interrupts < UINT8_MAX;
    if (log->has_changed_sound) {
        const uint8_t gap = (uint8_t)(log->silent_interrupts - 1);
        if (log->silent_interrupts > 0 && is_change(log, LOG_TEMPO, gap)) {
            add_change(log, machine, LOG_TEMPO, gap, 0);
        }
        log->silent_interrupts = 1;
        log->has_changed_sound = false;
    }
}
