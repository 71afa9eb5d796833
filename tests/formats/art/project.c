/* An editor's file in a user's project: on both machines, and saved while the game is played. */
#include <stdlib.h>

#include "app/window/drive.h"
#include "formats/art/import.h"

static const char game[] = "#include <twin64/c64.h>\n"
                           "#include <twin64/game.h>\n"
                           "#include \"hero.h\"\n"
                           "#define GAME_STATE FIELD(uint8_t, first) FIELD(uint8_t, shared)\n"
                           "#include <twin64/define.h>\n"
                           "void game_init(void) { game.shared = HERO_SHARED_1; }\n"
                           "void game_step(void) { game.first = hero_sprites[0]; }\n"
                           "void game_draw(void) {}\n";

static void save_hero(uint8_t first, size_t size)
{
    uint8_t bytes[3 + 64] = {0, 9, 1, first};
    save("game/hero.spd", &(struct buffer){.bytes = bytes, .size = size});
}

START_TEST(saving_an_art_file_reloads_the_game)
{
    shell_expect(
        0, "twin64 new game && sed -i.old 's/art.json/hero.spd/; /DATA/d' game/CMakeLists.txt");
    write_text("game/game.c", game);
    save_hero(7, 67);
    shell_expect(0, "cmake -S game -B build -G Ninja -DCMAKE_BUILD_TYPE=Debug && ninja -C build &&"
                    "twin64 diff build/games/game --frames 3");
    const char *const labels = shell_expect(0, "grep hero_ build/games/game.lbl").out;
    assert_contains(labels, "_hero_sprites");
    assert_lacks(labels, "_hero_sprite_colours");

    start("build/games/game" MODULE_EXTENSION, NULL, NULL, NO_FRAME);
    push(0, 2);
    ck_assert(value_of("first") == 7 && value_of("shared") == 9);
    save_hero(8, 30);
    while (player.problem.status == STATUS_OK) {
        run_loop();
    }
    assert_contains(player.problem.message, "hero.spd seems to be a SpritePad 1.8 file");
    save_hero(8, 67);
    while (player.reload_count == 0 || player.reload.build.is_open) {
        run_loop();
    }
    settle();
    ck_assert_int_eq(value_of("first"), 8);
    ck_assert_int_eq(player.problem.status, STATUS_OK);
    finish();
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, saving_an_art_file_reloads_the_game);
}
