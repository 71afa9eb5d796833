#include "analysis/fuzz/trial.h"

#include <stdlib.h>

#include "analysis/fuzz/seeding.h"

#define EXPLORED_PER_COMPARED 6 /* frames */

/* Of a trial. A foreign program may think for minutes in one frame. */
#define MOST_PROGRAM_CYCLES 1000000000

struct trials {
    const struct target_options *options;
    struct executor *executors[MODEL_COUNT]; /* NULL for a model that is not tried */
    struct executor *executor;               /* this trial's */
    struct feedback feedback;
    uint8_t *start_state;              /* at the end of the route that exploring has kept */
    uint8_t reported[CPU_MEMORY_SIZE]; /* the reached addresses that an outcome has held */
    uint32_t reported_counts[MODEL_COUNT];

    struct generator generator;
    uint32_t hold_factor; /* how many times longer than usual the joystick is held */
    struct buffer route;
    uint32_t worst;
};

struct trials *trials_new(const struct target_options *options, const struct model_list *models,
                          struct error *error)
{
    struct trials *const trials = memory_new(1, sizeof *trials);
    trials->start_state =
        memory_new(options->game != NULL ? options->game->module->game->state_size : 1, 1);
    trials->options = options;
    for (size_t at = 0; at < models->count; ++at) {
        trials->executor = executor_new(options, models->items[at], error);
        trials->executors[models->items[at]] = trials->executor;
        if (trials->executor == NULL) {
            break;
        }
    }
    if (trials->executor == NULL ||
        !feedback_open(&trials->feedback, &trials->executor->options, error)) {
        trials_free(trials);
        return NULL;
    }
    return trials;
}

void trials_free(struct trials *trials)
{
    for (enum model model = 0; model < MODEL_COUNT; ++model) {
        executor_free(trials->executors[model]);
    }
    feedback_close(&trials->feedback);
    free(trials->start_state);
    free(trials->route.bytes);
    free(trials);
}

static struct script_step next_step(struct trials *trials)
{
    if (trials->options->game == NULL) {
        return generate_for_program(&trials->generator,
                                    &trials->executor->programs[0]->target.asking);
    }
    const struct module_game *const game = trials->options->game->module->game;
    struct script_step step = generate_step(&trials->generator, game);
    if (game->prompt == NULL) {
        step.frames += random_below(&trials->generator.random,
                                    (uint32_t)step.frames * (trials->hold_factor - 1) + 1);
    }
    return step;
}

/* Tries short inputs from a start state, which moves on to each discovery. */
static bool try_short_inputs(struct trials *trials, struct rollback_host *host, uint64_t frames,
                             struct error *error)
{
    struct random *const random = &trials->generator.random;
    uint64_t *const frame = &host->playback.frame;
    uint64_t start_frame = *frame;
    size_t start_size = trials->route.size;
    memcpy(trials->start_state, host->state, host->state_size);
    for (uint64_t spent = 0; spent < EXPLORED_PER_COMPARED * frames && start_frame < frames / 2;) {
        for (uint32_t left = 1U << random_below(random, 5); left > 0; --left) {
            struct script_step step = next_step(trials);
            route_add(&trials->route, &step);
            const uint64_t before = *frame;
            if (!rollback_play(host, &(struct script){&step, 1, 1, .frames = step.frames}, error)) {
                return false;
            }
            spent += *frame - before;
            if (feedback_observe_state(&trials->feedback, &trials->route, *frame)) {
                memcpy(trials->start_state, host->state, host->state_size);
                start_frame = *frame;
                start_size = trials->route.size;
            }
        }
        rollback_to(host, trials->start_state);
        *frame = start_frame;
        trials->route.size = start_size;
    }
    return true;
}

/* False if the game fails, and the route then ends there. */
static bool explore(struct trials *trials, const struct trial_order *order)
{
    struct rollback_host host;
    struct error ignored;
    if (!rollback_open(&host, &trials->executor->options, &ignored)) {
        return false;
    }
    struct script route;
    route_unpack(message_of(&trials->route), &route);
    if (order->seeding > 0) {
        seed_corpus(&trials->feedback, &host, order->seeding, &trials->route);
    } else if (rollback_play(&host, &route, &ignored)) {
        try_short_inputs(trials, &host, order->frames, &ignored);
    }
    script_free(&route);
    rollback_close(&host);
    return !host.playback.failed;
}

/* Adds it to the route. False at a failure, and when the trial's frames or cycles are spent. */
static bool play(struct trials *trials, struct script_step step)
{
    struct executor *const executor = trials->executor;
    route_add(&trials->route, &step);
    executor->worst = 0;
    const bool ok = executor_play(executor, &(struct script){&step, 1, 1, .frames = step.frames});
    trials->worst = executor->worst > trials->worst ? executor->worst : trials->worst;
    if (!ok || executor->frames_left == 0 ||
        (trials->options->game == NULL && executor->cycles > MOST_PROGRAM_CYCLES)) {
        return false;
    }
    if (!executor_has_ended(executor)) {
        feedback_observe_code(&trials->feedback, &trials->route, executor);
    }
    return true;
}

/* Frame by frame, so that a request for storage can be given a recorded failure as its answer. */
static bool play_with_bad_drive(struct trials *trials, struct script_step step)
{
    static const struct storage_reply failures[] = {
        {STORAGE_NO_DRIVE, 0, ""},
        {STORAGE_DRIVE_ERROR, 24, "74,DRIVE NOT READY,00,00"},
        {STORAGE_DRIVE_ERROR, 19, "23,READ ERROR,18,01"}};
    const struct script script = {&step, 1, 1, .frames = step.frames};
    struct input_stream stream;
    input_begin(&stream, &(struct input_plan){.script = &script},
                trials->options->game->module->game);
    for (const struct game_input *input = input_next(&stream); input != NULL;
         input = input_next(&stream)) {
        struct script_step frame = {1, *input, NULL};
        if (executor_awaits_storage(trials->executor)) {
            const uint32_t which = random_below(&trials->generator.random, COUNT_OF(failures) + 1);
            frame.input.recorded = which < COUNT_OF(failures) ? &failures[which] : NULL;
        }
        if (!play(trials, frame)) {
            return false;
        }
    }
    return true;
}

/* Step by step, so that new code is credited to the step that reached it. */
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
    struct executor *const executor = trials->executor;
    const size_t route_size = trials->route.size;
    const uint64_t route_frames = executor->playback.frame;
    if (executor_has_ended(executor)) {
        return;
    }
    executor_mark(executor);
    do {
        const uint64_t end = route_frames + route_frames / 2 +
                             (shortest << random_below(&trials->generator.random, 6));
        const bool has_bad_drive =
            executor->has_used_storage && random_below(&trials->generator.random, 8) == 0;
        while (executor->playback.frame < end && !executor_has_ended(executor)) {
            const struct script_step step = next_step(trials);
            if (!(has_bad_drive ? play_with_bad_drive(trials, step) : play(trials, step))) {
                return;
            }
        }
        trials->route.size = route_size;
    } while (executor_rewind(executor, route));
}

static void add_newly_reached(struct trials *trials, struct buffer *outcome)
{
    const struct cpu_coverage *const coverage = trials->executor->coverage;
    uint32_t *const reported_count = &trials->reported_counts[trials->executor->options.model];
    struct buffer addresses = {0};
    if (coverage == NULL) {
        message_add_part(outcome, message_of(&addresses));
        return;
    }
    for (uint32_t at = 0; *reported_count != coverage->reached_count && at < CPU_MEMORY_SIZE;
         ++at) {
        if (coverage->reached[at] && !trials->reported[at]) {
            trials->reported[at] = coverage->reached[at];
            buffer_append(&addresses, &(uint16_t){(uint16_t)at}, sizeof(uint16_t));
        }
    }
    *reported_count = coverage->reached_count;
    message_add_part(outcome, message_of(&addresses));
    free(addresses.bytes);
}

/* A program that failed as it started is opened again, once that fault is known. */
static struct executor *executor_for(struct trials *trials, const struct trial_order *order)
{
    struct executor **const executor = &trials->executors[order->model];
    struct known_faults *const known = trials->options->known_faults;
    if (known == NULL) {
        return *executor;
    }
    known->count = order->known_fault_count;
    memcpy(known->items, order->known_faults, sizeof known->items);
    if (known_faults_has(known, &(*executor)->init_fault.fault)) {
        struct error trouble;
        struct executor *const fresh = executor_new(trials->options, order->model, &trouble);
        if (fresh != NULL) {
            executor_free(*executor);
            *executor = fresh;
        } else {
            (*executor)->init_fault = trouble;
        }
    }
    return *executor;
}

void trials_run(struct trials *trials, struct message order, struct buffer *outcome)
{
    static const uint8_t hold_factors[] = {1, 1, 1, 1, 1, 3, 3, 12};
    struct trial_order wanted;
    message_take(&order, &wanted, sizeof wanted);
    struct executor *const executor = executor_for(trials, &wanted);
    trials->executor = executor;
    const struct message given = message_take_part(&order);
    trials->route.size = 0;
    buffer_append(&trials->route, given.bytes, given.size);
    feedback_begin(&trials->feedback, message_take_part(&order), executor);
    trials->generator = (struct generator){
        .random = {wanted.seed},
        .has_counted = trials->generator.has_counted,
        .word_counts = {trials->generator.word_counts[0], trials->generator.word_counts[1]}};
    trials->hold_factor =
        hold_factors[random_below(&trials->generator.random, COUNT_OF(hold_factors))];
    trials->worst = 0;
    executor->cycles = 0;
    executor->has_used_storage = false;
    executor->limits = wanted.limits;

    /* Exploring leaves the place that the route was kept for, so some trials do none. */
    const bool explores = trials->options->game != NULL &&
                          (wanted.seeding > 0 || random_below(&trials->generator.random, 2) == 0);
    /* A failure met in exploring must be replayed on both machines, however far off it lies. */
    const bool has_failed = explores && !explore(trials, &wanted);
    const uint32_t frames = has_failed ? UINT32_MAX : wanted.frames;
    executor->frames_left = frames;
    struct script route;
    route_unpack(message_of(&trials->route), &route);
    if (executor_start(executor) && play_route(trials, &route) && !has_failed) {
        play_runs(trials, &route, wanted.run);
    }
    executor_stop(executor);
    script_free(&route);

    const struct trial_outcome head = {frames - (uint32_t)executor->frames_left,
                                       has_failed ? 0 : (uint32_t)executor->frames_left,
                                       trials->worst,
                                       executor->cycles,
                                       wanted.model,
                                       executor->comparer.status,
                                       executor->comparer.divergence,
                                       executor->trouble};
    buffer_append(outcome, &head, sizeof head);
    trials->route.size = head.status == COMPARER_DIVERGED ? trials->route.size : 0;
    message_add_part(outcome, message_of(&trials->route));
    message_add_part(outcome, message_of(&trials->feedback.discoveries));
    add_newly_reached(trials, outcome);
}
