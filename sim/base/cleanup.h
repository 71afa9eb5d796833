/*
 * What must not outlive twin64. If a signal ends the process, the children listed here are killed
 * and the paths removed, a folder with all that it holds.
 */
#ifndef SIM_BASE_CLEANUP_H
#define SIM_BASE_CLEANUP_H

#include <stdbool.h>

void cleanup_add_path(const char *path); /* the text must last until it is dropped */
void cleanup_drop_path(const char *path);
void cleanup_add_child(int pid);
void cleanup_drop_child(int pid);

/*
 * For a command with something to save: from now on the first Ctrl-C, hang-up or request to end
 * only makes cleanup_interrupted true. A second one ends the process.
 */
void cleanup_defer_interrupt(void);
bool cleanup_interrupted(void);

/* For a handler of its own, which is set after the first and calls the second to give up. */
void cleanup_watch_signals(void);
void cleanup_die_of(int number);

/* As exit, for a function that exit itself has called. */
_Noreturn void cleanup_exit(int status);

#endif
