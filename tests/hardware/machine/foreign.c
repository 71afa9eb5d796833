/* Any PRG on the built-in machine: starting it, its verdict, its drive, and what is refused. */
#include <stdlib.h>

#include "programs.h"
#include "support/support.h"

static void finish(struct buffer *prg)
{
    program_add(prg, OP_jmp_ABS, program_here(prg));
    program_write(prg, "test.prg");
}

static const struct {
    uint16_t address;
    uint8_t value;
    int status;
    const char *text;
} stores[] = {{0xD7FF, 0x00, 0, "green (PASS)"},
              {0xD7FF, 0xFF, 1, "wrote $FF to $D7FF"},
              {0x02FF, 1, 0, "left 1 at $02FF"},
              {0x02FF, 2, 1, "left 2 at $02FF"},
              {0x02FF, 3, 1, "it gave none"},
              {0x0812, 0x02, 1, "jams the processor, with the program counter at $0812"},
              {0xDF01, 0x91, 2, "needs a RAM expansion unit"},
              {0xDE00, 0x01, 2, "needs a cartridge"}};

START_TEST(a_store_decides_the_verdict)
{
    struct buffer prg = program_begin();
    program_store(&prg, stores[_i].address, stores[_i].value);
    finish(&prg);
    assert_contains(
        shell_expect(stores[_i].status, "twin64 verdict test.prg --on 6502 --frames 20 2>&1").out,
        stores[_i].text);
}
END_TEST

START_TEST(a_status_overrules_an_earlier_grade)
{
    struct buffer prg = program_begin();
    program_store(&prg, 0x02FF, 1);
    const uint16_t top = program_here(&prg);
    program_add(&prg, OP_lda_ZP, 0xA2); /* the KERNAL's count of sixtieths */
    program_add(&prg, OP_bpl_REL, top);
    program_store(&prg, 0xD7FF, 1);
    finish(&prg);
    assert_contains(shell_expect(1, "twin64 verdict test.prg").out, "wrote $01");
}
END_TEST

START_TEST(a_run_has_a_screen_a_picture_and_a_joystick)
{
    struct buffer prg = program_begin();
    program_add(&prg, OP_sei_IMPLIED, 0);
    program_add(&prg, OP_lda_ABS, _i == 0 ? 0xDC01 : 0xDC00);
    program_add(&prg, OP_and_IMM, 0x1F);
    program_add(&prg, OP_sta_ABS, 0x0400);
    program_add(&prg, OP_jmp_ABS, PROGRAM_ENTRY);
    program_write(&prg, "test.prg");
    write_text("script.txt", "fire 10\n");
    const char *const out =
        shell_expect(0,
                     "twin64 run test.prg --step scan --script script.txt --port %d "
                     "--screen --png a.png && test -s a.png",
                     _i + 1)
            .out;
    ck_assert_int_eq(out[0], 'O'); /* screen code 15 */
    assert_contains(out, "RUN");
}
END_TEST

START_TEST(the_drive_serves_a_c_program)
{
    const char *const disk = _i == 0 ? "folder" : "image.d64";
    shell_expect(0, "cp $SOURCE/tests/hardware/machine/drive.c.txt drive.c && cl65 -t c64 -O -o "
                    "test.prg drive.c");
    assert_contains(shell_expect(0, "twin64 verdict test.prg").out, "green");
    assert_contains(shell_expect(1, "twin64 verdict test.prg --disk no-drive").out, "wrote $01");
    shell_expect(0, "twin64 run test.prg --frames 100 --disk %s", disk);
    if (_i == 0) {
        ck_assert_str_eq(shell_expect(0, "ls folder; cat folder/kept").out, "kept\nONETWO");
    }
    assert_contains(shell_expect(1, "twin64 verdict test.prg --disk %s", disk).out, "wrote $07");
}
END_TEST

/* One sends code to the drive, and the other takes the bus's lines into its own hands. */
START_TEST(a_fast_loader_is_refused)
{
    struct buffer prg = program_begin();
    if (_i == 0) {
        program_add(&prg, OP_lda_IMM, 8);
        program_add(&prg, OP_jsr_ABS, 0xFFB1);
        for (const char *byte = "oM-W"; *byte != '\0'; ++byte) {
            program_add(&prg, OP_lda_IMM, (uint8_t)*byte);
            program_add(&prg, OP_jsr_ABS, *byte == 'o' ? 0xFF93 : 0xFFA8);
        }
        program_add(&prg, OP_jsr_ABS, 0xFFAE);
    } else {
        program_store(&prg, 0xDD00, 0x0F);
        const uint16_t top = program_here(&prg);
        program_add(&prg, OP_bit_ABS, 0xDD00);
        program_add(&prg, OP_bmi_REL, top);
    }
    finish(&prg);
    const char *const err = shell_expect(2, "twin64 run test.prg --frames 20").err;
    assert_contains(err, "needs a true drive");
    assert_contains(err, "--on vice --true-drive");
}
END_TEST

static const struct {
    const char *bytes; /* as printf takes them */
    const char *text;
} bad_files[] = {
    {"", "too short"},
    {"Dear reader, this is a letter", "loads at $6544"},
    {"\\000\\300\\140", "loads at $C000"},
    {"\\377\\377abc", "would pass the end of memory"},
    {"C64 CARTRIDGE   ", "is a cartridge"},
    {"\\001\\010\\000\\000\\000\\000\\000", "no line of BASIC"},
    {"\\001\\010\\010\\010\\012\\000)(\\000\\000\\000", "never starts: RUN gives \"?"}};

START_TEST(what_cannot_start_is_refused)
{
    shell_expect(0, "printf '%s' > test.prg", bad_files[_i].bytes);
    assert_contains(shell_expect(2, "twin64 verdict test.prg").err, bad_files[_i].text);
}
END_TEST

START_TEST(it_needs_roms_that_start)
{
    struct buffer prg = program_begin();
    finish(&prg);
    assert_contains(shell_expect(3, "mkdir roms; twin64 run test.prg --frames 1 --roms roms").err,
                    "has no ROM named kernal");
    shell_expect(
        0, "cd roms; head -c 8192 /dev/zero | tee kernal > basic; head -c 4096 basic > chargen");
    assert_contains(shell_expect(3, "twin64 run test.prg --frames 1 --roms roms").err,
                    "never print READY");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_store_decides_the_verdict, 0, COUNT_OF(stores));
    tcase_add_test(tests, a_status_overrules_an_earlier_grade);
    tcase_add_loop_test(tests, a_run_has_a_screen_a_picture_and_a_joystick, 0, 2);
    tcase_add_loop_test(tests, the_drive_serves_a_c_program, 0, 2);
    tcase_add_loop_test(tests, a_fast_loader_is_refused, 0, 2);
    tcase_add_loop_test(tests, what_cannot_start_is_refused, 0, COUNT_OF(bad_files));
    tcase_add_test(tests, it_needs_roms_that_start);
}
