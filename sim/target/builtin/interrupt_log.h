/*
 * The changes that a foreign program's interrupts make, in order. A fast build and a slow one make
 * them in different frames, but for most registers and bytes they make the same ones.
 */
#ifndef SIM_TARGET_BUILTIN_INTERRUPT_LOG_H
#define SIM_TARGET_BUILTIN_INTERRUPT_LOG_H

#include "hardware/c64/machine.h"
#include "subject/map.h"

/* What is changed. Below the first of these, it is the address of a variable's byte. */
enum log_place {
    LOG_VIC = C64_MEMORY_SIZE,
    LOG_SID = LOG_VIC + VIC_REGISTER_COUNT,
    LOG_TEMPO = LOG_SID + SID_REGISTER_COUNT, /* interrupts from one new sound to the next */
    LOG_COLOUR,
    LOG_SCREEN = LOG_COLOUR + SCREEN_CELLS, /* whichever is shown */
    LOG_PLACES = LOG_SCREEN + SCREEN_CELLS
};

enum log_limits {
    LOG_MAX_CHANGES = 65536,
    LOG_MAX_OF_REGISTER = 4096,
    LOG_MAX_OF_BYTE = 512,
    LOG_MAX_WRITES = 16384, /* of one interrupt */
    LOG_RECENT = 8
};

struct logged_change {
    uint32_t next; /* the same place's, or 0 */
    uint32_t frame;
    uint32_t scan;
    uint16_t pc; /* in the program's own source, if it came from there; 0 for LOG_TEMPO */
    uint8_t value;
};

struct interrupt_log {
    const struct map *variables;
    uint32_t frame;
    bool is_full;
    uint32_t count;
    struct logged_change changes[LOG_MAX_CHANGES]; /* from 1 */
    struct log_list {
        uint32_t first;
        uint32_t last;
        uint32_t count;
    } lists[LOG_PLACES];

    bool is_variable[C64_MEMORY_SIZE];
    uint8_t recent[VIC_REGISTER_COUNT][LOG_RECENT];
    bool has_changed_sound;
    uint32_t silent_interrupts;
    uint32_t write_count;
    struct noted_write {
        uint16_t address;
        uint16_t pc;
    } writes[LOG_MAX_WRITES]; /* this interrupt's */
};

/* Free it with free. */
struct interrupt_log *interrupt_log_new(const struct map *variables);

/* Memory is read when the interrupt ends, since an optimiser may drop all but the last write. */
static inline void interrupt_log_note(struct interrupt_log *log, uint16_t address, uint16_t pc)
{
    log->writes[log->write_count++ % LOG_MAX_WRITES] = (struct noted_write){address, pc};
}

/* `address` is the register's first. */
void interrupt_log_register(struct interrupt_log *log, struct machine *machine, uint16_t address,
                            uint16_t pc);
void interrupt_log_end_interrupt(struct interrupt_log *log, struct machine *machine);

/* Whether changes to this place are still being logged. */
static inline bool interrupt_log_has_room(const struct interrupt_log *log, uint32_t place)
{
    const bool is_register = place >= LOG_VIC && place < LOG_COLOUR;
    return !log->is_full &&
           log->lists[place].count < (is_register ? LOG_MAX_OF_REGISTER : LOG_MAX_OF_BYTE);
}

#endif
