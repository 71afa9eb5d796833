#include "app/window/rebuild.h"

#include <stdlib.h>
#include <string.h>

#include "base/file.h"

#define MAX_TEXT_SIZE (4 << 20)
#define BUILD_TOOL_PREFIX "twin64-build: "

enum line {
    LINE_CMAKE,
    LINE_FOLDER,
    LINE_TARGET,
    LINE_FIRST_FILE
};

void rebuild_open(struct rebuild *rebuild, uv_loop_t *loop, const char *module)
{
    *rebuild = (struct rebuild){.loop = loop, .log_path = path_with_extension(module, ".log")};
    char *const path = path_with_extension(module, ".art");
    struct error absent;
    if (file_read(path, MAX_TEXT_SIZE, &rebuild->text, &absent)) {
        rebuild->lines = memory_new(rebuild->text.size + LINE_FIRST_FILE + 1, sizeof(char *));
        size_t count = 0;
        for (char *line = strtok((char *)rebuild->text.bytes, "\r\n"); line != NULL;
             line = strtok(NULL, "\r\n")) {
            rebuild->lines[count++] = line;
        }
        watch_open(&rebuild->watch, loop, rebuild->lines + LINE_FIRST_FILE);
    }
    free(path);
}

void rebuild_close(struct rebuild *rebuild)
{
    process_close(&rebuild->build);
    watch_close(&rebuild->watch);
    free((void *)rebuild->lines);
    free(rebuild->text.bytes);
    free(rebuild->log_path);
}

/* What is wrong with an art file is one line. A compiler's messages are best read whole. */
static bool explain_failure(const struct rebuild *rebuild, struct error *error)
{
    struct buffer log = {0};
    const char *const cause = file_read(rebuild->log_path, MAX_TEXT_SIZE, &log, error)
                                  ? strstr((const char *)log.bytes, BUILD_TOOL_PREFIX)
                                  : NULL;
    if (cause != NULL) {
        const char *const words = cause + strlen(BUILD_TOOL_PREFIX);
        error_set(error, STATUS_BAD_INPUT, "%.*s", (int)strcspn(words, "\r\n"), words);
    } else {
        error_set(error, STATUS_BAD_INPUT, "the build failed: see %s", rebuild->log_path);
    }
    free(log.bytes);
    return false;
}

bool rebuild_update(struct rebuild *rebuild, struct error *error)
{
    struct process *const build = &rebuild->build;
    if (build->is_open && build->has_ended) {
        const bool has_built = build->exit_status == 0 && build->signal == 0;
        process_close(build);
        return has_built || explain_failure(rebuild, error);
    }
    if (build->is_open || !watch_take_change(&rebuild->watch)) {
        return true;
    }
    const char *const *const lines = rebuild->lines;
    const char *const words[] = {lines[LINE_CMAKE], "--build",          lines[LINE_FOLDER],
                                 "--target",        lines[LINE_TARGET], NULL};
    return process_start(build, rebuild->loop, words, (const char *[]){NULL}, rebuild->log_path,
                         error);
}
