/* Grading the test card. */
#ifndef TESTS_ANALYSIS_CHECK_CARD_H
#define TESTS_ANALYSIS_CHECK_CARD_H

#include <stdio.h>

#include "support/support.h"

#define CHECK "twin64 check $GAMES/card.so --frames 20 "
#define PASSING "$SOURCE/tests/analysis/check/passing.json"
#define FAILING "$SOURCE/tests/analysis/check/failing.json"

/* On a target that has cycles. */
static inline void assert_grades(const char *target)
{
    assert_contains(shell_expect(0, CHECK PASSING " --on %s", target).out,
                    "card: 30 passed, 0 failed, 0 not judged\n");
    assert_contains(shell_expect(1, CHECK FAILING " --on %s", target).out,
                    "card: 0 passed, 37 failed, 0 not judged\n");
}

#endif
