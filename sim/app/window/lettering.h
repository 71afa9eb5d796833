/* The window's own font. Unlike the games', it is narrow and has all of ASCII, for C source. */
#ifndef SIM_APP_WINDOW_LETTERING_H
#define SIM_APP_WINDOW_LETTERING_H

#include <stdbool.h>

enum lettering {
    FIRST_LETTER = ' ',
    LETTER_COUNT = 96, /* the last stands for any other character */
    LETTER_WIDTH = 6,  /* with the gap after it */
    LETTER_HEIGHT = 9
};

/* `letter` counts from FIRST_LETTER. */
bool letter_has_dot(int letter, int x, int y);

#endif
