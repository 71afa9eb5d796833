#include "module/machine.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include <twin64/port.h>

uint8_t c64_bank[BANK_SIZE];
uint8_t c64_colour[SCREEN_SIZE];
const char *machine_fault;

static uint8_t vic[VIC_REGISTER_COUNT];
static uint8_t sid[SID_REGISTER_COUNT];
static struct sid_log sid_log;
static struct port_owned owned;

/* The list that the C64 would be playing while the game draws. */
static uint8_t playing;
static bool is_driven[VIC_REGISTER_COUNT];

const struct c64_view machine_view = {c64_bank, c64_colour, vic, sid, &raster, &sid_log, &owned};

void machine_set_fault(const char *format, ...)
{
    static char sentence[512];
    if (machine_fault == NULL) {
        va_list arguments;
        va_start(arguments, format);
        vsnprintf(sentence, sizeof sentence, format, arguments);
        va_end(arguments);
        machine_fault = sentence;
    }
}

static bool reads_as_written(uint8_t reg)
{
    return reg <= VIC_SPRITE_X_HIGH || reg == VIC_SPRITE_ENABLE || reg == VIC_SPRITE_TALL ||
           (reg >= VIC_SPRITE_BEHIND && reg <= VIC_SPRITE_WIDE);
}

static bool may_write(uint8_t reg, uint8_t value)
{
    if (reg == VIC_CONTROL_Y && (value & 0x80) != 0) {
        machine_set_fault("the game sets bit 7 of $D011, which moves the port's raster interrupt");
    } else if (!reads_as_written(reg) && reg != VIC_CONTROL_Y && reg != VIC_CONTROL_X &&
               reg != VIC_MEMORY && (reg < VIC_BORDER || reg >= VIC_REGISTER_COUNT)) {
        machine_set_fault("the game writes $D0%02X, which the PC does not model", reg);
    } else {
        return true;
    }
    return false;
}

uint8_t vic_read(uint8_t reg)
{
    if (!reads_as_written(reg) || is_driven[reg]) {
        machine_set_fault("the game reads $D0%02X, whose value the PC does not model", reg);
        return 0;
    }
    return vic[reg];
}

void vic_write(uint8_t reg, uint8_t value)
{
    if (!may_write(reg, value)) {
        return;
    }
    if (is_driven[reg]) {
        machine_set_fault("the game writes $D0%02X while the raster list drives it, which is a "
                          "race on a C64: put the write in the list, at line 0",
                          reg);
    }
    vic[reg] = value;
}

void sid_write(uint8_t reg, uint8_t value)
{
    if (reg >= SID_REGISTER_COUNT) {
        machine_set_fault("the game writes $D4%02X, which the PC does not model", reg);
    } else if (sid_log.count == SID_LOG_SIZE) {
        machine_set_fault("the game writes the SID more than %d times in a frame", SID_LOG_SIZE);
    } else {
        sid[reg] = value;
        sid_log.writes[sid_log.count++] = (struct sid_event){reg, value};
    }
}

void c64_fill(uint8_t *to, uint8_t value, uint16_t count)
{
    memset(to, value, count);
}

void port_fault(const char *sentence)
{
    machine_set_fault("%s", sentence);
}

void port_own_cell(uint16_t cell)
{
    owned.cells[cell] = 0xFF;
}

void port_show_grade(uint8_t border)
{
    vic[VIC_BORDER] = border;
    vic[VIC_CONTROL_X] = GRADED_CONTROL_X(vic[VIC_CONTROL_X]);
    vic[VIC_CONTROL_Y] = GRADED_CONTROL_Y;
}

static void drive(uint8_t reg, uint8_t value)
{
    if (may_write(reg, value)) {
        vic[reg] = value;
        is_driven[reg] = true;
        owned.vic[reg] = 0xFF;
    }
}

/* Leaves the registers as the list leaves them at the end of each scan. */
static void play_list(void)
{
    for (uint8_t at = raster.ready; raster.line[at] != RASTER_END; ++at) {
        if (raster.target[at] < RASTER_SPRITE) {
            drive(raster.target[at], raster.value[at]);
            continue;
        }
        const uint8_t sprite = raster.target[at] % SPRITE_COUNT;
        drive((uint8_t)(VIC_SPRITE_X + 2 * sprite), raster.x[at]);
        drive((uint8_t)(VIC_SPRITE_Y + 2 * sprite), raster.value[at]);
        drive(VIC_SPRITE_X_HIGH, raster.x_high[at]);
        drive((uint8_t)(VIC_SPRITE_COLOUR + sprite), raster.colour[at]);
        c64_screen[SCREEN_SPRITE_POINTERS + sprite] = raster.pointer[at];
        c64_screen2[SCREEN_SPRITE_POINTERS + sprite] = raster.pointer[at];
        owned.cells[SCREEN_SPRITE_POINTERS + sprite] = 0xFF;
    }
}

void machine_begin_frame(void)
{
    sid_log.count = 0;
}

/* What the old list drives is still the port's for one more frame: it has not played out yet. */
void machine_end_frame(void)
{
    for (size_t reg = 0; reg < VIC_REGISTER_COUNT; ++reg) {
        owned.vic[reg] = is_driven[reg] ? 0xFF : 0;
    }
    for (size_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        owned.cells[SCREEN_SPRITE_POINTERS + sprite] = owned.vic[VIC_SPRITE_COLOUR + sprite];
    }
    if (raster.ready != playing) {
        playing = raster.ready;
        memset(is_driven, 0, sizeof is_driven);
        play_list();
    }
}
