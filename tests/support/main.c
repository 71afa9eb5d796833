#include <stdlib.h>
#include <unistd.h>

#include "base/file.h"
#include "base/folder.h"
#include "support/support.h"

enum {
    TIMEOUT = 300 /* seconds: only to end a test that hangs */
};

static char *folder;

static void enter_folder(void)
{
    struct error error;
    folder = scratch_open(&error);
    ck_assert_msg(folder != NULL && chdir(folder) == 0, "no folder for the test");
    setenv("TMPDIR", folder, 1);
    setenv("XDG_DATA_HOME", folder, 1);
}

static void leave_folder(void)
{
    scratch_close(folder);
}

int main(int count, char **words)
{
    (void)count;
    char *const path = memory_printf(BUILD_FOLDER ":%s", getenv("PATH"));
    setenv("PATH", path, 1);
    free(path);
    setenv("SOURCE", SOURCE_FOLDER, 1);
    setenv("BUILD", BUILD_FOLDER, 1);
    setenv("REFERENCE", SOURCE_FOLDER "/tests/reference", 1);
    setenv("GAMES", BUILD_FOLDER "/tests/games", 1);
    /* So that a sanitizer's report is never taken for one of twin64's own exit statuses. */
    setenv("ASAN_OPTIONS", "exitcode=99", 1);
    setenv("UBSAN_OPTIONS", "exitcode=99:print_stacktrace=1", 1);

    TCase *const tests = tcase_create(path_name(words[0]));
    tcase_set_timeout(tests, TIMEOUT);
    tcase_add_checked_fixture(tests, enter_folder, leave_folder);
    add_tests(tests);
    Suite *const suite = suite_create(path_name(words[0]));
    suite_add_tcase(suite, tests);
    SRunner *const runner = srunner_create(suite);
    check_set_max_msg_size(16384);
    srunner_run_all(runner, CK_ENV);
    const bool passed = srunner_ntests_run(runner) > 0 && srunner_ntests_failed(runner) == 0;
    srunner_free(runner);
    return passed ? EXIT_SUCCESS : EXIT_FAILURE;
}
