#include "formats/capture/capture.h"

#include <stdlib.h>

#include "base/file.h"
#include "formats/capture/snapshot_file.h"

const char *capture_kind_name(const struct capture *capture)
{
    static const char *const names[] = {"a trace", "VICE monitor output",
                                        "memory saved with its load address", "raw memory",
                                        "a VICE snapshot"};
    return names[capture->kind];
}

/* Text has few control characters, and none where a load address would be. */
static bool is_text(const uint8_t *bytes, size_t size)
{
    enum {
        ENOUGH = 1024,
        FEW = 100 /* one in so many */
    };
    if (size >= 4 && (number_at(bytes, 2) == 0xFEFF || number_at(bytes, 2) == 0xFFFE) &&
        (bytes[2] == 0) != (bytes[3] == 0)) {
        return true; /* UTF-16, which the line reader refuses by name */
    }
    const size_t looked_at = size < ENOUGH ? size : ENOUGH;
    size_t odd = 0;
    for (size_t at = 0; at < looked_at; ++at) {
        if (bytes[at] == 0 || (bytes[at] < ' ' && strchr("\a\b\t\n\f\r\x1B", bytes[at]) == NULL)) {
            odd += at < 2 ? ENOUGH : 1;
        }
    }
    return odd * FEW <= looked_at;
}

/* A log's text column may hold any byte, so its lines tell it. It begins with no load address. */
static bool is_log(const uint8_t *bytes, size_t size)
{
    return size > 2 && is_text(bytes, 2) && !snapshot_file_is_one(bytes, size) &&
           monitor_line_is_among(bytes, size);
}

static bool put_bytes(struct capture *capture, const struct buffer *file, const uint16_t *address,
                      struct error *error)
{
    const size_t skipped = address != NULL ? 0 : 2;
    if (file->size <= skipped) {
        return FAIL(error, STATUS_BAD_INPUT, "the file is cut off: it has no bytes of memory");
    }
    const uint32_t first = address != NULL ? *address : number_at(file->bytes, 2);
    if (first + file->size - skipped > C64_MEMORY_SIZE) {
        return FAIL(error, STATUS_BAD_INPUT, "%zu bytes from $%04X run past the end of memory%s",
                    file->size - skipped, (unsigned)first,
                    address != NULL ? "" : " (for a raw file, add @ and its address to the name)");
    }
    dump_put(capture->dump, first, file->bytes + skipped, file->size - skipped);
    return true;
}

static bool read_binary(struct capture *capture, const uint16_t *address, struct error *error)
{
    const bool is_snapshot = capture->kind == CAPTURE_SNAPSHOT;
    struct buffer file;
    bool ok = lines_take_all(
        &capture->lines, is_snapshot ? SNAPSHOT_FILE_MAX_SIZE : 2 + C64_MEMORY_SIZE, &file, error);
    if (ok && !(is_snapshot ? snapshot_file_read_memory(&file, capture->dump, error)
                            : put_bytes(capture, &file, address, error))) {
        error_prefix(error, "%s: ", capture->lines.path);
        ok = false;
    }
    free(file.bytes);
    return ok;
}

static bool read_text(struct capture *capture, struct error *error)
{
    struct lines *const lines = &capture->lines;
    struct monitor_log *const log = &capture->log;
    for (size_t titles = 0;
         titles <= CSV_MAX_TITLE_LINES && !log->is_line_waiting && lines_next(lines, error);) {
        if (strpbrk(lines->text, ",;\t|") != NULL && trace_is_header(lines->text)) {
            capture->kind = CAPTURE_TRACE;
            return trace_begin(&capture->trace, lines, error);
        }
        if (!monitor_line_parse(&log->line, lines, error)) {
            return false;
        }
        log->is_line_waiting = log->line.kind != LINE_OTHER;
        titles += lines->length > 0;
    }
    capture->kind = CAPTURE_MONITOR;
    if (lines->failed || capture_next_dump(capture, error) || capture->failed) {
        return !lines->failed;
    }
    return FAIL(
        error, STATUS_BAD_INPUT,
        "%s:1: this is neither a trace, whose header has a column 'frame' or 'command', nor "
        "monitor output with lines such as '>C:15f5  08 01'",
        lines->path);
}

bool capture_open(struct capture *capture, const char *path, const uint16_t *address,
                  struct error *error)
{
    struct lines *const lines = &capture->lines;
    *capture =
        (struct capture){.path = memory_printf("%s", path), .dump = dump_new(), .log.lines = lines};
    if (!lines_open(lines, capture->path, error)) {
        return false;
    }
    size_t size = 0;
    const uint8_t *const start = lines_peek(&capture->lines, &size, error);
    if (start == NULL) {
        return false;
    }
    if (size == 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s: the file is empty", lines->path);
    }
    if (address == NULL &&
        (text_begins(start, size, "\x1F\x8B\x08") || text_begins(start, size, "PK\x03"))) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is compressed: unpack it first", lines->path);
    }
    if (is_log(start, size)) {
        capture->lines.allows_zeros = true;
        return address == NULL ? read_text(capture, error)
                               : FAIL(error, STATUS_BAD_INPUT,
                                      "%s is monitor output, which has its own addresses: leave "
                                      "out the @",
                                      lines->path);
    }
    if (address == NULL && !path_has_extension(lines->path, ".prg") && is_text(start, size)) {
        return read_text(capture, error);
    }
    capture->kind = address != NULL                     ? CAPTURE_RAW
                    : snapshot_file_is_one(start, size) ? CAPTURE_SNAPSHOT
                                                        : CAPTURE_SAVED;
    return read_binary(capture, address, error);
}

void capture_close(struct capture *capture)
{
    csv_end(&capture->trace.csv);
    dump_free(capture->dump);
    free(capture->kept.bytes);
    lines_close(&capture->lines);
    free(capture->path);
}

/* In `kept`, each extent and its bytes follow this. */
struct kept_dump {
    uint64_t offset;
    uint64_t line;
    size_t extent_count;
    bool lacks_chips;
    struct hit hit;
};

static void keep_dump(struct capture *capture)
{
    const struct dump *const dump = capture->dump;
    const struct kept_dump head = {dump->offset, dump->line, dump->shape.count, dump->lacks_chips,
                                   dump->hit};
    buffer_append(&capture->kept, &head, sizeof head);
    for (size_t at = 0; at < head.extent_count; ++at) {
        const struct extent extent = dump->shape.extents[at];
        buffer_append(&capture->kept, &extent, sizeof extent);
        buffer_append(&capture->kept, dump->memory + extent.first, extent.end - extent.first);
    }
}

static const uint8_t *take_kept(struct capture *capture, size_t size)
{
    capture->next_kept += size;
    return capture->kept.bytes + capture->next_kept - size;
}

static void restore_dump(struct capture *capture)
{
    struct dump *const dump = capture->dump;
    struct kept_dump head;
    memcpy(&head, take_kept(capture, sizeof head), sizeof head);
    dump_clear(dump);
    dump->offset = head.offset;
    dump->line = head.line;
    dump->hit = head.hit;
    dump->lacks_chips = head.lacks_chips;
    for (size_t at = 0; at < head.extent_count; ++at) {
        struct extent extent;
        memcpy(&extent, take_kept(capture, sizeof extent), sizeof extent);
        const size_t size = extent.end - extent.first;
        dump_put(dump, extent.first, take_kept(capture, size), size);
    }
}

bool capture_next_dump(struct capture *capture, struct error *error)
{
    if (capture->next_kept < capture->kept.size) {
        restore_dump(capture);
        return true;
    }
    const bool has_next =
        capture->kind == CAPTURE_MONITOR && monitor_log_next(&capture->log, capture->dump, error);
    capture->failed = capture->lines.failed;
    if (has_next && capture->is_keeping) {
        keep_dump(capture);
        capture->next_kept = capture->kept.size;
    }
    return has_next;
}

void capture_mark(struct capture *capture)
{
    const struct buffer before = capture->kept;
    const size_t unread = before.size - capture->next_kept;
    capture->is_keeping = true;
    capture->kept = (struct buffer){0};
    keep_dump(capture);
    capture->next_kept = capture->kept.size;
    if (unread > 0) {
        buffer_append(&capture->kept, before.bytes + before.size - unread, unread);
    }
    free(before.bytes);
}

void capture_go_back(struct capture *capture)
{
    capture->is_keeping = false;
    capture->has_gone_back = true;
    capture->next_kept = 0;
    restore_dump(capture);
}
