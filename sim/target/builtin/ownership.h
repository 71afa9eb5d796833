/*
 * An observer that checks which memory is a game's own, and which of that it has written. All of
 * it is kept in the processor's guards, so that a game which keeps the rules pays nothing.
 */
#ifndef SIM_TARGET_BUILTIN_OWNERSHIP_H
#define SIM_TARGET_BUILTIN_OWNERSHIP_H

#include "hardware/c64/machine.h"
#include "subject/sources.h"

struct area {
    uint16_t first;
    uint16_t size;
};

static inline bool area_holds(struct area area, uint32_t address)
{
    return address - area.first < area.size;
}

enum {
    OWNERSHIP_MAX_ALLOCATORS = 9
};

/* What a run has changed, beside the processor's guards. */
struct ownership_state {
    uint8_t unset; /* unset.c's: the registers that hold a value from an unwritten local */
    bool shows_io;
    uint8_t hidden_guards[IO_SIZE]; /* of the chips or the RAM under them, whichever is out */
};

struct ownership {
    struct observer observer;
    struct machine *machine;
    struct ownership_state run;

    struct area code; /* and constants */
    struct area zero_page;
    struct area variables;
    struct area state; /* the struct `game`, among the variables */
    struct area bank;  /* the part of it that the game draws in */
    struct area c_stack;
    struct area meter;    /* empty unless it grades itself */
    struct area tune;     /* empty without MUSIC */
    struct area tune_low; /* the list of what else the tune uses: see tune.inc */
    struct area under_rom;
    uint16_t c_stack_pointer;
    uint16_t service; /* port_service: the port has a few more places while it serves storage */
    /* cc65's routines that make room for locals: for Y bytes, and for 1 to 8. 0 if not linked. */
    uint16_t allocators[OWNERSHIP_MAX_ALLOCATORS];

    /* Read only when a write seems wrong, since they may show that it is not. */
    const struct program *program;
    struct sources sources;
    bool has_sources;
};

bool ownership_read(struct ownership *ownership, const struct program *program,
                    const struct game *game, bool is_grading, struct error *error);
void ownership_close(struct ownership *ownership);

/* At power on, with the PRG just loaded at `first`. */
void ownership_watch(struct ownership *ownership, struct machine *machine, uint16_t first,
                     size_t size);

#endif
