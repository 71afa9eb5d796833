/* What the build makes of a tune: its header, what it touches, and its place in memory. */
#include <stdlib.h>

#include "base/file.h"
#include "base/random.h"
#include "subject/music/memory_map.h"
#include "support/support.h"

#define PLAYS "init: rts\nplay: "
#define AT_1000 "header $1000, 1\n"

static const char bank_3[] = "-D__BANK__=0xC000 -D__PROGRAM_END__=0xC600 -D__METER__=0xC600";

static void assemble(const char *source)
{
    write_text("tune.s", source);
    shell_expect(0, "cat $SOURCE/tests/subject/music/header.inc tune.s >whole.s && "
                    "ca65 whole.s && ld65 -t none -o tune.sid whole.o");
}

static struct shell_result convert(int status)
{
    return shell_expect(status,
                        "$BUILD/twin64-build music tune.sid out $SOURCE/model/ports/c64/c64.cfg "
                        "-D__BANK__=0x8000 '%s'",
                        bank_3);
}

static const struct {
    const char *source;
    const char *reason;
} unusable[] = {
    {"header $1000, 1, 0, 0, $42\n" PLAYS "rts", "needs a second SID, at $D420"},
    {AT_1000 PLAYS "lda #15\nsta $D518\nrts", "needs a second SID: it writes $D518"},
    {"header $1000, 1, 0, 1\n" PLAYS "rts", "has no player of its own"},
    {"header $1000, 1, 0, 2\n" PLAYS "rts", "PlaySID"},
    {"header $1000, 0\n" PLAYS "rts", "says that it has 0 songs"},
    {AT_1000 "init: rts\nplay = 0", "has no play address"},
    {AT_1000 "play: rts\ninit = $1100", "seems to be cut off: it loads at $1000-$1000"},
    {"header $0334, 1\n" PLAYS "rts", "over the system's low memory"},
    {"header $0900, 1\n" PLAYS "rts", "needs $0900-$0901, over the start-up code"},
    {"header $CFFF, 1\n" PLAYS "rts", "over the chips"},
    {"header $FFF9, 1\n" PLAYS "rts", "over the interrupt vectors"},
    {"header $1000, 1\n" PLAYS "sta $C000\nrts", "needs $1000-$C000, over the video memory"},
    {AT_1000 PLAYS "jmp $EA31", "jumps to $EA31, which is outside the tune: a game runs with the"},
    {AT_1000 PLAYS "brk", "its play routine crashes"},
    {AT_1000 PLAYS ".byte 2", "jams the processor at $1001"},
    {"header $1000, 2\ninit: tax\nbne init\nplay: rts",
     "for song 1, its init routine does not return"},
    {AT_1000 PLAYS "lda $D41B\nsta $D416\nrts", "what it reads from the chips, such as $D41B"},
    {AT_1000 PLAYS "lda $E500\nsta $D416\nrts", "memory that is not its own, such as $E500"},
    {AT_1000 PLAYS "sta $01F0\nrts", "keeps data at $01F0, where the stack is"},
    {AT_1000 PLAYS "sta $28\nsta $50\nsta $70\nrts",
     "leaves only 39 bytes in a row of the zero page"},
    {AT_1000 PLAYS "lda #$D0\nsta 3\nldy #$11\nsta (2),y\ninc *-1\ndec *-4\nrts",
     "at $1007 it writes a chip that the port needs"},
    {"header $1000, 1, 1\ninit: lda #1\nsta $DC05\nplay: rts", "is to be called 67 times a scan"},
    {AT_1000 PLAYS "stx $D418\ninx\nbne play\nrts", "writes the SID 256 times in a scan"},
    {AT_1000 PLAYS "ldy #20\n@wait: dex\nbne @wait\ndey\nbne @wait\nrts",
     "all of the processor's time"},
};

START_TEST(a_tune_that_cannot_be_used_is_refused_with_the_reason)
{
    assemble(unusable[_i].source);
    const char *const said = convert(2).err;
    assert_contains(said, "tune.sid ");
    assert_contains(said, unusable[_i].reason);
    ck_assert(!file_exists("out.c"));
}
END_TEST

START_TEST(a_file_that_is_no_psid_is_named_for_what_it_is)
{
    assemble(AT_1000 PLAYS "rts");
    shell_expect(0, "mv tune.sid good.sid && sed s/^PSID/RSID/ good.sid >tune.sid");
    assert_contains(convert(2).err, "tune.sid is an RSID tune");
    shell_expect(0, "head -c 100 good.sid >tune.sid");
    assert_contains(convert(2).err, "tune.sid is cut off within its header");
    shell_expect(0, "head -c 124 good.sid >tune.sid");
    assert_contains(convert(2).err, "tune.sid is cut off: it has a header and no player");
    write_text("tune.sid", "GTS5 and a song");
    assert_contains(convert(2).err, "GoatTracker");
    write_text("tune.sid", "");
    assert_contains(convert(2).err, "tune.sid is empty");
}
END_TEST

START_TEST(version_1_may_keep_its_load_address_with_its_data)
{
    uint8_t file[0x76 + 4] = {'P', 'S', 'I', 'D', 0, 1, 0, 0x76};
    file[0x0C] = 0x20;
    file[0x0F] = 34;
    file[0x15] = 2;
    file[0x77] = 0x20;
    struct psid psid;
    struct error error;
    ck_assert_msg(psid_parse(&psid, file, sizeof file, &error), "%s", error.message);
    ck_assert(psid.load == 0x2000 && psid.init == 0x2000 && psid.size == 2);
    ck_assert(!psid.uses_timer[0] && psid.uses_timer[1] && !psid.uses_timer[32] &&
              psid.uses_timer[33]);
}
END_TEST

static const struct {
    const char *source;
    const char *summary;
    const char *option;
} usable[] = {
    {AT_1000 PLAYS "rts", "1 song for PAL at $1000-$1001;", "-D__PROGRAM__=0x1002"},
    {"header $9000, 1, 0, 8\n" PLAYS "rts", "for NTSC at $9000-$9001;", "-D__PROGRAM_END__=0x9000"},
    {"header $A000, 1\n" PLAYS "rts", "at $A000-$A001;", "-D__BANK__=0xC000"},
    {"header $5000, 1\n" PLAYS "rts", "at $5000-$5001;", "-D__BANK__=0xC000"},
    {"header $CF00, 1\n" PLAYS "rts", "at $CF00-$CF01;", "-D__STACKSTART__=0xCF00"},
    {"header $E000, 1\n" PLAYS "rts", "at $E000-$E001;", "-D__METER__=0xF500"},
    /* Only the second song uses these, and only after five minutes. */
    {"header $1000, 2\ninit: sta song\nrts\nsong: .byte 0\nplay: lda song\nbeq done\ninc 4\n"
     "bne done\ninc 5\nlda 5\ncmp #60\nbne done\nsta 6\nsta $FE\nsta $2000\ndone: rts",
     "at $1000-$2000, $04-$06, $FE;", "-D__ZERO_PAGE__=0x0007"},
    {AT_1000 PLAYS "lda $30\nlda $1080\nrts", "at $1000-$1006;", "-D__ZERO_PAGE__=0x0002"},
    {AT_1000 PLAYS "lda $80\nora $1080\nsta $D400\nrts", "at $1000-$1080, $80;",
     "-D__ZERO_PAGE_END__=0x0080"},
    {AT_1000 PLAYS "lda #$D4\nsta $FC\nsta ($FB),y\nrts",
     "$FB-$FC; its player takes up to 17 cycles, and cannot lend", ""},
    {AT_1000 PLAYS "lda store\nstore: sta $D400\nrts", "and cannot lend", ""},
};

START_TEST(the_build_finds_what_a_tune_uses_and_makes_room)
{
    assemble(usable[_i].source);
    const char *const said = convert(0).out;
    assert_contains(said, usable[_i].summary);
    const char *const options = shell_expect(0, "cat out.options").out;
    assert_contains(options, usable[_i].option);
}
END_TEST

START_TEST(an_old_config_is_told_what_it_lacks)
{
    assemble(AT_1000 PLAYS "rts");
    const char *const said =
        shell_expect(2, "grep -v MUSIC $SOURCE/model/ports/c64/c64.cfg >own.cfg && "
                        "$BUILD/twin64-build music tune.sid out own.cfg -D__BANK__=0x8000")
            .err;
    assert_contains(said, "CONFIG lacks the weak symbol __MUSIC__");
}
END_TEST

static void take(uint8_t *memory, uint32_t first, uint32_t end)
{
    ck_assert(first < end && end <= C64_MEMORY_SIZE);
    ck_assert_msg(memchr(memory + first, 1, end - first) == NULL, "$%04X-$%04X is taken", first,
                  end);
    memset(memory + first, 1, end - first);
}

START_TEST(no_two_parts_of_any_planned_map_overlap)
{
    static struct tune_usage usage;
    static uint8_t memory[C64_MEMORY_SIZE];
    char *const choices[] = {"", (char *)bank_3, "-D__BANK__=0x4000 -D__PROGRAM_END__=0x6000"};
    struct random random = {1};
    struct buffer config;
    struct error error;
    ck_assert(file_read(SOURCE_FOLDER "/model/ports/c64/c64.cfg", 65536, &config, &error));
    int planned = 0;
    for (int round = 0; round < 2000; ++round) {
        struct memory_map map;
        usage.first = 0x0400 + random_below(&random, 0xC000 + 0x2000);
        usage.end = usage.first + 1 + random_below(&random, 0x1C00);
        if (!memory_map_plan(&map, &usage, (char *)config.bytes, choices, COUNT_OF(choices),
                             &error)) {
            continue;
        }
        ++planned;
        memset(memory, 0, sizeof memory);
        take(memory, C64_VIC, C64_IO_END);
        take(memory, usage.first, usage.end);
        take(memory, map.at[MAP_BANK] + 0x2000, map.at[MAP_BANK] + 0x4000);
        take(memory, map.at[MAP_PROGRAM], map.at[MAP_PROGRAM_END]);
        take(memory, map.at[MAP_METER], map.at[MAP_METER] + 0x0A00);
        take(memory, map.at[MAP_STACK_END] - map.at[MAP_STACK_SIZE], map.at[MAP_STACK_END]);
    }
    ck_assert_int_gt(planned, 1500);
    free(config.bytes);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, a_tune_that_cannot_be_used_is_refused_with_the_reason, 0,
                        COUNT_OF(unusable));
    tcase_add_test(tests, a_file_that_is_no_psid_is_named_for_what_it_is);
    tcase_add_test(tests, version_1_may_keep_its_load_address_with_its_data);
    tcase_add_loop_test(tests, the_build_finds_what_a_tune_uses_and_makes_room, 0,
                        COUNT_OF(usable));
    tcase_add_test(tests, an_old_config_is_told_what_it_lacks);
    tcase_add_test(tests, no_two_parts_of_any_planned_map_overlap);
}
