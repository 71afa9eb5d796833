/* The channel to a child process. */
#include <signal.h>

#include "base/channel.h"
#include "support/support.h"

static volatile sig_atomic_t was_signalled;

static void note_signal(int number)
{
    (void)number;
    was_signalled = true;
}

START_TEST(sending_to_a_child_that_has_ended_is_harmless)
{
    struct error error;
    struct channel channel = {0};
    uv_loop_t *const loop = uv_default_loop();
    ck_assert(channel_open(&channel, loop, (const char *const[]){"true", NULL}, &error));
    while (!channel.has_hung_up) {
        loop_wait(loop, 100);
    }
    signal(SIGPIPE, note_signal);
    channel_send(&channel, (struct message){(const uint8_t *)"late", 4});
    channel_close(&channel);
    ck_assert(!was_signalled);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_test(tests, sending_to_a_child_that_has_ended_is_harmless);
}
