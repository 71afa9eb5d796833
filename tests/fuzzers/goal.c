/* The goals that solve takes. */
#include "analysis/solve/goal.h"
#include "fuzzers/support.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    char *const text = memory_printf("%.*s", (int)size, (const char *)bytes);
    struct goal goal;
    if (goal_parse(&goal, fuzz_game("games/rooms"), text, &error)) {
        goal_distance(&goal);
    }
    goal_free(&goal);
    free(text);
    return 0;
}
