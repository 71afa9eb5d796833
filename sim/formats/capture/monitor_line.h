/*
 * One line of what VICE's text monitor prints, from its socket, a terminal or -monlog. It may
 * follow prompts, and carry a terminal's escape sequences.
 *
 *     #1 (Trace  exec 0870)  272/$110,  16/$10
 *     .C:0870  EA          NOP            - A:00 X:00 Y:08 SP:f4 ..-..IZC    9452032
 *     (C:$0870) >C:15f5  32 01 28 00  01 00                                  2.(...
 *
 * From VICE 3.9 the text column holds the bytes as they are, control characters included.
 */
#ifndef SIM_FORMATS_CAPTURE_MONITOR_LINE_H
#define SIM_FORMATS_CAPTURE_MONITOR_LINE_H

#include "base/lines.h"

#define MONITOR_LINE_MAX_BYTES 256

enum monitor_line_kind {
    LINE_OTHER,
    LINE_MEMORY,
    LINE_HIT,     /* of a checkpoint */
    LINE_CLOCK,   /* the instruction at which the machine is, with the cycles since power on */
    LINE_IGNORES, /* "Will ignore the next 320 hits of checkpoint #1" */
    LINE_STOPWATCH_RESET,
    LINE_BANK /* the command, as a log echoes it */
};

struct monitor_line {
    enum monitor_line_kind kind;
    bool has_prompt;
    bool is_ram_bank;
    uint16_t address;    /* of memory, or of a hit */
    uint32_t site;       /* of a clock: as in struct hit */
    uint64_t checkpoint; /* that is hit, or to be ignored */
    uint64_t count;      /* of bytes, cycles or hits */
    uint8_t bytes[MONITOR_LINE_MAX_BYTES];
};

/* Whether these bytes hold the start of a line of memory. */
bool monitor_line_is_among(const uint8_t *bytes, size_t size);

/* Reads the current line. Fails if it is damaged, or was cut off. */
bool monitor_line_parse(struct monitor_line *line, struct lines *lines, struct error *error);

#endif
