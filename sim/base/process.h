/* Another program, run as a child that never outlives twin64. */
#ifndef SIM_BASE_PROCESS_H
#define SIM_BASE_PROCESS_H

#include <uv.h>

#include "base/error.h"
#include "base/memory.h"

#ifdef _WIN32
#define PATH_SEPARATOR ";"
#define PROGRAM_EXTENSION ".exe"
#else
#define PATH_SEPARATOR ":"
#define PROGRAM_EXTENSION ""
#endif

struct process {
    uv_process_t handle;
    char *log_path;
    char *own_log_path; /* the caller may set this to a log that the program writes; it is freed */
    struct watchdog *watchdog; /* or NULL, if it is not in a process group of its own */
    bool is_open;
    bool has_ended; /* noticed while the loop runs */
    int64_t exit_status;
    int signal;
};

/* The executable that `name` stands for: itself if it has a slash, else from PATH. Or NULL. */
char *process_find(const char *name);

/*
 * Runs words[0], with its output in the file `log_path`, or in twin64's own if that is NULL.
 * `settings` are NAME=value to add to the environment. Both lists end with NULL.
 *
 * With a log, whatever it starts ends with it, as an emulator behind a wrapper script must.
 */
bool process_start(struct process *process, uv_loop_t *loop, const char *const *words,
                   const char *const *settings, const char *log_path, struct error *error);

#define PROCESS_CHANNEL 3

/*
 * The same, for a child to talk with, whose own output stays twin64's. `channel` has been through
 * uv_pipe_init. The child reads and writes its end as the descriptor PROCESS_CHANNEL.
 */
bool process_start_with_channel(struct process *process, uv_pipe_t *channel,
                                const char *const *words, struct error *error);

/* Hands twin64's streams, signals and exit status over to words[0]. Returns only if it cannot. */
bool process_become(const char *const *words, struct error *error);

/* Whether it has ended, or does within this time. */
bool process_await_end(const struct process *process, uint64_t milliseconds);

/* Sets a missing-tool error: how `name` ended, and the last of what it printed. */
void process_explain_end(const struct process *process, const char *name, struct error *error);

/* Kills it if it still runs, and waits. It may be zeroed, or closed already. */
void process_close(struct process *process);

/* Runs it to its end for what it prints, which the caller frees. NULL if it fails or stalls. */
char *process_output(const char *const *words, struct error *error);

/* Runs the loop until something happens, or this long. */
void loop_wait(uv_loop_t *loop, uint64_t milliseconds);

/* Sends the bytes, and empties the buffer. If the other end has gone, reading notices that. */
void loop_write(uv_stream_t *stream, struct buffer *bytes);

/* Closes a handle, and waits until its memory may be released. */
void loop_close_handle(void *handle);

#endif
