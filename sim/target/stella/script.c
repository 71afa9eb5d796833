#include "target/stella/script.h"

#include <twin64/game.h>

#define BOOT_MAX_CYCLES 200000

/* Stella looks in the current folder first, so no user's file may have one of these names. */
const struct stella_helper stella_helpers[] = {{"twin64-r.script", "dump 80 ff 1\n"},
                                               {"twin64-s.script", "dump _scanEnd _scanEnd 1\n"},
                                               {"twin64-p.script", "saveSnap\n"},
                                               {0}};

static void add_dump(struct buffer *script, enum dump_kind kind, size_t frame)
{
    buffer_print(script, "exec twin64-%c.script %c%zu\n", kind, kind, frame);
}

/* A switch stays as it is set, and 0 is pressed. */
static void add_joystick(struct buffer *script, uint8_t joy, uint8_t changed)
{
    static const char *const names[] = {"Up", "Down", "Left", "Right", "Fire"};
    for (size_t bit = 0; bit < COUNT_OF(names); ++bit) {
        if (changed >> bit & 1) {
            buffer_print(script, "joy0%s %d\n", names[bit], !(joy >> bit & 1));
        }
    }
}

/* Stella 6.7 ignores a command that has all the bytes at once, and takes $1e for a label. */
static void add_ram(struct buffer *script, const uint8_t *ram)
{
    for (size_t at = 0; at < VCS_RAM_SIZE; ++at) {
        buffer_print(script, "ram #%zu #%d\n", VCS_RAM + at, ram[at]);
    }
}

/* The port's stop is the end of vertical sync, where each `frame` also ends. */
struct buffer stella_script(const struct batch_plan *plan)
{
    struct buffer script = {0};
    if (plan->start.size > 0) {
        buffer_print(&script, "loadState 0\n");
    } else {
        buffer_print(&script, "stepWhile {pc!=$%x&&_cyclesLo<#%d}\n", plan->rom->at[ROM_FRAME_END],
                     BOOT_MAX_CYCLES);
    }
    if (plan->has_ram) {
        add_ram(&script, plan->ram);
    }
    for (size_t frame = 0; frame <= plan->frames; ++frame) {
        if (frame > 0) {
            add_joystick(&script, plan->joy[frame],
                         frame == 1 ? JOY_ALL : plan->joy[frame] ^ plan->joy[frame - 1]);
            buffer_print(&script, "frame\n");
        }
        add_dump(&script, DUMP_RAM, frame);
        add_dump(&script, DUMP_SCANLINES, frame);
        if (plan->has_picture[frame]) {
            add_dump(&script, DUMP_PICTURE, frame);
        }
    }
    buffer_print(&script, "saveState 0\n");
    add_dump(&script, DUMP_RAM, plan->frames + 1);
    buffer_print(&script, "exitRom\n");
    return script;
}
