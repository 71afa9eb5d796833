#include "app/report/registers.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <twin64/chips.h>

#include "base/model.h"

static const char *const vic_names[VIC_SPRITE_COLOUR] = {
    [VIC_SPRITE_X_HIGH] = "sprite x, bit 8",
    [VIC_CONTROL_Y] = "control, y scroll",
    [VIC_RASTER] = "raster line",
    [VIC_LIGHT_PEN_X] = "light pen x",
    [VIC_LIGHT_PEN_Y] = "light pen y",
    [VIC_SPRITE_ENABLE] = "sprites on",
    [VIC_CONTROL_X] = "control, x scroll",
    [VIC_SPRITE_TALL] = "sprites tall",
    [VIC_MEMORY] = "screen, characters",
    [VIC_INTERRUPT] = "interrupts raised",
    [VIC_INTERRUPT_ENABLE] = "interrupts on",
    [VIC_SPRITE_BEHIND] = "sprites behind",
    [VIC_SPRITE_MULTICOLOUR] = "sprites multicolour",
    [VIC_SPRITE_WIDE] = "sprites wide",
    [VIC_SPRITE_HIT_SPRITE] = "sprite hit sprite",
    [VIC_SPRITE_HIT_BACKGROUND] = "sprite hit graphics",
    [VIC_BORDER] = "border colour",
    [VIC_BACKGROUND] = "background colour",
    [VIC_BACKGROUND + 1] = "background colour 1",
    [VIC_BACKGROUND + 2] = "background colour 2",
    [VIC_BACKGROUND + 3] = "background colour 3",
    [VIC_SPRITE_SHARED_COLOUR] = "sprite multicolour 0",
    [VIC_SPRITE_SHARED_COLOUR + 1] = "sprite multicolour 1"};

static const char *const voice_names[SID_VOICE_SIZE] = {
    "frequency low", "frequency high", "pulse low",       "pulse high",
    "control",       "attack, decay",  "sustain, release"};

static const char *const filter_names[] = {"cutoff low", "cutoff high", "resonance, routing",
                                           "filter mode, volume"};

bool register_name(uint16_t address, char name[REGISTER_NAME_SIZE])
{
    const unsigned vic = address - (unsigned)C64_VIC;
    const unsigned sid = address - (unsigned)C64_SID;
    if (vic < VIC_SPRITE_X_HIGH) {
        snprintf(name, REGISTER_NAME_SIZE, "sprite %u %c", vic / 2, "xy"[vic % 2]);
    } else if (vic < VIC_SPRITE_COLOUR) {
        snprintf(name, REGISTER_NAME_SIZE, "%s", vic_names[vic]);
    } else if (vic < VIC_REGISTER_COUNT) {
        snprintf(name, REGISTER_NAME_SIZE, "sprite %u colour", vic - VIC_SPRITE_COLOUR);
    } else if (sid < SID_CUTOFF_LOW) {
        snprintf(name, REGISTER_NAME_SIZE, "voice %u %s", sid / SID_VOICE_SIZE + 1,
                 voice_names[sid % SID_VOICE_SIZE]);
    } else if (sid < SID_REGISTER_COUNT) {
        snprintf(name, REGISTER_NAME_SIZE, "%s", filter_names[sid - SID_CUTOFF_LOW]);
    } else {
        return false;
    }
    return true;
}

bool register_name_in(const char *field, char name[REGISTER_NAME_SIZE])
{
    const bool is_chips = strncmp(field, "VIC $", 5) == 0 || strncmp(field, "SID $", 5) == 0;
    return is_chips && register_name((uint16_t)strtoul(field + 5, NULL, 16), name);
}
