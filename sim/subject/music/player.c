#include "subject/music/player.h"

#include <string.h>

#include <twin64/tune.h>

#include "hardware/sound/tune_call.h"

/* One serves every module: between calls it only saves decoding the player's code again. */
static struct cpu cpu;
static void (*take_write)(uint16_t address, uint8_t value);

/* The build has found that the tune's sound does not depend on what it reads from a chip. */
static uint8_t read_chip(struct cpu *unused, uint16_t address)
{
    (void)unused, (void)address;
    return 0;
}

static void write_guarded(struct cpu *unused, uint16_t address, uint8_t value)
{
    (void)unused;
    take_write(address, value);
}

/* Memory differs only after a rewind, or for another run. */
static void load(uint16_t first, const uint8_t *bytes, size_t size)
{
    if (memcmp(cpu.state.memory + first, bytes, size) != 0) {
        for (size_t at = 0; at < size; ++at) {
            cpu_poke(&cpu, (uint16_t)(first + at), bytes[at]);
        }
    }
}

const char *player_call(const struct tune_program *program, uint16_t routine, uint8_t a,
                        void (*write_chip)(uint16_t address, uint8_t value))
{
    static struct error error;
    if (cpu.bus.write == NULL) {
        cpu.bus = (struct cpu_bus){.read = read_chip, .write = write_guarded};
        cpu.runs_on_bus = true;
        tune_guard_chips(&cpu);
        cpu_translate(&cpu);
    }
    take_write = write_chip;
    load(0, program->low, TUNE_LOW_SIZE);
    load(program->first, program->image, program->size);
    const bool ok = tune_call(&cpu, routine, a, &error);
    memcpy(program->low, cpu.state.memory, TUNE_LOW_SIZE);
    memcpy(program->image, cpu.state.memory + program->first, program->size);
    return ok ? NULL : error.message;
}
