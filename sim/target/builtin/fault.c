#include "target/builtin/fault.h"

#include "formats/symbols/labels.h"

static const struct {
    const char *before; /* the address, if there is anything after it */
    const char *after;
    bool is_unmodelled; /* and so perhaps no mistake */
} wordings[] = {
    [FAULT_JAM] = {"jams the processor", NULL, false},
    [FAULT_HANG] = {"hangs", NULL, false},
    [FAULT_STRAY_JUMP] = {"runs away into memory that holds no code", NULL, false},
    [FAULT_RESTART] = {"starts again", NULL, false},
    [FAULT_STACK] = {"overflows the hardware stack", NULL, false},
    [FAULT_C_STACK] = {"overflows the C stack", NULL, false},
    [FAULT_WRITE_TO_CODE] = {"writes into code or constants at ", "", false},
    [FAULT_WRITE_OUTSIDE] = {"writes ", ", outside the game's own memory", false},
    [FAULT_WRITE_PAST_ARRAY] = {"writes ", ", past the end of an array", false},
    [FAULT_CLOBBERED_TEMPORARY] = {"overwrites the temporary ", " in an interrupt", false},
    [FAULT_UNWRITTEN_READ] = {"reads ", ", which was never written", false},
    [FAULT_UNSET_LOCAL] = {"uses a local variable that was never written", NULL, false},
    [FAULT_UNKNOWN_READ] = {"reads ", "", true},
    [FAULT_UNKNOWN_CALL] = {"runs ", "", true},
    [FAULT_NEEDS_TRUE_DRIVE] = {"needs a true drive, as a fast loader does", NULL, true},
    [FAULT_NEEDS_REU] = {"needs a RAM expansion unit", NULL, true},
    [FAULT_NEEDS_CARTRIDGE] = {"needs a cartridge", NULL, true},
};

static const char *hardware_at(uint16_t address)
{
    return address >= 0xE000                                  ? "the KERNAL ROM"
           : address < 0xD000                                 ? "the BASIC ROM"
           : address < 0xD400 && address % 64 / 2 == 0x1E / 2 ? "a collision register"
                                                              : "the character ROM";
}

void fault_explain(const struct fault *fault, const struct labels *labels, struct error *error)
{
    const bool is_mistake = !wordings[fault->kind].is_unmodelled;
    const char *const after = wordings[fault->kind].after;
    char place[128];
    char address[128] = "";
    labels_describe(labels, fault->pc, place, sizeof place);
    if (fault->kind == FAULT_WRITE_TO_CODE) {
        labels_describe(labels, fault->address, address, sizeof address);
    } else if (after != NULL && is_mistake) {
        snprintf(address, sizeof address, "$%04X", fault->address);
    } else if (after != NULL) {
        snprintf(address, sizeof address, "$%04X (%s)", fault->address,
                 hardware_at(fault->address));
    }
    const struct fault located = {fault->kind, fault->pc, fault->address,
                                  labels_routine(labels, fault->pc)};
    error_set_fault(error, located, "%s%s%s, with the program counter at %s%s",
                    wordings[fault->kind].before, address, after != NULL ? after : "", place,
                    is_mistake ? ""
                    : fault->kind < FAULT_NEEDS_TRUE_DRIVE
                        ? "; a game may not, since the host has no such thing"
                    : fault->kind > FAULT_NEEDS_TRUE_DRIVE
                        ? "; the built-in machine has none, so run it in VICE"
                        : "; the built-in machine has none, so use --on vice --true-drive");
    if (fault->kind >= FAULT_NEEDS_TRUE_DRIVE) {
        error->status = STATUS_BAD_INPUT;
        error_prefix(error, "the program ");
    }
}
