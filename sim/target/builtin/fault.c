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
    [FAULT_UNWRITTEN_READ] = {"reads ", ", which was never written", false},
    [FAULT_UNSET_LOCAL] = {"uses a local variable that was never written", NULL, false},
    [FAULT_UNKNOWN_READ] = {"reads ", "", true},
    [FAULT_UNKNOWN_WRITE] = {"writes ", "", true},
    [FAULT_UNKNOWN_CALL] = {"runs ", "", true},
    [FAULT_UNSTABLE_OPCODE] = {"runs an unstable opcode", NULL, true},
};

static const char *hardware_at(uint16_t address)
{
    static const char *const pages[16] = {"the VIC-II", "the VIC-II", "the VIC-II",  "the VIC-II",
                                          "the SID",    "the SID",    "the SID",     "the SID",
                                          "colour RAM", "colour RAM", "colour RAM",  "colour RAM",
                                          "CIA 1",      "CIA 2",      "a cartridge", "a cartridge"};
    if (address / 0x1000 == 0xD) {
        return pages[address / 256 % 16];
    }
    return address >= 0xE000 ? "the KERNAL ROM" : "the BASIC ROM";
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
    error_set_fault(
        error, located, "%s%s%s, with the program counter at %s%s", wordings[fault->kind].before,
        address, after != NULL ? after : "", place,
        is_mistake ? "" : "; the built-in machine does not model that, so use --against vice");
}
