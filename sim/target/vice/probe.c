#include "target/vice/probe.h"

#include <stdlib.h>

#include <twin64/game.h>

enum {
    FRAME_END = 0x0821,
    RESULTS = 0x00FB, /* a count of frames, and joystick port 2 */
    FRAMES = 3
};

/* clang-format off */
static const uint8_t program[] = {
    0x01, 0x08,
    0x0B, 0x08, 1, 0, 0x9E, '2', '0', '6', '1', 0, 0, 0, /* 1 SYS2061 */
    0x78,             /* $080D       sei */
    0xA9, 0x00,       /*             lda #0 */
    0x85, 0xFB,       /*             sta RESULTS */
    0x2C, 0x11, 0xD0, /* $0812 top:  bit $D011 */
    0x10, 0xFB,       /*             bpl top */
    0x2C, 0x11, 0xD0, /*       foot: bit $D011 */
    0x30, 0xFB,       /*             bmi foot */
    0xAD, 0x00, 0xDC, /*             lda $DC00 */
    0x85, 0xFC,       /*             sta RESULTS + 1 */
    0xE6, 0xFB,       /* FRAME_END:  inc RESULTS */
    0x4C, 0x12, 0x08  /*             jmp top */
};
/* clang-format on */

static bool run_frames(struct emulator *emulator, struct error *error)
{
    emulator_set_joystick(emulator, JOY_FIRE);
    for (int frame = 0; frame < FRAMES; ++frame) {
        if (!emulator_run(emulator, error)) {
            return false;
        }
    }
    uint8_t results[2] = {0};
    struct picture *const picture = memory_new(1, sizeof *picture);
    monitor_read(&emulator->monitor, RESULTS, sizeof results, results);
    const bool ok =
        emulator_picture(emulator, picture, error) &&
        (results[0] == FRAMES ||
         FAIL(error, STATUS_NO_TOOL, "VICE ran %d frames, and not %d", results[0], FRAMES)) &&
        ((~results[1] & JOY_ALL) == JOY_FIRE ||
         FAIL(error, STATUS_NO_TOOL, "VICE does not pass twin64's joystick on to the program"));
    free(picture);
    return ok;
}

char *vice_probe(const struct emulator_options *options, struct error *error)
{
    struct buffer prg = {0};
    buffer_append(&prg, program, sizeof program);
    struct emulator_options wanted = *options;
    wanted.prg = &prg;
    wanted.joystick_port = 2;
    struct emulator emulator;
    char *description = NULL;
    if (emulator_open(&emulator, &wanted, FRAME_END, error)) {
        if (run_frames(&emulator, error)) {
            description = memory_printf("%s", emulator.description);
        }
        emulator_close(&emulator);
    }
    if (description == NULL && error->status == STATUS_FAILED) {
        error_prefix(error, "a test program does not run on these ROMs: it ");
    }
    free(prg.bytes);
    return description;
}
