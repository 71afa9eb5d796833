#include "search/twins.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/guard.h"

/* Milliseconds. No frame that a 6502 can play takes the PC a thousandth of this. */
#define HOST_PATIENCE 100

static const char *after_numbers(const char *text)
{
    for (;;) {
        if (*text == '$') {
            text += 1 + strspn(text + 1, "0123456789ABCDEF");
        } else if (isdigit((uint8_t)*text) || *text == '+') {
            ++text;
        } else {
            return text;
        }
    }
}

bool failure_is_like(const struct failure *one, const struct failure *other)
{
    if (one->kind != other->kind || one->kind == FAILURE_HOST) {
        return one->kind == other->kind && strcmp(one->cause.message, other->cause.message) == 0;
    }
    const char *ours = after_numbers(one->cause.message);
    const char *theirs = after_numbers(other->cause.message);
    while (*ours == *theirs && *ours != '\0') {
        ours = after_numbers(ours + 1);
        theirs = after_numbers(theirs + 1);
    }
    return *ours == *theirs;
}

static bool fail(struct failure *failure, enum failure_kind kind, uint64_t frame)
{
    failure->kind = failure->cause.status == STATUS_FAILED ? kind : FAILURE_TROUBLE;
    failure->frame = frame;
    return false;
}

static void copy_disk(struct disk *to, const struct disk *from)
{
    disk_close(to);
    disk_copy(to, from);
}

static void save(const struct twins *twins, struct twins_mark *mark)
{
    builtin_save(twins->builtin, &mark->machine);
    copy_disk(&mark->disk, &twins->disk);
}

struct twins *twins_new(const struct target_options *options, struct error *error)
{
    struct twins *const twins = memory_new(1, sizeof *twins);
    struct target_options theirs = *options;
    theirs.disk = &twins->disk;
    disk_copy(&twins->disk, options->disk);
    twins->options = options;
    twins->builtin = builtin_new(&theirs, error);
    if (twins->builtin == NULL) {
        twins_free(twins);
        return NULL;
    }
    struct error *const cause = &twins->failure_at_power_on.cause;
    if (!builtin_boot(twins->builtin, cause) || !builtin_start(twins->builtin, cause)) {
        fail(&twins->failure_at_power_on, FAILURE_6502, 0);
    }
    save(twins, &twins->power_on);
    guard_set_timeout(HOST_PATIENCE);
    return twins;
}

void twins_free(struct twins *twins)
{
    if (twins != NULL) {
        twins_stop(twins);
        target_close(twins->builtin != NULL ? &twins->builtin->target : NULL);
        disk_close(&twins->disk);
        disk_close(&twins->power_on.disk);
        disk_close(&twins->mark.disk);
        free(twins);
    }
}

void twins_stop(struct twins *twins)
{
    playback_close(&twins->playback);
}

void twins_mark(struct twins *twins)
{
    save(twins, &twins->mark);
}

static bool go_back(struct twins *twins, const struct twins_mark *mark)
{
    twins_stop(twins);
    twins->failure.kind = FAILURE_NONE;
    builtin_restore(twins->builtin, &mark->machine);
    copy_disk(&twins->disk, &mark->disk);
    return playback_open(&twins->playback, twins->options, &(struct input_plan){0}, false,
                         &twins->failure.cause) ||
           fail(&twins->failure, FAILURE_HOST, 0);
}

static bool compare(struct twins *twins)
{
    struct failure *const failure = &twins->failure;
    const uint64_t frame = twins->playback.frame;
    const struct snapshot *const theirs =
        builtin_target.read(&twins->builtin->target, &failure->cause);
    struct differences found;
    found.count = 0;
    compare_snapshots(twins->options->game, true,
                      host_target.read(twins->playback.host, &failure->cause), theirs, &found);
    if (found.count > 0) {
        error_set(&failure->cause, STATUS_FAILED, "%s", found.kept[0].name);
        return fail(failure, FAILURE_DIVERGENCE, frame);
    }
    const uint32_t cycles = frame > 0 ? theirs->cycles : 0;
    twins->cycles += cycles;
    twins->worst = cycles > twins->worst ? cycles : twins->worst;
    if (cycles > twins->budget && twins->budget != 0) {
        error_set(&failure->cause, STATUS_FAILED, "over budget");
        failure->cycles = cycles;
        return fail(failure, FAILURE_BUDGET, frame);
    }
    return true;
}

bool twins_start(struct twins *twins)
{
    if (!go_back(twins, &twins->power_on)) {
        return false;
    }
    if (twins->failure_at_power_on.kind != FAILURE_NONE) {
        twins->failure = twins->failure_at_power_on;
        return false;
    }
    return compare(twins);
}

static void begin(struct twins *twins, const struct script *script)
{
    input_begin(&twins->playback.stream, &(struct input_plan){.script = script},
                twins->options->game->module->game);
}

bool twins_play(struct twins *twins, const struct script *script)
{
    struct playback *const playback = &twins->playback;
    struct error *const cause = &twins->failure.cause;
    begin(twins, script);
    while (twins->frames_left > 0) {
        if (!playback_next(playback, cause)) {
            return !playback->failed || fail(&twins->failure, FAILURE_HOST, playback->frame);
        }
        --twins->frames_left;
        twins->has_used_storage |= twins_await_storage(twins);
        if (!builtin_target.step(&twins->builtin->target, playback->input, cause)) {
            return fail(&twins->failure, FAILURE_6502, playback->frame);
        }
        if (!compare(twins)) {
            return false;
        }
    }
    return true;
}

bool twins_rewind(struct twins *twins, const struct script *route)
{
    if (!go_back(twins, &twins->mark)) {
        return false;
    }
    begin(twins, route);
    while (playback_next(&twins->playback, &twins->failure.cause)) {
    }
    return !twins->playback.failed || fail(&twins->failure, FAILURE_HOST, twins->playback.frame);
}
