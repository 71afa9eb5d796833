/* Random scenes, pixel for pixel against x64sc: whatever the PC accepts, a C64 must play alike. */
#include <stdlib.h>

#include "support/support.h"
#include "target/target.h"

enum {
    SCENE_KINDS = 5, /* as scenes.c has them */
    SCENES_OF_A_KIND = 14
};

static const char *const models[] = {"pal", "ntsc"};

static bool is_playable(struct game *game, uint16_t seed)
{
    struct error error;
    const struct game_input none = {0};
    field_set(layout_find(&game->data, "seeds"), 0, seed, game->data_image);
    struct target *const host =
        host_target.open(&(struct target_options){.game = game, .draws = true}, &error);
    ck_assert_msg(host != NULL, "%s", error.message);
    ck_assert(host_target.step(host, &none, &error));
    const bool ok = host_target.step(host, &none, &error);
    if (!ok) {
        assert_contains(error.message, "the raster list");
    }
    target_close(host);
    return ok;
}

/* Writes scenes.json, with the first playable scenes of each kind from a seed on. */
static void choose_scenes(int first_seed)
{
    struct game game;
    struct error error;
    struct buffer json = {0};
    char *const module = memory_printf("%s/scenes", getenv("GAMES"));
    ck_assert_msg(game_open(&game, module, NULL, &error), "%s", error.message);
    buffer_print(&json, "{\"seeds\": [");
    for (int scene = 0, seed = first_seed; scene < SCENE_KINDS * SCENES_OF_A_KIND;
         ++scene, ++seed) {
        while (!is_playable(&game, (uint16_t)seed)) {
            seed += SCENE_KINDS;
            ck_assert_int_lt(seed, first_seed + 5000);
        }
        buffer_print(&json, "%s%d", scene > 0 ? ", " : "", seed);
    }
    buffer_print(&json, "]}\n");
    write_text("scenes.json", (const char *)json.bytes);
    free(json.bytes);
    free(module);
    game_close(&game);
}

START_TEST(every_playable_scene_looks_the_same)
{
    choose_scenes(1 + 10000 * _i);
    const char *const out = shell_expect(0,
                                         "twin64 diff $GAMES/scenes --data scenes.json --seed 1 "
                                         "--frames %d --pixels-every 4 --model %s "
                                         "--against vice --against 6502",
                                         4 * SCENE_KINDS * SCENES_OF_A_KIND, models[_i])
                                .out;
    assert_contains(out, "host and vice agree on 280 frames");
    assert_contains(out, "host and 6502 agree on 280 frames");
    assert_contains(out, "70 pictures");
}
END_TEST

/* In a copy of the PRG, one bit is set in the zeros that it loads into the bitmap. */
START_TEST(a_wrong_byte_of_the_bitmap_is_named)
{
    shell_expect(0,
                 "cp $GAMES/scenes.prg $GAMES/scenes.lbl . && printf '\\001' | "
                 "dd of=scenes.prg bs=1 seek=%d conv=notrunc",
                 2 + 0x4000 - 0x0801 + SCREEN_CELL(24, 39) * GLYPH_SIZE + 7);
    assert_contains(
        shell_expect(1, "twin64 diff $GAMES/scenes --seed 1 --frames 1 --prg scenes.prg").out,
        "bitmap row 24 col 39 line 7");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_playable_scene_looks_the_same, 0, COUNT_OF(models));
    tcase_add_test(tests, a_wrong_byte_of_the_bitmap_is_named);
}
