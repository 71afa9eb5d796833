#include "app/window/drive.h"

#include <inttypes.h>
#include <stdlib.h>

#include "app/window/lettering.h"
#include "app/window/request.h"
#include "base/file.h"

struct player player;
static struct request *request;

void start_with(const char *const *words)
{
    static const char *const runner[] = {BUILD_FOLDER "/" PLAY_PROGRAM, RUNNER_FLAG, "saves", NULL};
    static const char *all[16] = {"play"};
    static struct arguments arguments;
    struct error error;
    for (size_t at = 0; at == 0 || words[at - 1] != NULL; ++at) {
        all[1 + at] = words[at];
    }
    free(arguments.own);
    ck_assert_msg(arguments_parse(&arguments, &play_command, (char **)all + 1, &error), "%s",
                  error.message);
    request = request_new(&arguments, "./");
    request->options.runner = runner;
    request->options.log = fopen("log", "w");
    ck_assert_msg(player_open(&player, &request->options, &error), "%s", error.message);
}

void start(const char *game, const char *data, const char *script, uint64_t pause_at)
{
    static char frame[24];
    snprintf(frame, sizeof frame, "%" PRIu64, pause_at);
    const char *const options[][2] = {{"--data", data},
                                      {"--script", script},
                                      {"--pause-at", pause_at != NO_FRAME ? frame : NULL}};
    const char *words[10] = {game};
    for (size_t at = 0, count = 1; at < COUNT_OF(options); ++at) {
        if (options[at][1] != NULL) {
            words[count++] = options[at][0];
            words[count++] = options[at][1];
        }
    }
    start_with(words);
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
    while (player.game->is_busy || player.candidate != NULL || !player_is_settled(&player) ||
           (player.blamer != NULL && player.blamer->is_busy)) {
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

int64_t value_on(size_t side, const char *field)
{
    const struct description *const game = player.game->description;
    size_t at = game->derived_count;
    for (; strcmp(game->fields[at].name, field) != 0; ++at) {
        ck_assert_msg(at + 1 < game->field_count, "no field %s", field);
    }
    return rendered_value(rendered_side(player_rendered(&player, 0), side), game, at, 0);
}

const char *text_of(const struct canvas *canvas)
{
    static struct buffer text;
    text.size = 0;
    buffer_print(&text, "%s", "");
    struct box last = {0};
    for (const struct item *item = canvas->items; item < canvas->items + canvas->count; ++item) {
        if (item->kind == ITEM_LETTER) {
            const bool follows = item->box.y == last.y && item->box.x == last.x + last.width;
            buffer_print(&text, "%s%c", follows ? "" : " ", FIRST_LETTER + (int)item->which);
            last = item->box;
        }
    }
    return (const char *)text.bytes;
}

const char *finish(void)
{
    struct error error;
    player_stop(&player);
    ck_assert(script_write(player_take_recording(&player), "recording.txt", &error));
    player_close(&player);
    fclose(player.options->log);
    request_free(request);
    ck_assert_str_eq(shell("ls -d twin64-*").out, "");
    return shell_expect(0, "cat recording.txt").out;
}

const char *finish_and_check(const char *game_and_options)
{
    struct error error;
    ck_assert(picture_write_png(&rendered_side(player_rendered(&player, 0), 0)->picture,
                                "shown.png", &error));
    finish();
    return shell_expect(0,
                        "twin64 run %s --script recording.txt --png run.png >/dev/null && "
                        "cmp shown.png run.png && cat recording.txt",
                        game_and_options)
        .out;
}
