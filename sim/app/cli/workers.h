/*
 * Shares a command's tasks among worker processes, with the output of a serial run.
 *
 * Each worker is the same command line with --worker. So the parent and every worker come to the
 * same tasks in the same order. A worker runs those that it is given and skips the rest. The parent
 * waits at each for its results, and for what the game printed meanwhile.
 *
 * A worker reports no errors. If it cannot finish a task, the parent ends all the workers, and runs
 * that task and the rest itself.
 */
#ifndef SIM_APP_CLI_WORKERS_H
#define SIM_APP_CLI_WORKERS_H

#include "app/cli/reporting.h"

struct worker_command {
    char program[4096];
    const char *words[MAX_ARGUMENTS + 5];
};

/* Fills `command`, and returns the words that start a worker for these arguments. */
const char *const *worker_words(struct worker_command *command, const struct arguments *arguments);
void worker_add_option(struct worker_command *command, const char *option); /* at most once */

/* The --jobs that was given, or else the number of cores. */
size_t count_jobs(struct number_option given);

/* Start it zeroed, but for the first. Then it runs each task as it comes. */
struct workers {
    struct reporting *reporting;
    size_t next_task;
    char *folder; /* for the workers' temporary files */

    struct pool *pool; /* the parent's, or NULL */

    bool is_worker;
    size_t given_task;
};

/* In the parent. It starts none if `count` is 1, or if an input can be read only once. */
void workers_start(struct workers *workers, size_t count);

/* In a worker. */
bool workers_attach(struct workers *workers, struct error *error);

/*
 * Has `run` add the next task's results to the report, here or in a worker, and shows them.
 * `session` is the task's, or NULL. In a worker, false only means that it is to end.
 */
bool workers_run(struct workers *workers, bool (*run)(void *task, struct error *error), void *task,
                 const struct session *session, struct error *error);

void workers_end(struct workers *workers);

#endif
