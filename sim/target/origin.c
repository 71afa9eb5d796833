#include "target/origin.h"

#include <stdlib.h>
#include <string.h>

#include <zlib.h>

#include "base/file.h"

#define DATA_PREFIX "data "
#define STEP_PREFIX "step "
#define CHECKSUM_DIGITS 8

/* A name must not end its part, or the comment that holds it. */
static void add_name(struct buffer *text, const char *name)
{
    for (size_t at = 0; name[at] != '\0' && at < 120; ++at) {
        buffer_print(text, "%c", name[at] == ',' || (uint8_t)name[at] < ' ' ? '_' : name[at]);
    }
}

void origin_describe(const struct target_options *options, const char *data_path,
                     char origin[ORIGIN_SIZE])
{
    const struct game *const game = options->game;
    struct buffer text = {0};
    buffer_print(&text, "game ");
    add_name(&text, subject_name_of(options));
    if (game != NULL) {
        buffer_print(&text, ", " DATA_PREFIX "%0*lX ", CHECKSUM_DIGITS,
                     crc32(0, game->data_image, (uInt)game->data.size));
        add_name(&text, data_path != NULL ? path_name(data_path) : "default");
    }
    buffer_print(&text, ", model %s", model_timing(options->model).name);
    if (game == NULL) {
        buffer_print(&text, ", " STEP_PREFIX "%s", stepping_name(options->foreign->stepping));
    }
    snprintf(origin, ORIGIN_SIZE, "%s", (const char *)text.bytes);
    free(text.bytes);
}

/* The part that begins with the same word as `like`; or NULL. */
static const char *find_part(const char *origin, const char *like)
{
    while (*origin != '\0' && strncmp(origin, like, strcspn(like, " ") + 1) != 0) {
        origin += strcspn(origin, ",");
        origin += strspn(origin, ", ");
    }
    return *origin != '\0' ? origin : NULL;
}

char *origin_of_stepping(enum stepping stepping)
{
    return memory_printf(STEP_PREFIX "%s", stepping_name(stepping));
}

bool origin_has_stepping(const char *origin, enum stepping stepping)
{
    const char *const part = origin != NULL ? find_part(origin, STEP_PREFIX) : NULL;
    const char *const name = stepping_name(stepping);
    return part != NULL && strncmp(part + strlen(STEP_PREFIX), name, strlen(name)) == 0;
}

char *origin_compare(const char *recorded, const char *present)
{
    struct buffer then = {0};
    struct buffer now = {0};
    for (const char *ours = present; *ours != '\0'; ours += strspn(ours, ", ")) {
        const char *const theirs = find_part(recorded, ours);
        const int length = (int)strcspn(ours, ",");
        const int their_length = theirs != NULL ? (int)strcspn(theirs, ",") : 0;
        const bool is_data = strncmp(ours, DATA_PREFIX, strlen(DATA_PREFIX)) == 0;
        if (theirs != NULL &&
            (is_data ? strncmp(ours, theirs, strlen(DATA_PREFIX) + CHECKSUM_DIGITS) != 0
                     : length != their_length || strncmp(ours, theirs, (size_t)length) != 0)) {
            buffer_list(&then, "%.*s", their_length, theirs);
            buffer_list(&now, "%.*s", length, ours);
        }
        ours += length;
    }
    char *const text = then.size == 0
                           ? NULL
                           : memory_printf("was recorded with %s, and this is %s",
                                           (const char *)then.bytes, (const char *)now.bytes);
    free(then.bytes);
    free(now.bytes);
    return text;
}
