#ifndef TESTS_TARGET_INPUTS_SCRIPTS_H
#define TESTS_TARGET_INPUTS_SCRIPTS_H

#include "support/support.h"

/* It has a hold of over 255 frames, which a verdict splits, and every bit of a run's first byte. */
#define DUEL_SCRIPT \
    "right+right2 3\nright2 300\nleft2+fire2 4\nup+down+left+right+fire+up2 1\nwait 1\n"
#define KEYS_SCRIPT "right2 2\nright+left2+keys {f1}A{UP}\nwait 1\nkeys {f8}{right}\nright2 1\n"

#endif
