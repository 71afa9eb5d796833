/* The watch keeps the same on its fast paths as when it is shown every instruction. */
#include "build.h"
#include "target/builtin/builtin.h"
#include "target/builtin/foreign.h"
#include "target/playback.h"

static const struct {
    const char *source;
    const char *flags;
    uint64_t frames;
} programs[] = {{"tune", "-DEFFECT", 30},
                {"tune", "-Oirs", 30},
                {"walk", "-DCLOBBER", 100},
                {"safe", "-DUNWRITTEN", 1500},
                {"safe", "-DOVERRUN -Oirs", 1500}};

static void ignore_fault(void *context, uint64_t frame, const char *message)
{
    (void)context;
    (void)frame;
    (void)message;
}

static void assert_same_state(const struct watch *fast, const struct watch *slow)
{
    ck_assert_uint_eq(fast->machine->cpu.state.clock, slow->machine->cpu.state.clock);
    ck_assert(memcmp(fast->run.marks, slow->run.marks, sizeof fast->run.marks) == 0);
    ck_assert_mem_eq(fast->run.notes.sound, slow->run.notes.sound, sizeof fast->run.notes.sound);
    ck_assert_mem_eq(&fast->known, &slow->known, sizeof fast->known);
    ck_assert_uint_eq(fast->run.is_in_interrupt, slow->run.is_in_interrupt);
    if (fast->checks) {
        ck_assert_uint_eq(fast->run.thread.own_pc, slow->run.thread.own_pc);
        ck_assert_uint_eq(fast->run.thread.unset, slow->run.thread.unset);
        ck_assert_uint_eq(fast->known_faults->count, slow->known_faults->count);
    } else {
        ck_assert_uint_eq(fast->log->count, slow->log->count);
    }
}

static void play_both_ways(const char *path, bool checks, const struct input_plan *plan)
{
    static struct foreign foreign;
    struct error error;
    ck_assert(foreign_open(&foreign, NULL, NULL, path, &error));
    ck_assert(foreign_load(&foreign, path, NULL, &error));
    foreign.stepping = STEP_BY_INPUT;
    struct known_faults faults[] = {{.report = ignore_fault}, {.report = ignore_fault}};
    struct target_options options = {
        .foreign = &foreign, .is_followed = true, .checks_faults = checks, .known_faults = faults};
    struct playback fast;
    ck_assert(playback_open_on(&fast, &builtin_target, &options, plan, &error));
    options.known_faults = &faults[1];
    struct target *const slow = target_open(&builtin_target, &options, &error);
    ck_assert_ptr_nonnull(slow);
    struct watch *const stepped = builtin_foreign_of(slow)->watch;
    stepped->observer.follow = NULL;
    stepped->blames = true;
    while (playback_next(&fast, &error)) {
        ck_assert(target_step(slow, fast.input, &error));
        assert_same_state(builtin_foreign_of(fast.target)->watch, stepped);
    }
    ck_assert(!fast.failed);
    target_close(slow);
    playback_close(&fast);
    foreign_close(&foreign);
}

START_TEST(the_fast_paths_miss_nothing)
{
    const size_t which = (size_t)_i / 2;
    build("a", programs[which].source, programs[which].flags);
    play_both_ways("a.prg", _i % 2 == 1,
                   &(struct input_plan){.seed = 1 + which, .frames = programs[which].frames});
}
END_TEST

void add_tests(TCase *tests)
{
    tcase_add_loop_test(tests, the_fast_paths_miss_nothing, 0, 2 * COUNT_OF(programs));
}
