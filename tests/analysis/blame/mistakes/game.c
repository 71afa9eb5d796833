#include <string.h>

#include <twin64/c64.h>

#include "mistakes.h"

#include <twin64/define.h>

static uint8_t is_due(const char *name)
{
    return game.frame == 3 && strcmp((const char *)data.name, name) == 0;
}

static void make_from(const struct mistake *list)
{
    for (; list->name != NULL; ++list) {
        if (is_due(list->name)) {
            list->make();
        }
    }
}

static void copy_word(void)
{
    memcpy(game.bytes, ON_6502 ? "6502" : "host", 4); /* library */
}

void game_init(void)
{
    game.bytes[7] = 1; /* earlier */
}

void game_step(void)
{
    ++game.frame;
    make_from(traps);
    make_from(faults);
    make_from(innocents);
    make_from(callers);
    if (is_due("library")) {
        copy_word();
    }
#ifndef __CC65__
    game.bytes[7] += is_due("earlier");
    game.bytes[5] += is_due("host-only");
#endif
}

void game_draw(void)
{
    if (is_due("cell")) {
        c64_fill(c64_screen + SCREEN_CELL(2, 0), ON_6502, 100); /* cell */
    }
    if (is_due("register")) {
        vic_write(VIC_BORDER, ON_6502); /* register */
    }
    if (is_due("sound")) {
        sid_write(SID_CONTROL, ON_6502);
        sid_write(SID_CONTROL, 0); /* sound */
    }
}
