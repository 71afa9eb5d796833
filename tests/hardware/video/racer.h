/* The values of racer.c's `way`. A comment in that file names the line that each bad one blames. */
#ifndef TESTS_VIDEO_RACER_H
#define TESTS_VIDEO_RACER_H

enum way {
    LIST_FIRST,
    MEMORY_FIRST,
    LIST_IS_SKIPPED,
    ERASES_IN_A_LOAD,
    CELL_COMES_LATE,
    LIST_COMES_LATE,
    HALF_A_CELL_COMES_LATE,
    ERASES_AND_REDRAWS
};

#endif
