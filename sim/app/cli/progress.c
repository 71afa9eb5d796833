#include "app/cli/progress.h"

#include <stdarg.h>
#include <stdio.h>

#include <uv.h>

#define TERMINAL_INTERVAL 0.25 /* seconds */
#define LONGEST_INTERVAL 60.0

void progress_begin(struct progress *progress, const char *subject)
{
    *progress = (struct progress){subject, uv_hrtime(), TERMINAL_INTERVAL,
                                  uv_guess_handle(fileno(stderr)) == UV_TTY, 0};
}

double progress_seconds(const struct progress *progress)
{
    return (double)(uv_hrtime() - progress->began) / 1e9;
}

bool progress_is_due(const struct progress *progress)
{
    return progress_seconds(progress) >= progress->next;
}

void progress_show(struct progress *progress, const char *format, ...)
{
    const double seconds = progress_seconds(progress);
    char line[256];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(line, sizeof line, format, arguments);
    va_end(arguments);
    progress_clear(progress);
    const int width = fprintf(stderr, "%s: %.1f s, %s%s", progress->subject, seconds, line,
                              progress->is_terminal ? "" : "\n");
    progress->shown_width = progress->is_terminal ? width : 0;
    progress->next = seconds + (progress->is_terminal        ? TERMINAL_INTERVAL
                                : seconds < LONGEST_INTERVAL ? seconds
                                                             : LONGEST_INTERVAL);
}

void progress_clear(struct progress *progress)
{
    if (progress->shown_width > 0) {
        fprintf(stderr, "\r%*s\r", progress->shown_width, "");
        progress->shown_width = 0;
    }
}
