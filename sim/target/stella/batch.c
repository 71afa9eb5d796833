#include "target/stella/batch.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/folder.h"
#include "target/stella/screenshot.h"
#include "target/stella/script.h"

enum {
    POLL_INTERVAL = 10, /* milliseconds */
    STALL_POLLS = 800,
    MAX_LAUNCHES = 5,
    LARGEST_FILE = 1 << 20
};

#define STATE_FILE "state/game.st0"

/* Takes the contents, and frees them. */
static bool put_file(const struct batch *batch, const char *name, struct buffer contents,
                     struct error *error)
{
    char *const path = memory_printf("%s/%s", batch->folder, name);
    char *const folder = path_folder(path);
    const bool ok =
        folder_make(folder, error) && file_write(path, contents.bytes, contents.size, error);
    free(folder);
    free(path);
    free(contents.bytes);
    return ok;
}

static struct buffer copy_of(const void *bytes, size_t size)
{
    struct buffer copy = {0};
    buffer_append(&copy, bytes, size);
    return copy;
}

static bool put_files(const struct batch *batch, struct error *error)
{
    const struct batch_plan *const plan = batch->plan;
    bool ok = put_file(batch, "game.bin", copy_of(plan->rom->bytes, VCS_ROM_SIZE), error) &&
              put_file(batch, "stella.pal", screenshot_palette(), error) &&
              put_file(batch, "autoexec.script", stella_script(plan), error) &&
              (plan->start.size == 0 ||
               put_file(batch, STATE_FILE, copy_of(plan->start.bytes, plan->start.size), error));
    for (const struct stella_helper *helper = stella_helpers; ok && helper->name != NULL;
         ++helper) {
        ok = put_file(batch, helper->name, copy_of(helper->text, strlen(helper->text)), error);
    }
    return ok;
}

/* Its own folder keeps the user's settings out. RAM starts random, as on a real machine. */
static bool start_stella(struct batch *batch, struct error *error)
{
    char *const folder = memory_printf("%s/", batch->folder);
    char *const pictures = memory_printf("%spictures/", folder);
    char *const rom = memory_printf("%sgame.bin", folder);
    char *const log = memory_printf("%slog", folder);
    /* clang-format off */
    const char *const words[] = {
        batch->plan->program,
        "-basedir", folder, "-userdir", folder, "-snapsavedir", pictures,
        "-video", "software", "-audio.enabled", "0", "-loglevel", "2", "-logtoconsole", "1",
        "-format", "NTSC", "-bs", "4K", "-bc", "JOYSTICK", "-vcenter", "0",
        "-palette", "user", "-ss1x", "1",
        "-plr.ramrandom", "1", "-plr.timemachine", "0", "-plr.tv.jitter", "0",
        "-debug", rom, NULL};
    /* clang-format on */
    const char *const settings[] = {"SDL_VIDEODRIVER=dummy", "SDL_AUDIODRIVER=dummy", NULL};
    const bool ok = folder_make(pictures, error) &&
                    process_start(&batch->process, &batch->loop, words, settings, log, error);
    free(log);
    free(rom);
    free(pictures);
    free(folder);
    return ok;
}

void batch_close(struct batch *batch)
{
    if (batch->folder != NULL) {
        process_close(&batch->process);
        uv_loop_close(&batch->loop);
        scratch_close(batch->folder);
        batch->folder = NULL;
    }
}

static char *dump_path(const struct batch *batch, char kind, size_t frame)
{
    return memory_printf("%s/game_dbg_%c%zu.dump", batch->folder, kind, frame);
}

/* Polls are counted, and not time, so that a pause of the whole machine is no stall. */
static bool await_file(struct batch *batch, const char *path, struct error *error)
{
    for (size_t polls = 0; !file_exists(path); ++polls) {
        if (batch->process.has_ended) {
            process_explain_end(&batch->process, "Stella", error);
            return false;
        }
        if (polls == STALL_POLLS) {
            return FAIL(error, STATUS_NO_TOOL, "Stella has made no progress for %d seconds",
                        STALL_POLLS * POLL_INTERVAL / 1000);
        }
        loop_wait(&batch->loop, POLL_INTERVAL);
    }
    return true;
}

/* About one launch of Stella 7.0 in fifty ends, with status 0, before it has run the script. */
static bool await_start(struct batch *batch, struct error *error)
{
    char *const first = dump_path(batch, DUMP_RAM, 0);
    bool ok = await_file(batch, first, error);
    for (int launches = 1; !ok && batch->process.has_ended && launches < MAX_LAUNCHES; ++launches) {
        process_close(&batch->process);
        ok = start_stella(batch, error) && await_file(batch, first, error);
    }
    free(first);
    return ok;
}

bool batch_open(struct batch *batch, const struct batch_plan *plan, struct error *error)
{
    *batch = (struct batch){.plan = plan, .folder = scratch_open(error)};
    if (batch->folder == NULL) {
        return false;
    }
    uv_loop_init(&batch->loop);
    if (!put_files(batch, error) || !start_stella(batch, error)) {
        batch_close(batch);
        return false;
    }
    return true;
}

bool stella_parse_dump(const char *text, uint16_t *address, uint8_t *bytes, size_t size)
{
    size_t count = 0;
    *address = (uint16_t)strtoul(text, NULL, 16);
    while (*(text += strspn(text, " -\r\n")) != '\0') {
        char *end = NULL;
        const unsigned long number = strtoul(text, &end, 16);
        if (end == text || (*end != ':' && (count == size || number > UINT8_MAX))) {
            return false;
        }
        if (*end != ':') {
            bytes[count++] = (uint8_t)number;
        }
        text = end + (*end == ':');
    }
    return count == size;
}

static bool take_dump(const struct batch *batch, char kind, size_t frame, uint16_t *address,
                      uint8_t *bytes, size_t size, struct error *error)
{
    char *const path = dump_path(batch, kind, frame);
    struct buffer text;
    const bool ok =
        (file_read(path, LARGEST_FILE, &text, error) &&
         stella_parse_dump((const char *)text.bytes, address, bytes, size)) ||
        FAIL(error, STATUS_NO_TOOL, "cannot read the dump that Stella left in %s", path);
    remove(path);
    free(text.bytes);
    free(path);
    return ok;
}

/* A file may be seen before it is whole, so the wait is for the one that follows the frame's own.
 */
bool batch_read(struct batch *batch, size_t frame, struct batch_frame *result, struct error *error)
{
    char *const next = dump_path(batch, DUMP_RAM, frame + 1);
    uint16_t address = 0;
    uint8_t unused = 0;
    const bool ok = (frame > 0 || await_start(batch, error)) && await_file(batch, next, error) &&
                    take_dump(batch, DUMP_RAM, frame, &address, result->ram, VCS_RAM_SIZE, error) &&
                    take_dump(batch, DUMP_SCANLINES, frame, &result->scanlines, &unused, 1, error);
    free(next);
    return ok;
}

/* Stella may end a picture's name with a number of its own. */
bool batch_picture(const struct batch *batch, size_t frame, struct picture *picture,
                   struct error *error)
{
    char *const folder = memory_printf("%s/pictures", batch->folder);
    char *const prefix = memory_printf("game_dbg_%c%zu", DUMP_PICTURE, frame);
    char **const names = folder_list(folder);
    char **name = names;
    while (*name != NULL && (strncmp(*name, prefix, strlen(prefix)) != 0 ||
                             strchr("_.", (*name)[strlen(prefix)]) == NULL)) {
        ++name;
    }
    bool ok = *name != NULL || FAIL(error, STATUS_NO_TOOL, "Stella saved no picture");
    if (ok) {
        char *const path = memory_printf("%s/%s", folder, *name);
        ok = screenshot_read(path, picture, error);
        remove(path);
        free(path);
    }
    folder_free_list(names);
    free(prefix);
    free(folder);
    return ok;
}

void batch_describe(const struct batch *batch, char *text, size_t size)
{
    struct buffer log;
    struct error unread;
    const char *const line = file_read(batch->process.log_path, LARGEST_FILE, &log, &unread)
                                 ? strstr((const char *)log.bytes, "\nStella ")
                                 : NULL;
    const char *const name = line != NULL ? line + 1 : "Stella";
    snprintf(text, size, "%.*s", (int)strcspn(name, "\r\n"), name);
    free(log.bytes);
}

bool batch_finish(struct batch *batch, struct buffer *machine, struct error *error)
{
    char *const path = memory_printf("%s/" STATE_FILE, batch->folder);
    const bool ok = file_read(path, LARGEST_FILE, machine, error) ||
                    FAIL(error, STATUS_NO_TOOL, "Stella did not save its state");
    free(path);
    batch_close(batch);
    return ok;
}
