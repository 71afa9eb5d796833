#include "hardware/c64/autostart.h"

#include <string.h>

enum {
    MAX_SCANS = 500,
    BASIC_VARIABLES = 0x2D, /* three pointers: variables, arrays, and the arrays' end */
    LOAD_END = 0xAE,
    LAST_DEVICE = 0xBA
};

int autostart_find_text(const struct machine *machine, const char *text)
{
    const uint8_t *const screen = machine->cpu.state.memory + KERNAL_SCREEN;
    for (size_t cell = SCREEN_CELLS - strlen(text) + 1; cell-- > 0;) {
        size_t at = 0;
        while (text[at] != '\0' && screen[cell + at] == text[at] % 64) {
            ++at;
        }
        if (text[at] == '\0') {
            return (int)cell / SCREEN_COLUMNS;
        }
    }
    return -1;
}

static bool wait_for_ready(struct machine *machine, uint32_t *scans)
{
    bool was_ready = false;
    for (*scans = 1; *scans <= MAX_SCANS; ++*scans) {
        if (machine_run(machine, machine_scan_end(machine)) == MACHINE_HALTED) {
            return false;
        }
        if (was_ready) {
            return true;
        }
        was_ready = autostart_find_text(machine, "READY.") >= 0;
    }
    return false;
}

bool autostart(struct machine *machine, const struct buffer *prg, uint32_t *scans,
               struct error *error)
{
    static const char command[] = "RUN\r";
    if (!wait_for_ready(machine, scans)) {
        return FAIL(error, STATUS_NO_TOOL,
                    "the ROMs do not start: they never print READY, so they are not a C64's");
    }
    const uint32_t first = number_at(prg->bytes, 2);
    const size_t end = first + prg->size - 2;
    const uint8_t ends[] = {(uint8_t)end, (uint8_t)(end / 256)};
    for (uint16_t pointer = 0; pointer < 3; ++pointer) {
        machine_poke(machine, (uint16_t)(BASIC_VARIABLES + 2 * pointer), ends, sizeof ends);
    }
    machine_poke(machine, LOAD_END, ends, sizeof ends);
    machine_poke(machine, LAST_DEVICE, &(uint8_t){DRIVE_DEVICE}, 1);
    machine_poke(machine, KEY_BUFFER, command, strlen(command));
    machine_poke(machine, KEY_COUNT, &(uint8_t){(uint8_t)strlen(command)}, 1);
    machine_poke(machine, (uint16_t)first, prg->bytes + 2, prg->size - 2);
    machine->state.has_verdict = false;
    machine->state.unsettled_reads = 0;
    return true;
}
