/* A headless VICE plays up to the frame, and the one with the window starts from its snapshot. */
#include "target/vice/window.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "target/playback.h"
#include "target/roms.h"
#include "target/vice/vice.h"

#define REAL_JOYSTICK 1 /* among VICE's devices for a control port */

struct window {
    struct target_options options;
    struct disk disk;
    struct program program;
    char *folder;
    struct game_input input; /* of the frame */
};

static char *own_file(const struct window *window, const char *name)
{
    return memory_printf("%s/%s", window->folder, name);
}

/* Stops short of the frame, and has the port show the picture before it goes on. */
static bool play_up_to(struct window *window, struct playback *playback, uint64_t frame,
                       struct error *error)
{
    struct vice *const vice = (struct vice *)playback->target;
    while (playback->frame + 1 < frame && playback_next(playback, error)) {
    }
    if (playback->failed) {
        playback_explain(&window->options, playback->failer, playback->frame, error);
        return false;
    }
    const struct game_input *const input = input_next(&playback->stream);
    if (input == NULL) {
        return true;
    }
    window->input = *input;
    const bool ok = vice_give_input(vice, input, error);
    monitor_write(&vice->emulator.monitor, window->program.at[PORT_HOLD], (uint8_t[]){1}, 1);
    return ok;
}

static bool take_snapshot(struct window *window, const struct input_plan *plan, uint64_t frame,
                          struct error *error)
{
    char *const path = own_file(window, "frame.vsf");
    struct playback playback = {0};
    uint16_t before_init = 0;
    bool ok = false;
    if (frame > 0) {
        ok = playback_open_on(&playback, &vice_target, &window->options, plan, error) &&
             play_up_to(window, &playback, frame, error);
    } else if (labels_find(&window->program.labels, "_port_reset", &before_init, error)) {
        struct vice *const vice = vice_new(sizeof *vice, &vice_target, &window->options, error);
        playback.target = (struct target *)vice;
        ok = vice != NULL && vice_start(vice, before_init, error);
    }
    ok = ok && emulator_save_snapshot(&((struct vice *)playback.target)->emulator, path, error);
    playback_close(&playback);
    free(path);
    return ok;
}

static bool write_commands(const struct window *window, uint64_t frame, const char *path,
                           struct error *error)
{
    const struct program *const program = &window->program;
    char *const labels = own_file(window, "game.lbl");
    struct buffer text = {0};
    for (size_t at = 0; at < program->labels.count; ++at) {
        const struct label *const label = &program->labels.items[at];
        /* The assembler's local names only clutter the monitor, or it refuses them. */
        if (strpbrk(label->name, "@-") == NULL) {
            buffer_print(&text, "al %04X .%s\n", label->address, label->name);
        }
    }
    bool ok = file_write(labels, text.bytes, text.size, error);
    text.size = 0;
    buffer_print(&text, "undump \"%s/frame.vsf\"\nload_labels \"%s\"\n", window->folder, labels);
    const struct game *const game = window->options.game;
    for (int port = 1; port <= 2; ++port) {
        if (port == game->module->game->joystick_port || game_has_joy2(game)) {
            buffer_print(&text, "resourceset \"JoyPort%dDevice\" \"%d\"\n", port, REAL_JOYSTICK);
        }
    }
    buffer_print(&text, "break .%s\n", frame > 0 ? "_game_step" : "_game_init");
    buffer_print(&text, "command 1 \"> %04X %02X; > %04X %02X; delete 1\"\n",
                 program->at[PORT_INPUT], window->input.joy,
                 (unsigned)(program->at[PORT_INPUT] + offsetof(struct game_input, joy2)),
                 window->input.joy2);
    ok = ok && file_write(path, text.bytes, text.size, error);
    free(text.bytes);
    free(labels);
    return ok;
}

static bool run_until_closed(const struct window *window, const char *const *words,
                             struct error *error)
{
    char *const log_path = own_file(window, "output.txt");
    struct process process;
    uv_loop_t loop;
    uv_loop_init(&loop);
    char *const state = memory_printf("XDG_STATE_HOME=%s", window->folder);
    bool ok = process_start(&process, &loop, words, (const char *[]){state, NULL}, log_path, error);
    free(state);
    uv_run(&loop, UV_RUN_DEFAULT);
    if (ok && process.exit_status != 0) {
        process_explain_end(&process, "VICE's window", error);
        ok = false;
    }
    process_close(&process);
    uv_loop_close(&loop);
    free(log_path);
    return ok;
}

static bool open_window(const struct window *window, uint64_t frame, struct error *error)
{
    const struct emulator_options wanted = vice_options(&window->options);
    char *const commands = own_file(window, "commands.txt");
    struct vice_files files = {.program = vice_find_program(wanted.program, false, error)};
    bool ok = files.program != NULL && vice_find_roms(&files, wanted.roms, error) &&
              roms_write_kernal(&files, window->folder, error) &&
              emulator_write_drive(&wanted, window->folder, error) &&
              write_commands(window, frame, commands, error);
    if (ok) {
        char **const words = emulator_words(&wanted, &files, window->folder,
                                            (const char *[]){"-moncommands", commands, NULL});
        ok = run_until_closed(window, (const char *const *)words, error);
        folder_free_list(words);
    }
    vice_files_free(&files);
    free(commands);
    return ok;
}

bool vice_window_show(const struct target_options *options, const struct input_plan *plan,
                      uint64_t frame, struct error *error)
{
    struct window *const window = memory_new(1, sizeof *window);
    disk_copy(&window->disk, options->disk);
    window->options = *options;
    window->options.disk = &window->disk;
    window->options.saves = true;
    const bool ok = program_open(&window->program, options->game, options->prg_path, error) &&
                    (window->folder = scratch_open(error)) != NULL &&
                    take_snapshot(window, plan, frame, error) && open_window(window, frame, error);
    scratch_close(window->folder);
    program_close(&window->program);
    disk_close(&window->disk);
    free(window);
    return ok;
}
