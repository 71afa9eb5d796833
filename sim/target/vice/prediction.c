#include "target/vice/prediction.h"

#include <string.h>

enum {
    FRAME_LIMIT = 5000000 /* cycles */
};

static uint8_t read_chip(struct cpu *cpu, uint16_t address)
{
    (void)address;
    ((struct predictor *)cpu)->has_given_up = true;
    return 0;
}

/* The port's logging of a frame changes no RAM. */
static void write_chip(struct cpu *cpu, uint16_t address, uint8_t value)
{
    (void)value;
    struct predictor *const predictor = (struct predictor *)cpu;
    const uint16_t *const at = predictor->program->at;
    predictor->has_given_up |= address < REU_REGISTERS || address >= REU_REGISTERS_END ||
                               cpu->state.pc < at[PORT_BATCH] ||
                               cpu->state.pc >= at[PORT_BATCH_END];
    predictor->deadline = cpu->state.clock + FRAME_LIMIT;
}

struct predictor *predictor_new(const struct program *program, const uint8_t *ram)
{
    const uint8_t of_chips = GUARD_BUS_READ | GUARD_BUS_WRITE;
    struct predictor *const predictor = memory_new(1, sizeof *predictor);
    struct cpu *const cpu = &predictor->cpu;
    predictor->program = program;
    memcpy(cpu->state.memory, ram, C64_MEMORY_SIZE);
    cpu->state.stall_at = UINT64_MAX;
    cpu->bus = (struct cpu_bus){.read = read_chip, .write = write_chip};
    cpu_guard(cpu, 0, BATCH_FIRST_RAM, of_chips);
    cpu_guard(cpu, C64_VIC, C64_IO_END - C64_VIC, of_chips);
    cpu_guard(cpu, program->at[PORT_BATCH_END], 1, GUARD_STOP);
    return predictor;
}

void predictor_play(struct predictor *predictor, const struct batch_input *input)
{
    struct cpu *const cpu = &predictor->cpu;
    const uint16_t *const at = predictor->program->at;
    for (size_t byte = 0; byte < input->block.size; ++byte) {
        cpu_poke(cpu, (uint16_t)(at[PORT_METER_START] + byte), input->block.bytes[byte]);
    }
    cpu->state.pc = at[PORT_BATCH];
    predictor->deadline = cpu->state.clock + FRAME_LIMIT;
    while (!predictor->has_given_up) {
        cpu_run(cpu, predictor->deadline);
        if (cpu->state.pc == at[PORT_BATCH_END]) {
            return;
        }
        const bool has_jammed = !cpu_step(cpu);
        predictor->has_given_up |= has_jammed || cpu->state.clock >= predictor->deadline;
    }
}
