/*
 * The temporary files and folders of a twin64 that was killed outright. Each has a tag in its name
 * that tells which process made it, so a later run can tell whether it is still in use.
 */
#ifndef SIM_BASE_LEFTOVERS_H
#define SIM_BASE_LEFTOVERS_H

/* "twin64-HOST-PID", for names of the form TAG-XXXXXX and NAME.TAG.part. */
const char *leftovers_tag(void);

/* Removes those in the folder that belong to this user, and to a process that has ended. */
void leftovers_remove(const char *folder);

/* The same, in the system's temporary folder and in the current one. */
void leftovers_remove_usual(void);

#endif
