#include "app/window/launcher.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/folder.h"
#include "target/playback.h"

#define PICTURE_FRAME 400 /* of a game's own script, by when it is under way */
#define IDLE_WAIT 100     /* milliseconds, after which a signal is noticed */

struct launcher {
    struct frontend *frontend;
    char **names;
    char *summaries[CANVAS_MAX_IMAGES];
    int count;
    int chosen;
    int across;
    uint8_t joy; /* as it was last held */
    bool is_over;
};

static bool take_picture(struct game *game, struct image *image, struct error *error)
{
    const struct target_options options = {.game = game,
                                           .model = game->kind == SUBJECT_VCS_GAME ? MODEL_NTSC
                                                                                   : MODEL_PAL,
                                           .draws = true};
    char *const path = game_file(game, ".txt");
    struct script script = {0};
    struct playback playback = {0};
    struct picture *const picture = memory_new(1, sizeof *picture);
    bool ok =
        (!file_exists(path) || script_read(&script, path, game->module->game->inputs, error)) &&
        playback_open(&playback, &options, &(struct input_plan){&script, 0, PICTURE_FRAME}, false,
                      error);
    while (ok && playback_next(&playback, error)) {
    }
    ok = ok && !playback.failed && host_target.picture(playback.host, picture, error);
    if (ok) {
        image_from_picture(image, picture);
    }
    playback_close(&playback);
    script_free(&script);
    free(picture);
    free(path);
    return ok;
}

/* One that cannot be played says why in place of its summary. */
static void read_games(struct launcher *launcher)
{
    launcher->names = game_bundled_names();
    for (size_t at = 0; at < CANVAS_MAX_IMAGES && launcher->names[at] != NULL; ++at) {
        struct image *const image = canvas_image(&launcher->frontend->canvas, at);
        struct game game;
        struct error error;
        image->width = 0;
        const bool ok = game_open(&game, launcher->names[at], NULL, &error) &&
                        take_picture(&game, image, &error);
        launcher->summaries[launcher->count++] =
            memory_printf("%s", ok ? game.summary : error.message);
        game_close(&game);
    }
}

/* Of each picture, when so many stand in a row. */
static int picture_width(const struct launcher *launcher, struct box area, int across)
{
    const struct canvas *const canvas = &launcher->frontend->canvas;
    const int down = (launcher->count + across - 1) / across;
    const int height = area.height / down - 2 * canvas->line;
    return smaller(area.width / across - 2 * canvas->letter,
                   height * PICTURE_WIDTH / PICTURE_MAX_HEIGHT);
}

static void draw_games(struct launcher *launcher, struct canvas *canvas, struct box area)
{
    launcher->across = 1;
    for (int across = 2; across <= launcher->count; ++across) {
        if (picture_width(launcher, area, across) >
            picture_width(launcher, area, launcher->across)) {
            launcher->across = across;
        }
    }
    const int across = launcher->across;
    const int width = picture_width(launcher, area, across);
    const int height = width * PICTURE_MAX_HEIGHT / PICTURE_WIDTH;
    const struct size step = {width + 2 * canvas->letter, height + 2 * canvas->line};
    area = box_inset(area, (area.width - across * step.width) / 2 + canvas->letter,
                     (area.height - (launcher->count + across - 1) / across * step.height) / 2);
    for (int at = 0; at < launcher->count; ++at) {
        const struct box box = {area.x + at % across * step.width,
                                area.y + at / across * step.height + canvas->line / 2, width,
                                height};
        const bool is_chosen = at == launcher->chosen;
        canvas_place_image(canvas, (size_t)at, box);
        canvas_outline(canvas, box, is_chosen ? INK_BRIGHT : INK_RAISED);
        canvas_print(canvas, box.x, box.y + height + 2 * canvas->dot,
                     is_chosen ? INK_BRIGHT : INK_PLAIN, "%s", launcher->names[at]);
        canvas_add_button(canvas, box, BUTTON_GAME, (uint32_t)at, 0);
    }
}

static void draw(struct launcher *launcher)
{
    struct frontend *const frontend = launcher->frontend;
    struct canvas *const canvas = &frontend->canvas;
    window_begin_canvas(&frontend->window, canvas);
    canvas_fill(canvas, canvas->whole, INK_PANEL);
    struct box area = canvas->whole;
    if (frontend->problem.status != STATUS_OK) {
        canvas_band(canvas, &area, INK_ALARM, INK_PLAIN, frontend->problem.message);
    }
    area = box_inset(area, canvas->letter, canvas->line / 2);
    const struct box head = box_cut_top(&area, canvas->line);
    canvas_print(canvas, head.x + canvas->letter, head.y, INK_BRIGHT, "twin64");
    canvas_print_right(canvas, head.x + head.width - canvas->letter, head.y, INK_DIM,
                       "Choose a game, or drop one here");
    const struct box foot = box_cut_bottom(&area, 2 * canvas->line);
    if (launcher->count > 0) {
        draw_games(launcher, canvas, area);
        canvas_wrap(canvas, box_inset(foot, canvas->letter, 0), INK_DIM,
                    launcher->summaries[launcher->chosen]);
    }
    window_set_title(&frontend->window, "games - twin64");
    window_show(&frontend->window, canvas);
}

static void start_chosen(struct launcher *launcher)
{
    if (launcher->count > 0 && launcher->frontend->next == NULL) {
        launcher->frontend->next = game_find_module(launcher->names[launcher->chosen]);
    }
}

static void take_joystick(struct launcher *launcher)
{
    struct user_controls *const controls = &launcher->frontend->controls;
    const uint8_t joy = controls_held(controls).joy;
    const int pushed = joy & ~launcher->joy;
    const int chosen = launcher->chosen + !!(pushed & JOY_RIGHT) - !!(pushed & JOY_LEFT) +
                       launcher->across * (!!(pushed & JOY_DOWN) - !!(pushed & JOY_UP));
    launcher->chosen = larger(0, smaller(chosen, launcher->count - 1));
    launcher->joy = joy;
    controls->tapped = (struct held){0};
    if (pushed & JOY_FIRE) {
        start_chosen(launcher);
    }
}

static void take_event(struct launcher *launcher, const SDL_Event *event, bool has_game)
{
    struct frontend *const frontend = launcher->frontend;
    const struct item *button = frontend_take_event(frontend, event);
    const enum action action = controls_take_press(&frontend->controls, event);
    const bool is_escape = event->type == SDL_KEYDOWN && event->key.keysym.sym == SDLK_ESCAPE;
    if (event->type == SDL_MOUSEMOTION) {
        const SDL_Point at = window_pixel_at(&frontend->window, event->motion.x, event->motion.y);
        button = canvas_button_at(&frontend->canvas, at.x, at.y);
    }
    if (button != NULL && button->button == BUTTON_GAME) {
        launcher->chosen = (int)button->which;
        if (event->type == SDL_MOUSEBUTTONDOWN) {
            start_chosen(launcher);
        }
    }
    if (action == ACTION_FULL_SCREEN) {
        window_set_full_screen(&frontend->window, !window_is_full_screen(&frontend->window));
    }
    frontend->has_quit |= action == ACTION_QUIT;
    launcher->is_over |= has_game && (is_escape || action == ACTION_LAUNCHER);
    take_joystick(launcher);
}

void launcher_run(struct frontend *frontend, bool has_game)
{
    struct launcher launcher = {.frontend = frontend};
    const enum keyboard_share share = frontend->controls.share;
    const bool has_two_players = frontend->controls.has_two_players;
    frontend->controls.share = KEYBOARD_NONE;
    frontend->controls.has_two_players = false;
    read_games(&launcher);
    frontend_fit(frontend, 0, (struct size){3 * PICTURE_WIDTH, 3 * PICTURE_MAX_HEIGHT});
    SDL_ShowCursor(SDL_ENABLE);
    while (!launcher.is_over && frontend->next == NULL && !frontend_has_ended(frontend)) {
        draw(&launcher);
        SDL_Event event;
        for (int has_one = SDL_WaitEventTimeout(&event, IDLE_WAIT); has_one;
             has_one = SDL_PollEvent(&event)) {
            take_event(&launcher, &event, has_game);
        }
    }
    frontend->problem.status = STATUS_OK;
    frontend->controls.share = share;
    frontend->controls.has_two_players = has_two_players;
    for (int at = 0; at < launcher.count; ++at) {
        free(launcher.summaries[at]);
    }
    folder_free_list(launcher.names);
}
