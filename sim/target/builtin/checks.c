/* The faults that a watch looks for in a foreign program. Each check errs towards silence. */
#include <ctype.h>
#include <stdlib.h>

#include "base/text.h"
#include "hardware/c64/autostart.h"
#include "subject/source_text.h"
#include "target/builtin/fault.h"
#include "target/builtin/watch.h"

enum {
    BRK_VECTOR = 0x0316
};

static bool is_c_function(const struct sources *sources, uint16_t address)
{
    return sources_is_games(sources, address) && sources->places[address].function != NULL &&
           !sources->places[address].file->is_assembly;
}

/* The ROMs write all below BASIC as they start. */
void checks_begin(struct watch *watch)
{
    const struct debug_info *const debug = &watch->foreign->debug;
    const struct buffer *const prg = &watch->foreign->prg;
    const size_t end = number_at(prg->bytes, 2) + prg->size - 2;
    for (size_t address = 0; address < C64_MEMORY_SIZE; ++address) {
        watch->is_static[address] =
            debug->sources.function_count > 0 && is_c_function(&debug->sources, (uint16_t)address);
        watch->run.marks[address] |=
            (address >= end && address > BASIC_START ? MARK_UNWRITTEN : 0) |
            (watch->is_static[address] ? MARK_C_FUNCTION | MARK_NOT_RUN : 0);
    }
    for (size_t at = 0; at < debug->object_count; ++at) {
        memset(watch->is_static + debug->objects[at].first, true, debug->objects[at].size);
    }
}

/* A C function goes by its name, so that a fault which two builds share is one finding. */
static uint32_t site_of(struct watch *watch, uint16_t pc)
{
    if (watch->sites[pc] == 0) {
        const char *const name = watch->foreign->debug.sources.places[pc].function;
        watch->sites[pc] =
            1 + (name != NULL ? text_hash(name) : labels_routine(&watch->foreign->labels, pc));
    }
    return watch->sites[pc] - 1;
}

/* Returns whether the fault is news, which the caller may reword before end_fault. */
static bool begin_fault(struct watch *watch, enum fault_kind kind, uint16_t pc, uint16_t address)
{
    const struct fault fault = {kind, pc, address, site_of(watch, pc)};
    if (watch->machine->state.fault.kind != FAULT_NONE ||
        known_faults_has(watch->known_faults, &fault)) {
        return false;
    }
    fault_explain(&fault, &watch->foreign->labels, &watch->fault);
    watch->fault.fault = fault;
    return true;
}

static void end_fault(struct watch *watch)
{
    const struct fault *const fault = &watch->fault.fault;
    struct known_faults *const known = watch->known_faults;
    if (known != NULL && known->report != NULL && known_faults_add(known, fault)) {
        known->report(known->context, watch->frame, watch->fault.message);
        watch->fault.status = STATUS_OK;
        return;
    }
    machine_fail_at(watch->machine, fault->kind, fault->pc, fault->address);
    watch->machine->state.is_halted = true;
}

static void fail(struct watch *watch, enum fault_kind kind, uint16_t pc, uint16_t address)
{
    if (begin_fault(watch, kind, pc, address)) {
        end_fault(watch);
    }
}

/* Whether an assignment follows the index that `text` begins with, and any members. */
static bool is_assigned(const char *text)
{
    for (int depth = 0; *text != '\0' && (depth > 0 || *text == '[' || *text == '.' ||
                                          *text == '_' || isalnum((unsigned char)*text));
         ++text) {
        depth += (*text == '[') - (*text == ']');
    }
    const size_t operator= strspn(text, "+-|&^");
    return (text[operator] == '=' && text[operator + 1] != '=') || strncmp(text, "++;", 3) == 0 ||
           strncmp(text, "--;", 3) == 0;
}

/* The one array that a line assigns to, if it can store through nothing else. */
static uint16_t find_array(const struct debug_info *debug, const char *code)
{
    uint16_t found = ARRAY_NONE;
    size_t stores = 0;
    for (const char *word = code; *word != '\0';) {
        const int length = source_word_length(word);
        char name[FIELD_NAME_SIZE];
        snprintf(name, sizeof name, "%.*s", length, word);
        const bool is_call = length > 0 && word[length] == '(' && strcmp(name, "if") != 0 &&
                             strcmp(name, "for") != 0 && strcmp(name, "while") != 0;
        const bool is_store = length > 0 && word[length] == '[' && is_assigned(word + length);
        const bool is_pointer = strncmp(word, "->", 2) == 0 ||
                                (*word == '*' && (word == code || strchr(";){=", word[-1])));
        stores += (size_t)(is_call || is_store || is_pointer);
        for (size_t at = 0; is_store && at < debug->object_count; ++at) {
            if (debug->objects[at].is_array && strcmp(debug->objects[at].name, name) == 0 &&
                (word == code || word[-1] != '.')) {
                found = (uint16_t)(FIRST_ARRAY + at);
            }
        }
        word += length > 0 ? length : 1;
    }
    return stores == 1 ? found : ARRAY_NONE;
}

static const struct c_object *array_stored_by(struct watch *watch, uint16_t own_pc)
{
    const struct debug_info *const debug = &watch->foreign->debug;
    const struct source_place *const place = &debug->sources.places[own_pc];
    uint16_t *const known = &watch->arrays[own_pc];
    if (*known == ARRAY_NOT_SOUGHT && place->file != NULL) {
        char *const code = source_line_code(place->file, place->line);
        *known = find_array(debug, code);
        free(code);
    } else if (*known == ARRAY_NOT_SOUGHT) {
        *known = ARRAY_NONE;
    }
    return *known >= FIRST_ARRAY ? &debug->objects[*known - FIRST_ARRAY] : NULL;
}

static void check_array(struct watch *watch, uint16_t pc, enum mode mode)
{
    const struct debug_info *const debug = &watch->foreign->debug;
    const struct cpu *const cpu = &watch->machine->cpu;
    const uint16_t own_pc = watch->run.thread.own_pc;
    const uint16_t address = cpu->last.address;
    const struct c_object *const array = array_stored_by(watch, own_pc);
    if (array == NULL || !is_just_past(array, address)) {
        return;
    }
    const uint16_t base = (uint16_t)(address - (mode == MODE_ABSX ? cpu->state.x : cpu->state.y));
    const bool is_of_array = mode == MODE_ABSX || mode == MODE_ABSY
                                 ? pc == own_pc && (uint16_t)(base - array->first) < array->size
                                 : mode == MODE_INDY && debug->has_exact_lines;
    if (is_of_array && begin_fault(watch, FAULT_WRITE_PAST_ARRAY, own_pc, address)) {
        const struct c_object *const hit = debug_info_object_at(debug, address);
        error_set_fault(
            &watch->fault, watch->fault.fault,
            "writes past the end of %s, which has %u bytes: to its byte %u, at $%04X%s%s",
            array->name, array->size, (unsigned)(address - array->first), address,
            hit != NULL ? " in " : "", hit != NULL ? hit->name : "");
        end_fault(watch);
    }
}

/* Code that changes itself does so by an absolute address, and an overlay is not in the PRG. */
static void check_indexed_write(struct watch *watch, uint16_t pc, enum mode mode)
{
    const struct foreign *const foreign = watch->foreign;
    const struct cpu *const cpu = &watch->machine->cpu;
    const uint16_t address = cpu->last.address;
    const uint16_t blamed = watch_blamed_pc(watch, pc);
    if (mode == MODE_INDY &&
        cpu->state.memory[(uint16_t)(pc + 1)] == foreign->debug.stack_pointer) {
        if (watch->is_static[address]) {
            fail(watch, FAULT_C_STACK, blamed, address);
        }
        return;
    }
    check_array(watch, pc, mode);
    const size_t offset = (size_t)address + 2 - number_at(foreign->prg.bytes, 2);
    if (watch->run.marks[address] & MARK_C_FUNCTION &&
        cpu->state.memory[address] != cpu->last.overwritten &&
        (!(watch->run.marks[address] & MARK_NOT_RUN) ||
         (offset < foreign->prg.size && foreign->prg.bytes[offset] == cpu->last.overwritten))) {
        fail(watch, FAULT_WRITE_TO_CODE, blamed, address);
    }
}

static void report_clobbered(struct watch *watch, uint16_t pc, uint8_t address)
{
    const struct watch_state *const run = &watch->run;
    const uint16_t writer = run->temporaries[address].writer;
    if (!begin_fault(watch, FAULT_CLOBBERED_TEMPORARY, writer, address)) {
        return;
    }
    struct buffer bytes = {0};
    char places[2][128];
    for (unsigned each = 0; each < 256; ++each) {
        if (run->marks[each] & MARK_CLOBBERED) {
            buffer_list(&bytes, "$%02X", each);
        }
    }
    labels_describe(&watch->foreign->labels, writer, places[0], sizeof *places);
    labels_describe(&watch->foreign->labels, pc, places[1], sizeof *places);
    error_set_fault(
        &watch->fault, watch->fault.fault,
        "has an interrupt that overwrites the compiler's temporaries %s. It wrote $%02X "
        "at %s, and the code that it interrupted then reads that at %s",
        (const char *)bytes.bytes, address, places[0], places[1]);
    free(bytes.bytes);
    end_fault(watch);
}

static void check_temporaries(struct watch *watch, uint16_t pc,
                              const struct instruction *instruction)
{
    struct watch_state *const run = &watch->run;
    const struct cpu *const cpu = &watch->machine->cpu;
    const struct extent range = watch->foreign->debug.temporaries;
    const uint16_t address = cpu->last.address;
    const bool is_temporary =
        address >= range.first && address < range.end && !watch->is_static[address];
    if (run->is_in_interrupt) {
        struct temporary *const temporary = &run->temporaries[address % 256];
        if (is_temporary && instruction->access & ACCESS_WRITE && !temporary->is_written) {
            *temporary =
                (struct temporary){true, cpu->last.overwritten, watch_blamed_pc(watch, pc)};
        }
        return;
    }
    for (uint8_t byte = 0; instruction->mode == MODE_INDY && byte < 2; ++byte) {
        const uint8_t pointer = (uint8_t)(cpu->state.memory[(uint16_t)(pc + 1)] + byte);
        if (run->marks[pointer] & MARK_CLOBBERED) {
            report_clobbered(watch, pc, pointer);
        }
    }
    if (run->marks[address] & MARK_CLOBBERED && instruction->access & ACCESS_READ) {
        report_clobbered(watch, pc, (uint8_t)address);
    } else if (instruction->access & ACCESS_WRITE) {
        run->marks[address] &= (uint8_t)~MARK_CLOBBERED;
    }
}

void checks_end_interrupt(struct watch *watch)
{
    const struct extent range = watch->foreign->debug.temporaries;
    for (uint32_t address = range.first; address < range.end; ++address) {
        struct temporary *const temporary = &watch->run.temporaries[address];
        if (temporary->is_written &&
            temporary->before != watch->machine->cpu.state.memory[address]) {
            watch->run.marks[address] |= MARK_CLOBBERED;
        }
        temporary->is_written = false;
    }
}

/* Correct code copies bytes that were never written, so only a decision by one is a fault. */
static void follow_unset(struct watch *watch, uint16_t pc, const struct instruction *instruction)
{
    struct watch_state *const run = &watch->run;
    const struct cpu_last_step *const last = &watch->machine->cpu.last;
    uint8_t *const mark = &run->marks[last->address];
    const bool has_operand = instruction->mode >= MODE_ZP;
    uint8_t unset = run->thread.unset;
    if (has_operand && instruction->access & ACCESS_READ && *mark & (MARK_UNWRITTEN | MARK_UNSET) &&
        watch_sees_ram(watch, last->address)) {
        unset |= IN_OPERAND;
        if (*mark & MARK_UNWRITTEN) {
            run->unwritten_pc = watch_blamed_pc(watch, pc);
            run->unwritten_address = last->address;
        }
    }
    const uint8_t reached = flow_follow(&watch->flows[last->opcode], last->opcode, &unset);
    run->thread.unset = unset;
    if (reached & IN_FLOW && !run->has_loaded) {
        fail(watch, FAULT_UNWRITTEN_READ, run->unwritten_pc, run->unwritten_address);
    }
    if (has_operand && instruction->access & ACCESS_WRITE &&
        banks_view(&watch->machine->state.banks, last->address) != VIEW_IO) {
        *mark = (uint8_t)((*mark & ~(MARK_UNWRITTEN | MARK_UNSET)) |
                          (reached & IN_OPERAND ? MARK_UNSET : 0));
    }
}

void checks_follow(struct watch *watch, uint16_t pc)
{
    struct watch_state *const run = &watch->run;
    const struct cpu *const cpu = &watch->machine->cpu;
    const struct instruction *const instruction = instruction_of(cpu->last.opcode);
    run->has_loaded |= cpu->state.pc == KERNAL_LOAD;
    follow_unset(watch, pc, instruction);
    if (!watch_sees_ram(watch, pc)) {
        return;
    }
    run->marks[pc] &= (uint8_t) ~(run->is_unpacked ? MARK_NOT_RUN : 0);
    if (cpu->state.has_wrapped_stack) {
        fail(watch, FAULT_STACK, pc, pc);
    }
    if (cpu->last.opcode == OP_brk_IMM && !watch_sees_ram(watch, cpu->state.pc) &&
        !watch_sees_ram(watch, (uint16_t)number_at(cpu->state.memory + BRK_VECTOR, 2))) {
        fail(watch, FAULT_STRAY_JUMP, pc, pc);
    }
    if (instruction->mode < MODE_ZP || !(instruction->access & ACCESS_MODIFY)) {
        return;
    }
    check_temporaries(watch, pc, instruction);
    if (instruction->access & ACCESS_WRITE && run->is_unpacked && instruction->mode != MODE_ZP &&
        instruction->mode != MODE_ABS && watch_sees_ram(watch, cpu->last.address)) {
        check_indexed_write(watch, pc, instruction->mode);
    }
}
