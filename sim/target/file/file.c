#include "target/file/file.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/file.h"

/* FILE@15f5, where the address is in hex as the monitor has it, or FILE@label. */
static bool read_address(const char *path, const char *place, const struct labels *labels,
                         uint16_t *address, struct error *error)
{
    const bool is_hex = *place != '\0' && place[strspn(place, "0123456789abcdefABCDEF")] == '\0';
    char *const spelt = memory_printf("%s%s", is_hex ? "$" : "", place);
    const bool ok = labels_resolve(labels, spelt, address, error);
    if (!ok) {
        error_prefix(error, "%s: ", path);
    }
    free(spelt);
    return ok;
}

struct target *file_target_open(const char *path, const struct target_options *options,
                                struct error *error)
{
    const char *const sign = file_exists(path) ? NULL : strrchr(path_name(path), '@');
    uint16_t address = 0;
    if (sign != NULL && !read_address(path, sign + 1, &options->foreign->labels, &address, error)) {
        return NULL;
    }
    struct recording *const recording = memory_new(1, sizeof *recording);
    char *const file =
        memory_printf("%.*s", (int)(sign ? (size_t)(sign - path) : strlen(path)), path);
    const bool ok = capture_open(&recording->capture, file, sign != NULL ? &address : NULL, error);
    free(file);
    if (!ok) {
        recording_free(recording);
        return NULL;
    }
    return (recording->capture.kind == CAPTURE_TRACE ? trace_target_open
                                                     : dump_target_open)(recording, options, error);
}

void recording_free(struct recording *recording)
{
    capture_close(&recording->capture);
    free(recording);
}

void file_target_start_at(struct target *target, uint64_t frame)
{
    target->recording->shift += (int64_t)(frame - target->frame);
    target->frame = frame;
}

bool file_target_locate(const struct target *target, struct error *error)
{
    const struct recording *const recording = target->recording;
    if (recording->line > 0) {
        error_prefix(error, "%s:%" PRIu64 ": ", recording->capture.path, recording->line);
    } else {
        error_prefix(error, "%s: ", recording->capture.path);
    }
    return false;
}
