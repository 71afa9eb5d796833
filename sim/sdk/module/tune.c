/* The PC's side of tune.h. The player runs unchanged, on twin64's 6502. */
#include <twin64/tune.h>

#include <twin64/c64.h>

#include "module/hooks.h"
#include "module/machine.h"

enum {
    SID = 0xD400,
    TIMER_LOW = 0xDC04,
    TIMER_HIGH = 0xDC05
};

uint8_t tune_registers[SID_REGISTER_COUNT];
uint8_t tune_blocked[SID_REGISTER_COUNT];
uint16_t tune_timer;
uint8_t tune_is_heard;

/* The C64's copy of the player has its writes to any other chip taken out. */
static void write_chip(uint16_t address, uint8_t value)
{
    if (address >= SID && address < SID + SID_REGISTER_COUNT) {
        const uint8_t reg = (uint8_t)(address - SID);
        tune_registers[reg] = value;
        if (!tune_blocked[reg]) {
            sid_write(reg, value);
        }
    } else if (address == TIMER_LOW) {
        tune_timer = (uint16_t)((tune_timer & 0xFF00) | value);
    } else if (address == TIMER_HIGH) {
        tune_timer = (uint16_t)((tune_timer & 0x00FF) | value << 8);
    }
}

static void call(uint16_t routine, uint8_t a)
{
    if (!tune_is_heard) {
        return;
    }
    const char *const failure = module_hooks.call_tune(&tune_program, routine, a, write_chip);
    if (failure != NULL) {
        machine_set_fault("the tune's player %s", failure);
    }
}

void tune_init(uint8_t song)
{
    call(tune_program.init, song);
}

void tune_play(void)
{
    call(tune_program.play, 0);
}
