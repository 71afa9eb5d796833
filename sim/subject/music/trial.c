#include "subject/music/trial.h"

#include <string.h>

#include <twin64/c64_view.h>

#include "hardware/cpu/instruction.h"
#include "hardware/sound/tune_call.h"

enum {
    SID_MIRROR = C64_SID + 0x20,
    MAX_CALLS_PER_SCAN = 8,
    MAX_WRITES_PER_SCAN = SID_LOG_SIZE - 56, /* the rest is for effects */
    LONGEST_INSTRUCTION = 3
};

uint16_t tune_default_timer(enum model model)
{
    return model == MODEL_PAL ? 0x4025 : 0x4295;
}

static void add_to_digest(struct tune_trial *trial, uint32_t value)
{
    trial->digest = (trial->digest ^ value) * 0x100000001B3U + 1;
}

/* The bus also sees an instruction's own bytes, and the dummy reads of stores. */
static bool is_operand(const struct cpu_state *state, uint16_t address)
{
    return instruction_of(state->memory[state->pc])->access & ACCESS_READ &&
           (uint16_t)(address - state->pc) >= LONGEST_INSTRUCTION;
}

static uint8_t read_guarded(struct cpu *cpu, uint16_t address)
{
    struct tune_trial *const trial = (struct tune_trial *)cpu;
    const bool is_chip = tune_is_chip(address);
    if (is_operand(&cpu->state, address)) {
        trial->marks[address] |= MARK_READ;
        cpu_unguard(cpu, address, !is_chip, GUARD_BUS_READ);
    }
    return is_chip && trial->has_noise ? (uint8_t)random_next(&trial->random)
                                       : cpu->state.memory[address];
}

static enum tune_mark write_chip(struct tune_trial *trial, uint16_t address, uint8_t value)
{
    if (address == TUNE_TIMER || address == TUNE_TIMER + 1) {
        trial->timer = (uint16_t)(address == TUNE_TIMER ? (trial->timer & 0xFF00) | value
                                                        : (trial->timer & 0x00FF) | value << 8);
        add_to_digest(trial, trial->timer);
        return MARK_STORES_TIMER;
    }
    if (address >= SID_MIRROR && address < C64_COLOUR && value != 0 && trial->second_sid == 0) {
        trial->second_sid = address;
    }
    if (address / 256 != C64_SID / 256) {
        return MARK_STORES_OTHER_CHIP;
    }
    const uint8_t reg = (uint8_t)address;
    trial->register_count = reg < trial->register_count ? trial->register_count : reg + 1;
    if (reg >= SID_REGISTER_COUNT) {
        return MARK_STORES_PAST_SID;
    }
    add_to_digest(trial, (uint32_t)address << 8 | value);
    ++trial->writes;
    return MARK_STORES_SID;
}

/* Memory is guarded only until it is first written, so that the rest of the run is fast. */
static void write_guarded(struct cpu *cpu, uint16_t address, uint8_t value)
{
    struct tune_trial *const trial = (struct tune_trial *)cpu;
    if (tune_is_chip(address)) {
        trial->marks[cpu->state.pc] |= (uint8_t)write_chip(trial, address, value);
        return;
    }
    trial->marks[address] |= MARK_WRITTEN;
    cpu_unguard(cpu, address, 1, GUARD_BUS_READ | GUARD_BUS_WRITE | GUARD_STOP);
    cpu_poke(cpu, address, value);
}

static void power_on(struct tune_trial *trial, const struct psid *psid,
                     const struct tune_trial *earlier)
{
    struct cpu *const cpu = &trial->cpu;
    trial->has_noise = earlier != NULL;
    trial->register_count = SID_REGISTER_COUNT;
    cpu->bus = (struct cpu_bus){.read = read_guarded, .write = write_guarded};
    cpu_guard(cpu, 0, CPU_MEMORY_SIZE, GUARD_BUS_READ | GUARD_BUS_WRITE | GUARD_STOP);
    cpu_unguard(cpu, psid->load, psid->size, GUARD_BUS_READ | GUARD_STOP);
    cpu->state.memory[TUNE_MODEL_FLAG] = psid->model == MODEL_PAL;
    for (size_t at = 0; earlier != NULL && at < CPU_MEMORY_SIZE; ++at) {
        if (!(earlier->marks[at] & MARK_OWNED)) {
            cpu->state.memory[at] ^= (uint8_t)(1 + random_below(&trial->random, 255));
        } else if (earlier->marks[at] & MARKS_OF_STORES &&
                   at + LONGEST_INSTRUCTION <= CPU_MEMORY_SIZE) {
            cpu_guard(cpu, (uint16_t)at, LONGEST_INSTRUCTION, GUARD_BUS_READ);
        }
    }
    memcpy(cpu->state.memory + psid->load, psid->image, psid->size);
    tune_guard_chips(cpu);
}

static bool check_load(const struct tune_trial *trial, uint32_t period, struct error *error)
{
    const uint32_t calls = (model_frame_cycles(MODEL_PAL) + period - 1) / period;
    if (calls > MAX_CALLS_PER_SCAN) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "is to be called %u times a scan, and a game can do so at most %d times",
                    (unsigned)calls, MAX_CALLS_PER_SCAN);
    }
    if (calls * trial->writes > MAX_WRITES_PER_SCAN) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "writes the SID %u times in a scan, and a game's tune may do so %d times",
                    (unsigned)(calls * trial->writes), MAX_WRITES_PER_SCAN);
    }
    return true;
}

static bool play_song(struct tune_trial *trial, const struct psid *psid, uint8_t song,
                      uint32_t seconds, struct error *error)
{
    struct cpu *const cpu = &trial->cpu;
    const uint32_t scan = model_frame_cycles(psid->model);
    trial->timer = tune_default_timer(psid->model);
    trial->writes = 0;
    if (!tune_call(cpu, psid->init, song, error) || !check_load(trial, UINT16_MAX, error)) {
        error_prefix(error, "cannot be used: for song %d, its init routine ", song);
        return false;
    }
    const uint64_t began = cpu->state.clock;
    for (uint64_t time = 0; time < (uint64_t)seconds * model_timing(psid->model).clock;) {
        const uint64_t start = cpu->state.clock;
        trial->writes = 0;
        const bool ok = tune_call(cpu, psid->play, 0, error);
        const uint32_t period = psid->uses_timer[song] ? trial->timer + 1U : scan;
        if (!ok || !check_load(trial, period, error)) {
            error_prefix(error, "cannot be used: %u seconds into song %d, its play routine ",
                         (unsigned)(time / model_timing(psid->model).clock), song);
            return false;
        }
        const uint32_t cycles = (uint32_t)(cpu->state.clock - start);
        trial->worst_cycles = cycles > trial->worst_cycles ? cycles : trial->worst_cycles;
        add_to_digest(trial, 0);
        time += period;
        if (cpu->state.clock - began > time + model_timing(psid->model).clock) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "cannot be used: song %d takes all of the processor's time", song);
        }
    }
    return true;
}

/* A pointer in the zero page is fetched past every guard. */
static void mark_pointers(struct tune_trial *trial)
{
    const uint8_t *const memory = trial->cpu.state.memory;
    for (size_t pc = 0; pc + 1 < CPU_MEMORY_SIZE; ++pc) {
        if (trial->cpu.coverage.reached[pc] && instruction_of(memory[pc])->mode == MODE_INDY) {
            trial->marks[memory[pc + 1]] |= MARK_READ;
            trial->marks[(uint8_t)(memory[pc + 1] + 1)] |= MARK_READ;
        }
    }
}

bool tune_trial_run(struct tune_trial *trial, const struct psid *psid,
                    const struct tune_trial *earlier, uint32_t seconds, struct error *error)
{
    power_on(trial, psid, earlier);
    for (size_t song = 0; song < psid->song_count; ++song) {
        if (!play_song(trial, psid, (uint8_t)song, seconds, error)) {
            return false;
        }
    }
    mark_pointers(trial);
    return true;
}
