#include "app/window/drive.h"

#include <stdlib.h>

#include "base/file.h"

struct player player;

void start(const char *game, const char *data, const char *script, uint64_t pause_at)
{
    static const char *const runner[] = {BUILD_FOLDER "/" PLAY_PROGRAM, "--runner", "saves", NULL};
    static const char *words[5];
    static const char *watched[3];
    static struct play_options options;
    memcpy(words, (const char *[]){"--script", script, data != NULL ? "--data" : NULL, data, NULL},
           sizeof words);
    memcpy(watched, (const char *[]){game, data, NULL}, sizeof watched);
    options = (struct play_options){.runner = runner,
                                    .game = game,
                                    .start_words = script != NULL ? words : words + 2,
                                    .reload_words = words + 2,
                                    .copy_words = words + 4,
                                    .watched = watched,
                                    .pause_at = pause_at,
                                    .quit_at = NO_FRAME,
                                    .log = fopen("log", "w")};
    struct error error;
    ck_assert_msg(player_open(&player, &options, &error), "%s", error.message);
}

static void update(void)
{
    struct error error;
    ck_assert_msg(player_update(&player, &error), "%s", error.message);
}

void run_loop(void)
{
    loop_wait(&player.loop, 20);
    update();
}

void settle(void)
{
    update();
    while (player.game->is_busy || player.candidate != NULL || !player_is_settled(&player)) {
        run_loop();
    }
}

void hold(struct held held, uint64_t ticks)
{
    for (; ticks > 0; --ticks) {
        ck_assert(player_tick(&player, &held, 1));
        settle();
    }
}

void push(uint8_t joy, uint64_t frames)
{
    hold((struct held){.joy = joy}, frames);
}

int64_t value_of(const char *field)
{
    const struct description *const game = player.game->description;
    size_t at = game->derived_count;
    for (; strcmp(game->fields[at].name, field) != 0; ++at) {
        ck_assert_msg(at + 1 < game->field_count, "no field %s", field);
    }
    return field_get(&game->fields[at], 0,
                     rendered_state(player_rendered(&player, 0), game->derived_count));
}

const char *finish(void)
{
    struct error error;
    player_stop(&player);
    ck_assert(script_write(player_take_recording(&player), "recording.txt", &error));
    player_close(&player);
    fclose(player.options->log);
    ck_assert_str_eq(shell("ls -d twin64-*").out, "");
    return shell_expect(0, "cat recording.txt").out;
}

const char *finish_and_check(const char *game_and_options)
{
    struct error error;
    ck_assert(picture_write_png(&player_rendered(&player, 0)->picture, "shown.png", &error));
    finish();
    return shell_expect(0,
                        "twin64 run %s --script recording.txt --png run.png >/dev/null && "
                        "cmp shown.png run.png && cat recording.txt",
                        game_and_options)
        .out;
}
