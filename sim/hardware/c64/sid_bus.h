/* The SID as the processor finds it: voice 3's oscillator and envelope can be read back. */
#ifndef SIM_HARDWARE_C64_SID_BUS_H
#define SIM_HARDWARE_C64_SID_BUS_H

#include "hardware/c64/envelope.h"
#include "hardware/c64/oscillator.h"

enum sid_read_register {
    SID_PADDLE_X = SID_REGISTER_COUNT,
    SID_PADDLE_Y,
    SID_OSCILLATOR_3,
    SID_ENVELOPE_3,
    SID_ADDRESS_COUNT = 0x20
};

struct sid_bus {
    uint8_t registers[SID_ADDRESS_COUNT];
    struct oscillator oscillators[SID_VOICE_COUNT];
    uint64_t oscillators_clock;
    struct envelope envelope;
    uint64_t envelope_clock;
    uint8_t last_value; /* what the other registers read as, for a while */
    uint64_t last_value_at;
};

void sid_bus_power_on(struct sid_bus *sid);
void sid_bus_write(struct sid_bus *sid, uint64_t clock, uint8_t reg, uint8_t value);
uint8_t sid_bus_read(struct sid_bus *sid, uint64_t clock, uint8_t reg);

#endif
