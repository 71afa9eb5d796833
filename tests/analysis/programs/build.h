/* Builds this folder's C programs as a user would. */
#ifndef TESTS_ANALYSIS_PROGRAMS_BUILD_H
#define TESTS_ANALYSIS_PROGRAMS_BUILD_H

#include "support/support.h"

#define FIXTURES "$SOURCE/tests/analysis/programs"

/* NAME.prg with its labels and debug file, and the scripts code.txt and walk.txt. */
void build(const char *name, const char *source, const char *flags);

/* The columns x, y and z of walk.c's trace on walk.txt. */
#define WALK_TRACE "x,y,z\n1,0,0\n2,0,0\n2,1,0\n2,1,1\n2,1,1\n"

#endif
