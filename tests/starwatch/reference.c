/* starwatch on the host, held against the reference traces after every command. */
#include <stdio.h>
#include <stdlib.h>

#include "support/support.h"
#include "target/playback.h"

static const char *const traces[] = {"starwatch-walk.csv", "starwatch-edge.csv", "starwatch-a.csv",
                                     "starwatch-c.csv"};

/* The last frame of each `type` step, but for the RETURN that passes the title. */
static void write_row_for_each_command(const char *script_path, const char *trace_path)
{
    struct game game;
    struct script script;
    struct playback playback;
    struct error error;
    ck_assert(game_open(&game, BUILD_FOLDER "/games/starwatch.so", NULL, &error));
    ck_assert(script_read(&script, script_path, true, &error));
    ck_assert(playback_open(&playback, &(struct target_options){.game = &game},
                            &(struct input_plan){.script = &script}, false, &error));
    FILE *const trace = fopen(trace_path, "w");
    int64_t *const values = memory_new(game.column_count, sizeof *values);
    fputs("command", trace);
    for (size_t at = 0; at < game.column_count; ++at) {
        fprintf(trace, ",%s", game.columns[at].name);
    }
    while (playback_next(&playback, &error)) {
        if (input_has_ended_line(&playback.stream) && playback.stream.next_step > 1) {
            game_column_values(&game, host_target.read(playback.host, &error)->state, values);
            fprintf(trace, "\n%s", playback.stream.step.line);
            for (size_t at = 0; at < game.column_count; ++at) {
                fprintf(trace, ",%d", (int)values[at]);
            }
        }
    }
    fputc('\n', trace);
    fclose(trace);
    free(values);
    playback_close(&playback);
    script_free(&script);
    game_close(&game);
}

START_TEST(every_command_gives_the_reference_row)
{
    char *const path = memory_printf("%s/tests/reference/%s", SOURCE_FOLDER, traces[_i]);
    write_row_for_each_command(path, "ours.csv");
    assert_trace_equals("ours.csv", traces[_i]);
    free(path);
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, every_command_gives_the_reference_row, 0, COUNT_OF(traces));
}
