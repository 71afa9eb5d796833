#include "app/report/excerpt.h"

#include <stdlib.h>

#include "base/file.h"
#include "base/json.h"
#include "base/lines.h"

static bool read_lines(struct excerpt *excerpt, const char *path, uint64_t number)
{
    struct lines lines;
    struct error unread;
    excerpt->count = 0;
    if (!(path_has_extension(path, ".c") || path_has_extension(path, ".h") ||
          path_has_extension(path, ".s")) ||
        !lines_open(&lines, path, &unread)) {
        return false;
    }
    while (lines_next(&lines, &unread) && lines.number - 1 <= number) {
        if (lines.number + 1 >= number) {
            struct excerpt_line *const line = &excerpt->lines[excerpt->count++];
            *line = (struct excerpt_line){lines.number, .is_blamed = lines.number == number};
            snprintf(line->text, sizeof line->text, "%s", lines.text);
        }
    }
    lines_close(&lines);
    return true;
}

bool excerpt_read(struct excerpt *excerpt, const cJSON *place, const char *folder)
{
    const char *const path = json_text(place, "file");
    const uint64_t number = (uint64_t)cJSON_GetObjectItem(place, "line")->valueint;
    char *const inside = folder != NULL ? memory_printf("%s/%s", folder, path) : NULL;
    const bool ok = (inside != NULL && read_lines(excerpt, inside, number)) ||
                    read_lines(excerpt, path, number);
    free(inside);
    return ok;
}
