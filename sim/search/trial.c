#include "search/trial.h"

#include <stdlib.h>

#include "search/seeding.h"

#define SCOUTED_PER_COMPARED 6 /* frames */

struct trials {
    struct twins *twins;
    struct lookout lookout;
    uint8_t *camp;                 /* the state at the end of what the scout has kept */
    uint8_t told[CPU_MEMORY_SIZE]; /* the reached addresses that an outcome has held */
    uint32_t told_count;

    struct generator generator;
    uint32_t pace; /* how many times longer than usual the joystick is held */
    struct buffer route;
    uint32_t worst;
};

struct trials *trials_new(const struct target_options *options, struct error *error)
{
    struct trials *const trials = memory_new(1, sizeof *trials);
    trials->camp = memory_new(options->game->module->game->state_size, 1);
    trials->twins = twins_new(options, error);
    if (trials->twins == NULL || !lookout_open(&trials->lookout, options, error)) {
        trials_free(trials);
        return NULL;
    }
    return trials;
}

void trials_free(struct trials *trials)
{
    twins_free(trials->twins);
    lookout_close(&trials->lookout);
    free(trials->camp);
    free(trials->route.bytes);
    free(trials);
}

static struct script_step next_step(struct trials *trials)
{
    const struct module_game *const game = trials->twins->options->game->module->game;
    struct script_step step = generate_step(&trials->generator, game);
    if (game->prompt == NULL) {
        step.frames +=
            random_below(&trials->generator.random, (uint32_t)step.frames * (trials->pace - 1) + 1);
    }
    return step;
}

/* Makes short sorties from the camp, and moves the camp to each discovery. */
static bool make_sorties(struct trials *trials, struct rollback_host *walker, uint64_t frames,
                         struct error *error)
{
    struct random *const random = &trials->generator.random;
    uint64_t *const frame = &walker->playback.frame;
    uint64_t camp_frame = *frame;
    size_t camp_size = trials->route.size;
    memcpy(trials->camp, walker->state, walker->state_size);
    for (uint64_t spent = 0; spent < SCOUTED_PER_COMPARED * frames && camp_frame < frames / 2;) {
        for (uint32_t left = 1U << random_below(random, 5); left > 0; --left) {
            struct script_step step = next_step(trials);
            route_add(&trials->route, &step);
            const uint64_t before = *frame;
            if (!rollback_play(walker, &(struct script){&step, 1, 1, step.frames}, error)) {
                return false;
            }
            spent += *frame - before;
            if (lookout_see_state(&trials->lookout, &trials->route, *frame)) {
                memcpy(trials->camp, walker->state, walker->state_size);
                camp_frame = *frame;
                camp_size = trials->route.size;
            }
        }
        rollback_to(walker, trials->camp);
        *frame = camp_frame;
        trials->route.size = camp_size;
    }
    return true;
}

/* False if the game fails, and the route then ends there. */
static bool scout(struct trials *trials, const struct trial_order *order)
{
    struct rollback_host walker;
    struct error ignored;
    if (!rollback_open(&walker, trials->twins->options, &ignored)) {
        return false;
    }
    struct script route;
    route_unpack(message_of(&trials->route), &route);
    if (order->survey > 0) {
        seed_corpus(&trials->lookout, &walker, order->survey, &trials->route);
    } else if (rollback_play(&walker, &route, &ignored)) {
        make_sorties(trials, &walker, order->frames, &ignored);
    }
    script_free(&route);
    rollback_close(&walker);
    return !walker.playback.failed;
}

/* Adds it to the route. False at a failure, and when the trial's frames are spent. */
static bool play(struct trials *trials, struct script_step step)
{
    struct twins *const twins = trials->twins;
    route_add(&trials->route, &step);
    twins->worst = 0;
    const bool ok = twins_play(twins, &(struct script){&step, 1, 1, step.frames});
    trials->worst = twins->worst > trials->worst ? twins->worst : trials->worst;
    if (!ok || twins->frames_left == 0) {
        return false;
    }
    lookout_see_code(&trials->lookout, &trials->route, twins);
    return true;
}

/* Frame by frame, so that a request for storage can be given a recorded failure as its answer. */
static bool play_with_bad_drive(struct trials *trials, struct script_step step)
{
    static const struct storage_reply failures[] = {
        {STORAGE_NO_DRIVE, 0, ""},
        {STORAGE_DRIVE_ERROR, 24, "74,DRIVE NOT READY,00,00"},
        {STORAGE_DRIVE_ERROR, 19, "23,READ ERROR,18,01"}};
    const struct script script = {&step, 1, 1, step.frames};
    struct input_stream stream;
    input_begin(&stream, &(struct input_plan){.script = &script},
                trials->twins->options->game->module->game);
    for (const struct game_input *input = input_next(&stream); input != NULL;
         input = input_next(&stream)) {
        struct script_step frame = {1, *input, NULL};
        if (twins_await_storage(trials->twins)) {
            const uint32_t which = random_below(&trials->generator.random, COUNT_OF(failures) + 1);
            frame.input.recorded = which < COUNT_OF(failures) ? &failures[which] : NULL;
        }
        if (!play(trials, frame)) {
            return false;
        }
    }
    return true;
}

/* Step by step, so that new code is put down to the step that reached it. */
static bool play_route(struct trials *trials, const struct script *route)
{
    trials->route.size = 0;
    for (size_t at = 0; at < route->count; ++at) {
        if (!play(trials, route->steps[at])) {
            return false;
        }
    }
    return true;
}

/* A longer route costs more to go back to, and so gets longer runs. */
static void play_runs(struct trials *trials, const struct script *route, uint64_t shortest)
{
    struct twins *const twins = trials->twins;
    const size_t route_size = trials->route.size;
    const uint64_t route_frames = twins->playback.frame;
    twins_mark(twins);
    do {
        const uint64_t end = route_frames + route_frames / 2 +
                             (shortest << random_below(&trials->generator.random, 6));
        const bool has_bad_drive =
            twins->has_used_storage && random_below(&trials->generator.random, 8) == 0;
        while (twins->playback.frame < end) {
            const struct script_step step = next_step(trials);
            if (!(has_bad_drive ? play_with_bad_drive(trials, step) : play(trials, step))) {
                return;
            }
        }
        trials->route.size = route_size;
    } while (twins_rewind(twins, route));
}

static void add_newly_reached(struct trials *trials, struct buffer *outcome)
{
    const struct cpu_coverage *const coverage = &trials->twins->builtin->machine.cpu.coverage;
    struct buffer addresses = {0};
    for (uint32_t at = 0; trials->told_count != coverage->reached_count && at < CPU_MEMORY_SIZE;
         ++at) {
        if (coverage->reached[at] != trials->told[at]) {
            trials->told[at] = coverage->reached[at];
            buffer_append(&addresses, &(uint16_t){(uint16_t)at}, sizeof(uint16_t));
        }
    }
    trials->told_count = coverage->reached_count;
    message_add_part(outcome, message_of(&addresses));
    free(addresses.bytes);
}

void trials_run(struct trials *trials, struct message order, struct buffer *outcome)
{
    static const uint8_t paces[] = {1, 1, 1, 1, 1, 3, 3, 12};
    struct twins *const twins = trials->twins;
    struct trial_order wanted;
    message_take(&order, &wanted, sizeof wanted);
    const struct message given = message_take_part(&order);
    trials->route.size = 0;
    buffer_append(&trials->route, given.bytes, given.size);
    lookout_begin(&trials->lookout, message_take_part(&order), twins);
    trials->generator.random.state = wanted.seed;
    trials->pace = paces[random_below(&trials->generator.random, COUNT_OF(paces))];
    trials->worst = 0;
    twins->cycles = 0;
    twins->has_used_storage = false;
    twins->budget = wanted.budget;

    /* A scout leaves the place that the route was kept for, so some trials have none. */
    const bool has_scout = wanted.survey > 0 || random_below(&trials->generator.random, 2) == 0;
    /* The twins must meet a scout's failure for themselves, however far off it lies. */
    const bool has_failed = has_scout && !scout(trials, &wanted);
    const uint32_t frames = has_failed ? UINT32_MAX : wanted.frames;
    twins->frames_left = frames;
    struct script route;
    route_unpack(message_of(&trials->route), &route);
    if (twins_start(twins) && play_route(trials, &route) && !has_failed) {
        play_runs(trials, &route, wanted.run);
    }
    twins_stop(twins);
    script_free(&route);

    const struct trial_outcome head = {frames - (uint32_t)twins->frames_left, trials->worst,
                                       twins->cycles, twins->failure};
    buffer_append(outcome, &head, sizeof head);
    trials->route.size = head.failure.kind != FAILURE_NONE ? trials->route.size : 0;
    message_add_part(outcome, message_of(&trials->route));
    message_add_part(outcome, message_of(&trials->lookout.discoveries));
    add_newly_reached(trials, outcome);
}
