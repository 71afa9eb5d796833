/*
 * run6502 IMAGE START: runs a raw 64 KiB image from a hex address until it jumps to itself, and
 * prints that address and the cycles, without those of that last jump.
 */
#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "hardware/cpu/poll.h"

enum {
    SLICE = 1000000 /* cycles between looks for a jump that has only become one to itself */
};

static struct cpu cpu;

static bool load(const char *path, const char *start, struct error *error)
{
    char *end = NULL;
    const char *const digits = start + (start[0] == '$');
    const unsigned long address = strtoul(digits, &end, 16);
    if (!isxdigit((unsigned char)*digits) || *end != '\0' || address >= CPU_MEMORY_SIZE) {
        return FAIL(error, STATUS_BAD_INPUT, "'%s' is not a hex address, 0 to FFFF", start);
    }
    struct buffer image;
    if (!file_read(path, CPU_MEMORY_SIZE, &image, error)) {
        return false;
    }
    memcpy(cpu.state.memory, image.bytes, image.size);
    free(image.bytes);
    cpu.state.pc = (uint16_t)address;
    cpu.state.s = 0xFD;
    cpu_set_flags(&cpu.state, FLAG_NO_IRQ);
    cpu_translate(&cpu);
    cpu.polls_before = UINT64_MAX;
    return image.size == CPU_MEMORY_SIZE ||
           FAIL(error, STATUS_BAD_INPUT, "%s has %zu bytes, and an image has %d", path, image.size,
                CPU_MEMORY_SIZE);
}

static bool run(struct error *error)
{
    for (;;) {
        struct poll poll;
        if (cpu_run(&cpu, cpu.state.clock + SLICE) == CPU_WAITS &&
            poll_read(&cpu.state, cpu.state.pc, &poll) && poll.test != POLL_NOTHING &&
            poll_repeats(&poll, cpu.state.memory[poll.address])) {
            return FAIL(error, STATUS_FAILED, "$%04X waits for an interrupt", cpu.state.pc);
        }
        const uint16_t pc = cpu.state.pc;
        const uint64_t cycles = cpu.state.clock;
        if (!cpu_step(&cpu)) {
            return FAIL(error, STATUS_FAILED, "opcode $%02X at $%04X jams", cpu.state.memory[pc],
                        pc);
        }
        if (cpu.state.pc == pc) {
            printf("$%04X %" PRIu64 " cycles\n", pc, cycles);
            return true;
        }
    }
}

int main(int count, char **words)
{
    struct error error = {STATUS_BAD_INPUT, .message = "usage: run6502 IMAGE START"};
    if (count == 3 && load(words[1], words[2], &error) && run(&error)) {
        return STATUS_OK;
    }
    fprintf(stderr, "run6502: %s\n", error.message);
    return (int)error.status;
}
