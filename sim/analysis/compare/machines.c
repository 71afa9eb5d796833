/* Two C64s that run one program from the same start: everything that can be read from outside. */
#include <string.h>

#include "analysis/compare/difference.h"

enum {
    CIA_FLAGS = 13
};

/* `first` is the address of the first byte. */
static void compare_bytes(const uint8_t *ours, const uint8_t *theirs, size_t size, enum part part,
                          const char *name, uint32_t first, struct differences *found)
{
    if (memcmp(ours, theirs, size) == 0) {
        return;
    }
    for (uint32_t at = 0; at < size; ++at) {
        if (ours[at] != theirs[at]) {
            differences_add(found, part, at, ours[at], theirs[at], "%s $%04X", name,
                            (unsigned)(first + at));
        }
    }
}

static void compare_number(int64_t ours, int64_t theirs, const char *name,
                           struct differences *found)
{
    if (ours != theirs) {
        differences_add(found, PART_MACHINE, 0, ours, theirs, "%s", name);
    }
}

void compare_machines(const struct machine_view *ours, const struct machine_view *theirs,
                      struct differences *found)
{
    static const char *const registers[] = {"A", "X", "Y", "stack pointer", "flags"};
    compare_number((int64_t)ours->clock, (int64_t)theirs->clock, "cycle count", found);
    compare_number(ours->pc, theirs->pc, "program counter", found);
    for (size_t at = 0; at < COUNT_OF(registers); ++at) {
        compare_number(ours->registers[at], theirs->registers[at], registers[at], found);
    }
    compare_bytes(ours->vic, theirs->vic, sizeof ours->vic, PART_VIC, "VIC", C64_VIC, found);
    compare_bytes(ours->sid, theirs->sid, sizeof ours->sid, PART_SID, "SID", C64_SID, found);
    for (uint32_t cia = 0; cia < COUNT_OF(ours->cias); ++cia) {
        uint8_t chips[2][sizeof *ours->cias];
        memcpy(chips[0], ours->cias[cia], sizeof *chips);
        memcpy(chips[1], theirs->cias[cia], sizeof *chips);
        /* VICE's monitor shows that an interrupt is asserted a cycle before a program could see it.
         */
        chips[0][CIA_FLAGS] &= 0x7F;
        chips[1][CIA_FLAGS] &= 0x7F;
        compare_bytes(chips[0], chips[1], sizeof *chips, PART_MACHINE, "CIA", 0xDC00 + 256 * cia,
                      found);
    }
    compare_bytes(ours->ram, theirs->ram, sizeof ours->ram, PART_MACHINE, "RAM", 0, found);
    compare_bytes(ours->colours, theirs->colours, sizeof ours->colours, PART_COLOUR, "colour RAM",
                  C64_COLOUR, found);
}

void machines_add_scope(struct scope *scope)
{
    static const char *const names[] = {"the cycle count", "the processor", "RAM", "colour RAM",
                                        "the VIC-II's, SID's and CIAs' registers"};
    for (size_t at = 0; at < COUNT_OF(names); ++at) {
        scope_add(scope, EVERY_FRAME, "%s", names[at]);
    }
}
