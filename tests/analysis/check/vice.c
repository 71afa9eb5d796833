/* check, in real VICE. */
#include "analysis/check/card.h"

START_TEST(every_type_passes_and_fails)
{
    assert_grades("vice");
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, every_type_passes_and_fails);
}
