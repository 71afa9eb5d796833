/*
 * twin64-interrupt-cycles GAME.prg: prints interrupt_cycles.h.
 *
 * It reads the port's assembled raster interrupt out of any C64 game, and finds the slowest path
 * between each pair of its labels. A taken branch or an indexed read is taken to cross a page
 * unless the port has aligned it, so the figures hold wherever the linker puts the code.
 *
 * It also checks the one such figure that the port itself needs: INTERRUPT_UNTIMED in timer.s.
 */
#include <stdlib.h>
#include <string.h>

#include "app/report/diagnostics.h"
#include "base/file.h"
#include "formats/symbols/labels.h"
#include "hardware/cpu/instruction.h"

enum {
    MEMORY_SIZE = 65536,
    INTERRUPT_SEQUENCE = 7, /* the cycles that the processor takes to begin one */
    NO_PATH = -1000000
};

static const struct figure {
    const char *name;
    const char *from;
    const char *to;      /* NULL: the figure is the operand at `from` */
    const char *avoided; /* a label that the path does not pass, or NULL */
} figures[] = {{"ENTER", "write_interrupt", "moment", NULL},
               {"FIRST_WRITE", "moment", "second_write", NULL},
               {"POLL_TIMER", "poll_timer", "poll_timer", "first_write"},
               {"TIMER_TO_WRITE", "timer_polled", "second_write", "poll_timer"},
               {"SECOND_WRITE", "second_write", "third_value", NULL},
               {"THIRD_WRITE", "third_value", "writes_done", NULL},
               {"PREPARE_NONE", "writes_done", "await", "prepare_first"},
               {"PREPARE_ONE", "writes_done", "await", "prepare_second"},
               {"PREPARE_TWO", "writes_done", "await", "prepare_third"},
               {"PREPARE_THREE", "writes_done", "await", NULL},
               {"AWAIT", "await", "line_polled", NULL},
               {"LEAVE", "line_polled", "overdue", NULL},
               {"OVERDUE", "line_polled", "move_interrupt", NULL},
               {"ENTER_MOVE", "move_interrupt", "move_8", NULL},
               {"MOVE", "move_8", "move_9", NULL},
               {"LAST_MOVE", "move_8", "await", "move_9"},
               {"START_TIMER", "beam_read", "timer_started", "creep"},
               {"FIRST_MOMENT", "first_moment", NULL, NULL},
               {"BORDER_DELAY", "prepare_border", NULL, NULL}};

static const uint8_t opcode_cycles[256] = {
#define OPCODE(code, operation, mode, access, cycles) [code] = (cycles),
#define ALIAS(code, operation, mode)
#include "hardware/cpu/opcodes.def"
};

struct code {
    uint8_t memory[MEMORY_SIZE];
    bool is_closed[MEMORY_SIZE]; /* avoided, or already on the path */
    uint16_t aligned_first;
    uint16_t aligned_end;
    uint16_t goal;
};

static int slowest_from(struct code *code, uint16_t pc, uint16_t caller);

static int go_on(struct code *code, uint16_t pc, uint16_t caller)
{
    if (pc == code->goal) {
        return 0;
    }
    if (code->is_closed[pc]) {
        return NO_PATH;
    }
    code->is_closed[pc] = true;
    const int cycles = slowest_from(code, pc, caller);
    code->is_closed[pc] = false;
    return cycles;
}

static int page_crossing(const struct code *code, uint16_t address)
{
    return address < code->aligned_first || address >= code->aligned_end;
}

/* `caller` is where an RTS goes on, or 0. A path may end with an RTI or an indirect jump. */
static int slowest_from(struct code *code, uint16_t pc, uint16_t caller)
{
    const uint8_t opcode = code->memory[pc];
    const struct instruction *const instruction = instruction_of(opcode);
    const uint8_t low = code->memory[(uint16_t)(pc + 1)];
    const uint16_t operand = (uint16_t)(low | code->memory[(uint16_t)(pc + 2)] << 8);
    const uint16_t next = (uint16_t)(pc + mode_size(instruction->mode));
    const int cycles = opcode_cycles[opcode];
    if (instruction->mode == MODE_REL) {
        const int taken =
            1 + page_crossing(code, pc) + go_on(code, (uint16_t)(next + (int8_t)low), caller);
        const int not_taken = go_on(code, next, caller);
        return cycles + (taken > not_taken ? taken : not_taken);
    }
    switch (opcode) {
    case OP_jmp_ABS:
        return cycles + go_on(code, operand, caller);
    case OP_jsr_ABS:
        return cycles + go_on(code, operand, next);
    case OP_rts_IMPLIED:
        return caller != 0 ? cycles + go_on(code, caller, 0) : NO_PATH;
    case OP_rti_IMPLIED:
    case OP_jmp_IND:
        return next == code->goal ? cycles : NO_PATH;
    default:
        break;
    }
    const bool is_indexed_read = instruction->access == ACCESS_READ &&
                                 (instruction->mode == MODE_ABSX || instruction->mode == MODE_ABSY);
    return cycles + (is_indexed_read ? page_crossing(code, operand) : 0) +
           go_on(code, next, caller);
}

static bool measure(const struct figure *figure, struct code *code, const struct labels *labels,
                    int *cycles, struct error *error)
{
    uint16_t from = 0;
    uint16_t avoided = 0;
    if (!labels_find(labels, figure->from, &from, error) ||
        (figure->to != NULL && !labels_find(labels, figure->to, &code->goal, error)) ||
        (figure->avoided != NULL && !labels_find(labels, figure->avoided, &avoided, error))) {
        return false;
    }
    if (figure->to == NULL) {
        *cycles = code->memory[(uint16_t)(from + 1)];
        return true;
    }
    memset(code->is_closed, 0, sizeof code->is_closed);
    code->is_closed[avoided] = true;
    *cycles = slowest_from(code, from, 0);
    return *cycles > 0 ||
           FAIL(error, STATUS_BAD_INPUT, "no path leads from %s to %s", figure->from, figure->to);
}

static bool print_figure(const struct figure *figure, struct code *code,
                         const struct labels *labels, struct error *error)
{
    int cycles = 0;
    const bool ok = measure(figure, code, labels, &cycles, error);
    if (ok && figure->to == NULL) {
        printf("#define CYCLES_%s %d /* the operand at %s */\n", figure->name, cycles,
               figure->from);
    } else if (ok) {
        printf("#define CYCLES_%s %d /* from %s to %s */\n", figure->name, cycles, figure->from,
               figure->to);
    }
    return ok;
}

static bool check_untimed(struct code *code, const struct labels *labels, struct error *error)
{
    static const struct figure entering = {.from = "frame_interrupt", .to = "port_scan_end"};
    static const struct figure leaving = {.from = "frame_timer_stopped",
                                          .to = "frame_interrupt_end"};
    static const struct figure operand = {.from = "untimed_cycles"};
    int before = 0;
    int after = 0;
    int assembled = 0;
    return measure(&entering, code, labels, &before, error) &&
           measure(&leaving, code, labels, &after, error) &&
           measure(&operand, code, labels, &assembled, error) &&
           (assembled == INTERRUPT_SEQUENCE + before + after ||
            FAIL(error, STATUS_FAILED, "INTERRUPT_UNTIMED in timer.s is %d, and must be %d",
                 assembled, INTERRUPT_SEQUENCE + before + after));
}

static bool read_code(const char *path, struct code *code, struct labels *labels,
                      struct error *error)
{
    struct buffer prg = {0};
    char *const labels_path = path_with_extension(path, ".lbl");
    const bool ok = file_read(path, MEMORY_SIZE, &prg, error) &&
                    labels_read(labels, labels_path, error) &&
                    labels_find(labels, "_raster", &code->aligned_first, error) &&
                    labels_find(labels, "aligned_end", &code->aligned_end, error);
    for (size_t at = 2; ok && at < prg.size; ++at) {
        code->memory[(uint16_t)(number_at(prg.bytes, 2) + at - 2)] = prg.bytes[at];
    }
    free(labels_path);
    free(prg.bytes);
    return ok;
}

int main(int count, char **words)
{
    static struct code code;
    struct error error;
    struct labels labels = {0};
    bool ok = (count == 2 || FAIL(&error, STATUS_BAD_INPUT, "give it a C64 game's PRG")) &&
              read_code(words[1], &code, &labels, &error) && check_untimed(&code, &labels, &error);
    if (ok) {
        printf("/*\n * The most cycles that the port's raster interrupt takes between its labels. "
               "Generated by:\n *\n *     build/twin64-interrupt-cycles build/games/rooms.prg\n"
               " */\n#ifndef SIM_SDK_MODULE_INTERRUPT_CYCLES_H\n#define "
               "SIM_SDK_MODULE_INTERRUPT_CYCLES_H\n\n"
               "// clang-format off\n");
    }
    for (size_t at = 0; ok && at < COUNT_OF(figures); ++at) {
        ok = print_figure(&figures[at], &code, &labels, &error);
    }
    if (ok) {
        printf("// clang-format on\n\n#endif\n");
    }
    labels_free(&labels);
    return exit_status_of("twin64-interrupt-cycles", ok, &error);
}
