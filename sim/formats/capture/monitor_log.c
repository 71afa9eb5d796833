#include "formats/capture/monitor_log.h"

#include <inttypes.h>

static void take_hit(struct monitor_log *log)
{
    const struct monitor_line *const line = &log->line;
    if (log->has_dumped && log->has_marker && line->address != log->marker.address) {
        return;
    }
    log->is_other_checkpoint = line->checkpoint != log->marker.checkpoint;
    log->has_marker = true;
    log->marker.address = line->address;
    log->marker.checkpoint = line->checkpoint;
    log->offset += log->has_dumped;
    log->is_after_hit = true;
}

static bool take_note(struct monitor_log *log, struct error *error)
{
    const struct monitor_line *const line = &log->line;
    const bool is_after_hit = log->is_after_hit;
    log->is_after_hit = is_after_hit && line->kind == LINE_OTHER;
    if (line->kind == LINE_HIT) {
        take_hit(log);
    } else if (line->kind == LINE_CLOCK && is_after_hit) {
        if (log->has_dumped && line->count < log->least_clock) {
            return LINES_FAIL(
                log->lines, error,
                "the clock goes back here, so the file holds more than one run. VICE adds to a log "
                "that is already there: keep one run, or delete the log and record again");
        }
        log->least_clock = line->count;
        /* Two checkpoints at one address are both hit on one pass. */
        log->offset -=
            log->has_dumped && log->is_other_checkpoint && line->count == log->marker.hit.clock;
        log->marker.hit = (struct hit){line->site, line->count};
    } else if (line->kind == LINE_IGNORES && log->has_dumped && log->has_marker &&
               line->checkpoint == log->marker.checkpoint) {
        log->offset += line->count & UINT32_MAX;
    } else if (line->kind == LINE_BANK) {
        log->is_ram_bank = line->is_ram_bank;
    } else if (line->kind == LINE_STOPWATCH_RESET) {
        log->least_clock = 0;
    }
    return true;
}

enum overlap {
    OVERLAP_NONE,
    OVERLAP_EQUAL,
    OVERLAP_OTHER
};

static enum overlap find_overlap(const struct dump *dump, const struct monitor_line *line)
{
    if (memchr(dump->has + line->address, true, (size_t)line->count) == NULL) {
        return OVERLAP_NONE;
    }
    for (size_t at = 0; at < line->count; ++at) {
        if (dump->has[line->address + at] && dump->memory[line->address + at] != line->bytes[at]) {
            return OVERLAP_OTHER;
        }
    }
    return OVERLAP_EQUAL;
}

/* Adds the line to the dump, or leaves it waiting if it begins the next. */
static bool take_memory(struct monitor_log *log, struct dump *dump, struct error *error)
{
    struct monitor_line *const line = &log->line;
    if (line->address + line->count > C64_MEMORY_SIZE) {
        line->count = (uint64_t)C64_MEMORY_SIZE - line->address;
    }
    if (dump->shape.count == 0) {
        dump->offset = log->offset;
        dump->hit = log->marker.hit;
        dump->line = log->lines->number;
    }
    const enum overlap overlap =
        dump->offset == log->offset ? find_overlap(dump, line) : OVERLAP_NONE;
    if (log->has_marker && overlap == OVERLAP_OTHER) {
        return LINES_FAIL(log->lines, error,
                          "$%04X is dumped again with other bytes since line %" PRIu64
                          ", but the checkpoint at $%04X, which marks the frames, has not been hit",
                          line->address, dump->line, log->marker.address);
    }
    /* Someone who types the command again, and sees the same, has looked twice at one frame. */
    log->offset += !log->has_marker &&
                   (overlap == OVERLAP_OTHER || (overlap == OVERLAP_EQUAL && !log->has_prompted));
    log->is_line_waiting = dump->offset != log->offset;
    if (!log->is_line_waiting) {
        dump_put(dump, line->address, line->bytes, (size_t)line->count);
        dump->lacks_chips |=
            log->is_ram_bank && line->address + line->count > C64_VIC && line->address < C64_IO_END;
        log->has_dumped = true;
        log->has_prompted = overlap == OVERLAP_EQUAL;
        log->is_after_hit = false;
    }
    return true;
}

/* A tracepoint dumps the same each time, so a last dump that stops short has been cut off. */
static bool check_last(const struct monitor_log *log, const struct dump *dump, struct error *error)
{
    const size_t size = shape_size(&dump->shape);
    return log->line.kind != LINE_MEMORY || dump->offset < 2 || size >= log->last_size ||
           LINES_FAIL(log->lines, error,
                      "the file is cut off: its last dump has %zu bytes, and the one before %zu",
                      size, log->last_size);
}

bool monitor_log_next(struct monitor_log *log, struct dump *dump, struct error *error)
{
    struct lines *const lines = log->lines;
    dump_clear(dump);
    while (log->is_line_waiting || lines_next(lines, error)) {
        lines->failed = !log->is_line_waiting && !monitor_line_parse(&log->line, lines, error);
        log->is_line_waiting = false;
        log->has_prompted |= log->line.has_prompt;
        lines->failed =
            lines->failed || !(log->line.kind == LINE_MEMORY ? take_memory(log, dump, error)
                                                             : take_note(log, error));
        if (lines->failed) {
            return false;
        }
        if (log->is_line_waiting) {
            log->last_size = shape_size(&dump->shape);
            return true;
        }
    }
    lines->failed = lines->failed || (dump->shape.count > 0 && !check_last(log, dump, error));
    return !lines->failed && dump->shape.count > 0;
}
