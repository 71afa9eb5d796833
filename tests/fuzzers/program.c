/* A twin64 build's labels, which say where in its PRG to read and to patch. */
#include "subject/program.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    static struct buffer prg;
    if (prg.size == 0 &&
        !file_read(BUILD_FOLDER "/games/rooms.prg", C64_MEMORY_SIZE, &prg, &error)) {
        abort();
    }
    fuzz_file("game.lbl", bytes, size);
    struct program program;
    if (program_open(&program, fuzz_game("games/rooms"), fuzz_file("game.prg", prg.bytes, prg.size),
                     &error)) {
        program_add_grading(&program, &(struct buffer){prg.bytes, 100, 100}, &error);
        program_close(&program);
    }
    return 0;
}
