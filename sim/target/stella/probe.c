#include "target/stella/probe.h"

#include <stdlib.h>
#include <string.h>

#include "target/stella/batch.h"

enum {
    FRAME_END = VCS_ROM + 0x12,
    RESET_VECTOR = 0xFFFC,
    FRAMES = 3
};

/* It counts frames in the first byte of RAM. */
/* clang-format off */
static const uint8_t code[] = {
    0xA2, 0x00,       /* $F000        ldx #0 */
    0x86, 0x80,       /*              stx $80 */
    0xA9, 0x02,       /* $F004 frame: lda #2 */
    0x85, 0x02,       /*              sta WSYNC */
    0x85, 0x00,       /*              sta VSYNC */
    0x85, 0x02,       /*              sta WSYNC */
    0x85, 0x02,       /*              sta WSYNC */
    0x85, 0x02,       /*              sta WSYNC */
    0x86, 0x00,       /*              stx VSYNC */
    0x85, 0x02,       /* $F012 line:  sta WSYNC */
    0xCA,             /*              dex */
    0xD0, 0xFB,       /*              bne line */
    0xE6, 0x80,       /*              inc $80 */
    0x4C, 0x04, 0xF0  /*              jmp frame */
};
/* clang-format on */

static bool run_frames(struct batch *batch, struct error *error)
{
    struct batch_frame last;
    for (size_t frame = 0; frame <= FRAMES; ++frame) {
        if (!batch_read(batch, frame, &last, error)) {
            return false;
        }
    }
    struct picture *const picture = memory_new(1, sizeof *picture);
    const bool ok =
        (last.ram[0] == FRAMES ||
         FAIL(error, STATUS_NO_TOOL, "Stella ran %d frames, and not %d", last.ram[0], FRAMES)) &&
        batch_picture(batch, FRAMES, picture, error);
    free(picture);
    return ok;
}

char *stella_probe(const char *program, struct error *error)
{
    struct rom rom = {.at[ROM_FRAME_END] = FRAME_END};
    memcpy(rom.bytes, code, sizeof code);
    rom.bytes[RESET_VECTOR + 1 - VCS_ROM] = VCS_ROM >> 8;
    const struct batch_plan plan = {
        .program = program, .rom = &rom, .frames = FRAMES, .has_picture[FRAMES] = true};
    struct batch batch;
    char description[64];
    const bool ok = batch_open(&batch, &plan, error) && run_frames(&batch, error);
    if (ok) {
        batch_describe(&batch, description, sizeof description);
    }
    batch_close(&batch);
    return ok ? memory_printf("%s", description) : NULL;
}
