/* Raster lists that the PC must refuse, and their nearest neighbours that it must not. */
#include <twin64/c64.h>
#include <twin64/multiplex.h>
#include <twin64/port.h>

#include "module/machine.h"
#include "support/support.h"

enum {
    BAD_LINE = 99,
    Y = VIC_CONTROL_Y,
    INK = VIC_BACKGROUND
};

static const struct {
    const char *fault;    /* or NULL */
    uint8_t sprites;      /* enabled, all with y 90 */
    uint8_t writes[6][3]; /* line, register and value, up to a register of 0 */
} lists[] = {
    {NULL, 0, {{RASTER_TOP, INK, 1}, {36, INK, 2}, {250, INK, 3}}},
    {"a write on line 35", 0, {{35, INK, 1}}},
    {"a write on line 251", 0, {{251, INK, 1}}},
    {"line 100 follows line 120", 0, {{120, INK, 1}, {100, INK, 2}}},
    {"writes $D01E, which the PC does not model", 0, {{120, VIC_SPRITE_HIT_SPRITE, 1}}},
    {"writes $D0F0", 0, {{120, 0xF0, 1}}},

    {NULL, 0, {{0, INK, 0}, {BAD_LINE, INK, 1}, {BAD_LINE, INK, 2}, {BAD_LINE, VIC_BORDER, 3}}},
    {"more than 3 writes on line 80", 0, {{80, INK, 1}, {80, INK, 2}, {80, INK, 3}, {80, INK, 4}}},
    {NULL, 0, {{101, INK, 1}, {105, INK, 2}}},
    {NULL, 0, {{101, INK, 1}, {106, INK, 2}, {106, INK, 3}, {106, INK, 4}}},
    {"too late for line 102", 0, {{101, INK, 1}, {102, INK, 2}}},

    {NULL, 0x0F, {{0, INK, 0}, {BAD_LINE, INK, 1}}},
    {"(a bad line, with 5 sprites)", 0x1F, {{0, INK, 0}, {BAD_LINE, INK, 1}}},
    {NULL, 0x0F, {{0, INK, 0}, {BAD_LINE + 1, INK, 1}}},
    {"line 100 (with 5 sprites)", 0x1F, {{0, INK, 0}, {BAD_LINE + 1, INK, 1}}},
    {NULL, 0x3F, {{0, INK, 0}, {102, INK, 1}}},
    {"(with 8 sprites)", 0xFF, {{0, INK, 0}, {102, INK, 1}}},
    {NULL, 0xFF, {{0, Y, 0x1B}, {102, Y, 0x19}}},

    {"from $1B to $1C on line 99", 0, {{0, Y, 0x1B}, {BAD_LINE, Y, 0x1C}}},
    {"from $1B to $13 on line 248", 0, {{0, Y, 0x1B}, {248, Y, 0x13}}},
    {NULL, 0, {{0, Y, 0x1B}, {249, Y, 0x13}}},

    {"reuses sprite 0 too early", 1, {{0, VIC_SPRITE_Y, 90}, {111, VIC_SPRITE_Y, 150}}},
    {NULL, 1, {{0, VIC_SPRITE_Y, 90}, {112, VIC_SPRITE_Y, 150}}},
    {"sprite 1, whose pointer",
     2,
     {{0, VIC_MEMORY, MEMORY_SCREEN}, {102, VIC_MEMORY, MEMORY_SCREEN2}}},
};

static void end_frame(const char *fault)
{
    machine_end_frame(true);
    if (fault == NULL) {
        ck_assert_msg(machine_fault == NULL, "%s", machine_fault);
    } else {
        ck_assert_msg(machine_fault != NULL, "no fault, but '%s' was due", fault);
        assert_contains(machine_fault, fault);
    }
}

START_TEST(a_list_is_played_or_refused)
{
    port_reset();
    c64_sprite_pointers[1] = SHAPE_POINTER(1);
    vic_write(VIC_SPRITE_ENABLE, lists[_i].sprites);
    for (int sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        vic_write_nth(VIC_SPRITE_Y, 2 * sprite, 90);
    }
    raster_begin();
    for (size_t at = 0; lists[_i].writes[at][1] != 0; ++at) {
        const uint8_t *const write = lists[_i].writes[at];
        raster_write(write[0], write[1], write[2]);
    }
    raster_end();
    end_frame(lists[_i].fault);
}
END_TEST

START_TEST(a_list_has_room_for_63_writes)
{
    raster_begin();
    for (int at = 0; at < (_i ? 300 : 63); ++at) {
        raster_write((uint8_t)(40 + at / 3 * 8), INK, 0);
    }
    raster_end();
    end_frame(_i ? "more than 63 writes" : NULL);
}
END_TEST

static void add_sprites(int count)
{
    for (int at = 0; at < count; ++at) {
        multiplex_add(100, (uint8_t)(40 + 12 * at), SHAPE_POINTER(0), WHITE);
    }
}

START_TEST(misuse_is_named)
{
    static const char *const faults[] = {"more than 16 sprites",
                                         "may not be tall",
                                         "must end with multiplex_end",
                                         "a second raster list",
                                         "does not end it",
                                         "which its multiplexer drives",
                                         "without raster_begin",
                                         "while the raster list drives it"};
    vic_write(VIC_SPRITE_TALL, _i == 1);
    raster_begin();
    add_sprites(_i == 0 ? 40 : 16);
    if (_i == 5) {
        raster_write(RASTER_TOP, VIC_SPRITE_ENABLE, 1);
    }
    if (_i == 2) {
        raster_end();
    } else if (_i != 4) {
        multiplex_end();
    }
    if (_i == 3) {
        raster_begin();
    } else if (_i == 6) {
        add_sprites(1);
    } else if (_i == 7) {
        end_frame(NULL);
        vic_write(VIC_SPRITE_X, 0);
    }
    end_frame(faults[_i]);
}
END_TEST

START_TEST(a_register_is_the_games_again_once_no_list_drives_it)
{
    raster_begin();
    raster_write(100, VIC_BORDER, RED);
    raster_end();
    end_frame(NULL);
    raster_begin();
    raster_end();
    end_frame(NULL);
    ck_assert_uint_ne(machine_view.owned->vic[VIC_BORDER], 0);
    ck_assert_uint_eq(machine_view.vic[VIC_BORDER], RED);
    vic_write(VIC_BORDER, BLUE);
    end_frame(NULL);
    ck_assert_uint_eq(machine_view.owned->vic[VIC_BORDER], 0);
}
END_TEST

/* Where a game's code lies makes no difference to them. */
START_TEST(the_interrupts_cycles_are_those_of_the_assembled_code)
{
    shell_expect(0,
                 "twin64-interrupt-cycles %s | "
                 "diff - $(find $SOURCE/sim -name interrupt_cycles.h) >&2",
                 _i == 0 ? "$BUILD/games/rooms.prg" : "$GAMES/scenes.prg");
}
END_TEST

START_TEST(a_wrong_count_of_untimed_cycles_is_refused)
{
    assert_contains(
        shell_expect(1, "cp $BUILD/games/rooms.prg $BUILD/games/rooms.lbl . && "
                        "at=$(sed -n 's/^al \\(.*\\) .untimed_cycles$/0x\\1/p' rooms.lbl) && "
                        "printf c | dd of=rooms.prg bs=1 seek=$((at + 3 - 0x801)) conv=notrunc && "
                        "twin64-interrupt-cycles rooms.prg")
            .err,
        "INTERRUPT_UNTIMED in timer.s is 99, and must be ");
}
END_TEST

static void list_a_border(void)
{
    raster_begin();
    raster_write(100, VIC_BORDER, RED);
    raster_end();
}

START_TEST(a_game_that_prepares_builds_its_lists_there)
{
    machine_prepare(list_a_border);
    end_frame(NULL);
    list_a_border();
    end_frame("GAME_PREPARE");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_game_that_prepares_builds_its_lists_there);
    tcase_add_loop_test(tests, the_interrupts_cycles_are_those_of_the_assembled_code, 0, 2);
    tcase_add_test(tests, a_wrong_count_of_untimed_cycles_is_refused);
    tcase_add_loop_test(tests, a_list_is_played_or_refused, 0, COUNT_OF(lists));
    tcase_add_loop_test(tests, a_list_has_room_for_63_writes, 0, 2);
    tcase_add_loop_test(tests, misuse_is_named, 0, 8);
    tcase_add_test(tests, a_register_is_the_games_again_once_no_list_drives_it);
}
