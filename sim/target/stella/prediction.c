#include "target/stella/prediction.h"

#include <string.h>

#include <twin64/game.h>

#include "hardware/cpu/cpu.h"

enum {
    INPT4 = 0x0C, /* the fire button, in its top bit */
    RIOT = 0x280,
    RIOT_SIZE = 0x20,
    SWCHA = 0x280, /* the joystick, in its top four bits */
    INTIM = 0x284,
    TIMINT = 0x285,
    FRAME_LIMIT = 200000 /* cycles */
};

struct rom_predictor {
    struct cpu cpu;
    uint16_t frame_end;
    uint8_t joy;
    bool has_given_up;
};

/* The timer has always just run out, so the port never waits. */
static uint8_t read_chip(struct cpu *cpu, uint16_t address)
{
    struct rom_predictor *const predictor = (struct rom_predictor *)cpu;
    if (address == SWCHA) {
        return (uint8_t) ~(predictor->joy << 4);
    }
    if (address == INPT4) {
        return (predictor->joy & JOY_FIRE) != 0 ? 0 : 0x80;
    }
    predictor->has_given_up |= address != INTIM && address != TIMINT;
    return 0;
}

static void run_to_frame_end(struct rom_predictor *predictor)
{
    struct cpu *const cpu = &predictor->cpu;
    const uint64_t deadline = cpu->state.clock + FRAME_LIMIT;
    do {
        const bool has_jammed = !cpu_step(cpu);
        predictor->has_given_up |= has_jammed || cpu->state.clock >= deadline;
        if (!predictor->has_given_up) {
            cpu_run(cpu, deadline);
        }
    } while (!predictor->has_given_up && cpu->state.pc != predictor->frame_end);
}

struct rom_predictor *rom_predictor_new(const struct rom *rom)
{
    struct rom_predictor *const predictor = memory_new(1, sizeof *predictor);
    struct cpu *const cpu = &predictor->cpu;
    predictor->frame_end = rom->at[ROM_FRAME_END];
    memcpy(cpu->state.memory + VCS_ROM, rom->bytes, VCS_ROM_SIZE);
    cpu->state.pc = (uint16_t)number_at(cpu->state.memory + CPU_RESET_VECTOR, 2);
    cpu->state.stall_at = UINT64_MAX;
    cpu->bus.read = read_chip;
    cpu_guard(cpu, 0, VCS_RAM, GUARD_BUS_READ);
    cpu_guard(cpu, RIOT, RIOT_SIZE, GUARD_BUS_READ);
    cpu_guard(cpu, predictor->frame_end, 1, GUARD_STOP);
    run_to_frame_end(predictor);
    return predictor;
}

void rom_predictor_play(struct rom_predictor *predictor, const struct batch_plan *plan)
{
    for (size_t frame = 1; frame <= plan->frames && !predictor->has_given_up; ++frame) {
        predictor->joy = plan->joy[frame];
        run_to_frame_end(predictor);
    }
}

const uint8_t *rom_predictor_ram(const struct rom_predictor *predictor)
{
    return predictor->has_given_up ? NULL : predictor->cpu.state.memory + VCS_RAM;
}

/* Those are the meter's two readings, and the empty stack, which follows the second. */
bool rom_has_same_ram(const struct rom *rom, const uint8_t *ram, const uint8_t *other)
{
    bool is_same = true;
    for (uint16_t address = VCS_RAM; address < rom->at[ROM_SPARE]; ++address) {
        is_same &=
            ram[address - VCS_RAM] == other[address - VCS_RAM] || address == rom->at[ROM_GRANTED];
    }
    return is_same;
}
