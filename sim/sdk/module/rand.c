/* Alone in its file, so that it is not linked into a game that has a rand of its own. */
#include <stdlib.h>

#include "module/hooks.h"

int rand(void)
{
    module_hooks.stop(
        FAULT_BROKEN_RULE,
        "stops: the game calls rand, whose numbers are not a C64's: use <twin64/random.h>", NULL,
        0);
    return 0;
}
