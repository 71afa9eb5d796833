/* Files that are dropped on the window. No X tool can drag one, so a thread sends SDL's events. */
#include <stdlib.h>

#include <SDL.h>
#include <uv.h>

#include "app/window/play.h"
#include "base/file.h"
#include "support/support.h"

static bool has_text(const char *path, const char *text)
{
    struct buffer contents = {0};
    struct error error;
    const bool has_it =
        file_read(path, 1 << 16, &contents, &error) && strstr((char *)contents.bytes, text) != NULL;
    free(contents.bytes);
    return has_it;
}

static void await(const char *path, const char *text)
{
    while (!has_text(path, text)) {
        uv_sleep(10);
    }
}

static void drop(const char *path)
{
    static SDL_Event event = {SDL_DROPFILE};
    event.drop.file = SDL_strdup(path); /* which the window frees */
    SDL_PushEvent(&event);
}

/* Until a slot shows that the present game has played a frame with this input. */
static void await_play(const char *slot, const char *text)
{
    while (!has_text(slot, text)) {
        SDL_PushEvent(
            &(SDL_Event){.key = {SDL_KEYDOWN, .keysym = {SDL_SCANCODE_1, .mod = KMOD_LSHIFT}}});
        uv_sleep(30);
    }
}

/* A game that gives way leaves its place in slot 0. */
static void act_as_user(void *unused)
{
    (void)unused;
    await("mine.txt", "wait");
    drop("notes.doc");
    await("log", "notes.doc");
    drop("walk.txt");
    await("slots/rooms-0.txt", "wait");
    await_play("slots/rooms-1.txt", "left");
    drop(BUILD_FOLDER "/games/lanes" MODULE_EXTENSION);
    await_play("slots/lanes-1.txt", "default");
    drop(SOURCE_FOLDER "/tests/reference/lanes-b.json");
    await_play("slots/lanes-lanes-b-1.txt", "lanes-b.json");
    SDL_PushEvent(&(SDL_Event){.type = SDL_QUIT});
}

START_TEST(a_dropped_game_script_or_data_is_played_and_anything_else_is_refused)
{
    static char *words[] = {"play", "rooms", NULL};
    const struct window_options options = {"./", "mine.txt", .scale = 1, .log = fopen("log", "w")};
    struct arguments arguments;
    struct error error;
    uv_thread_t user;
    setbuf(options.log, NULL);
    setenv("SDL_VIDEODRIVER", "dummy", true);
    setenv("SDL_RENDER_DRIVER", "software", true);
    setenv("SDL_AUDIODRIVER", "none", true);
    write_text("notes.doc", "no game");
    write_text("walk.txt", "left 1000\n");
    ck_assert(arguments_parse(&arguments, &play_command, words + 1, &error));
    uv_thread_create(&user, act_as_user, NULL);
    ck_assert_msg(play_in_window(request_new(&arguments, "./"), &options, &error), "%s",
                  error.message);
    uv_thread_join(&user);
    assert_lacks(shell_expect(0, "cat mine.txt").out, "left");
    ck_assert_str_eq(shell_expect(0, "wc -l <log").out, "1\n");
    fclose(options.log);
    free(arguments.own);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, a_dropped_game_script_or_data_is_played_and_anything_else_is_refused);
}
