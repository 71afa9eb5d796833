#include "analysis/fuzz/campaign.h"

#include <inttypes.h>
#include <stdlib.h>

#include "analysis/fuzz/corpus.h"
#include "analysis/fuzz/trial.h"
#include "base/cleanup.h"

enum {
    /* How many trials may be under way: few at first, while each one finds much for the next. */
    FIRST_LEAD = 4,
    SEEDING_LEAD = 32, /* so that the other workers have something to do meanwhile */
    LEAD_GROWS_EVERY = 16,
    MAX_LEAD = 512,

    /* In the 6502's cycles, so that a trial takes about as long in any game. */
    TRIAL_WORK = 12000000,
    WORK_OF_A_FRAME = 800, /* beside its own */
    GUESSED_CYCLES = 4000, /* of a frame, until some have been played */
    RUNS_IN_TRIAL = 64,    /* if all were of the shortest */
    FRAMES_PER_ROUTE_FRAME = 4,
    SEEDING_FRAMES = 6000000,
    SEEDED_PER_COMPARED = 20,

    BLOCKED_AFTER = 100, /* trials in a row that fail */
    WAIT = 100           /* milliseconds */
};

struct worker {
    struct channel channel;
    struct buffer *outcome; /* where the answer to its trial goes; NULL while it is idle */
    struct buffer unsent_features;
};

struct campaign {
    const struct campaign_options *options;
    struct campaign_stats *stats; /* its trials are those that have been learnt from */
    uv_loop_t loop;
    struct worker workers[MAX_JOBS];
    struct corpus corpus;
    struct random random;
    uint64_t planned; /* trials */
    uint64_t frames_left;
    uint64_t cycles; /* of all the frames played */
    struct time_limits limits;
    uint32_t failures_in_a_row;
    size_t counted_findings;
    struct buffer outcomes[MAX_LEAD]; /* by trial, in a ring; empty until it is in */
    struct divergence findings[MAX_FINDINGS];
};

/* How many trials have been learnt from when this one is planned. */
static uint64_t horizon_of(const struct campaign_options *options, uint64_t trial)
{
    const uint64_t grown =
        (options->seeds_corpus ? SEEDING_LEAD : FIRST_LEAD) + trial / LEAD_GROWS_EVERY;
    const uint64_t lead = grown < MAX_LEAD ? grown : MAX_LEAD;
    return trial + 1 > lead ? trial + 1 - lead : 0;
}

/* feature_with is one to one, so no two trials of a campaign have the same seed. */
static uint64_t seed_of(const struct campaign_options *options, uint64_t trial)
{
    return feature_with(feature_with(0, options->seed),
                        trial * options->shard_count + options->shard);
}

static uint32_t seeding_frames(const struct campaign *campaign)
{
    const uint64_t frames = campaign->options->seeds_corpus ? campaign->frames_left : 0;
    return frames < SEEDING_FRAMES / SEEDED_PER_COMPARED ? (uint32_t)frames * SEEDED_PER_COMPARED
                                                         : SEEDING_FRAMES;
}

static void plan_trial(struct campaign *campaign, struct worker *worker)
{
    const struct corpus_entry *const entry = corpus_pick(&campaign->corpus, &campaign->random);
    const uint64_t fresh =
        RUNS_IN_TRIAL + TRIAL_WORK / (WORK_OF_A_FRAME + (campaign->cycles + GUESSED_CYCLES) /
                                                            (campaign->stats->frames + 1));
    const uint64_t frames = fresh + (uint64_t)FRAMES_PER_ROUTE_FRAME * entry->frames;
    /* However short the campaign, its first trials leave frames for each model. */
    const struct model_list *const models = &campaign->options->models;
    const uint64_t shares =
        campaign->planned < models->count ? models->count - campaign->planned : 1;
    const uint64_t most = (campaign->frames_left - 1) / shares + 1;
    struct trial_order order = {.seed = seed_of(campaign->options, campaign->planned),
                                .frames = (uint32_t)(frames < most ? frames : most),
                                .model = models->items[campaign->planned % models->count],
                                .limits = campaign->limits,
                                .run = (uint32_t)(fresh / RUNS_IN_TRIAL),
                                .seeding = campaign->planned == 0 ? seeding_frames(campaign) : 0};
    const struct known_faults *const known = campaign->options->known_faults;
    if (known != NULL) {
        order.known_fault_count = known->count;
        memcpy(order.known_faults, known->items, sizeof order.known_faults);
    }
    struct buffer question = {0};
    buffer_append(&question, &order, sizeof order);
    message_add_part(&question, message_of(&entry->route));
    message_add_part(&question, message_of(&worker->unsent_features));
    channel_send(&worker->channel, message_of(&question));
    free(question.bytes);
    worker->unsent_features.size = 0;
    worker->outcome = &campaign->outcomes[campaign->planned++ % MAX_LEAD];
    campaign->frames_left -= order.frames;
}

/* Whether later trials will run on past it. */
static bool goes_past(const struct campaign *campaign, const struct divergence *failure)
{
    return campaign->options->known_faults != NULL && failure->kind == DIVERGENCE_FAULT &&
           fault_can_be_passed(failure->fault.fault.kind);
}

static bool take_failure(struct campaign *campaign, const struct trial_outcome *outcome,
                         struct message route, struct error *error)
{
    const struct divergence *const failure = &outcome->failure;
    struct campaign_stats *const stats = campaign->stats;
    struct known_faults *const known = campaign->options->known_faults;
    const bool can_be_passed = goes_past(campaign, failure);
    if (!can_be_passed && (++campaign->failures_in_a_row == BLOCKED_AFTER || failure->frame == 0)) {
        stats->ending = CAMPAIGN_IS_BLOCKED;
    }
    for (size_t at = 0; at < stats->finding_count; ++at) {
        if (divergence_is_like(failure, &campaign->findings[at])) {
            return true;
        }
    }
    campaign->findings[stats->finding_count++] = *failure;
    campaign->counted_findings += campaign->options->counts_all_findings || !can_be_passed;
    if (campaign->counted_findings == campaign->options->most_findings ||
        stats->finding_count == MAX_FINDINGS) {
        stats->ending = CAMPAIGN_HAS_ENOUGH_FINDINGS;
    }
    /* One slow frame is enough, so later trials need not end at others. */
    campaign->limits.budget = failure->kind == DIVERGENCE_BUDGET ? 0 : campaign->limits.budget;
    campaign->limits.forbids_late &= failure->kind != DIVERGENCE_LATE;
    struct script script;
    route_unpack(route, &script);
    const bool ok = campaign->options->found(campaign->options->context, failure, outcome->model,
                                             &script, error);
    script_free(&script);
    if (can_be_passed) {
        known_faults_add(known, &failure->fault.fault);
    }
    return ok;
}

static void take_discoveries(struct campaign *campaign, struct message discoveries)
{
    struct buffer features = {0};
    corpus_add(&campaign->corpus, discoveries, &campaign->random, &features);
    for (size_t at = 0; at < campaign->options->jobs; ++at) {
        buffer_append(&campaign->workers[at].unsent_features, features.bytes, features.size);
    }
    free(features.bytes);
}

static struct buffer *next_outcome(struct campaign *campaign)
{
    return &campaign->outcomes[campaign->stats->trials % MAX_LEAD];
}

static bool learn_from_next(struct campaign *campaign, struct error *error)
{
    struct campaign_stats *const stats = campaign->stats;
    struct buffer *const outcome = next_outcome(campaign);
    struct message rest = message_of(outcome);
    struct trial_outcome head;
    message_take(&rest, &head, sizeof head);
    const struct message route = message_take_part(&rest);
    const struct message discoveries = message_take_part(&rest);
    for (struct message addresses = message_take_part(&rest); addresses.size > 0;) {
        uint16_t address = 0;
        message_take(&addresses, &address, sizeof address);
        stats->reached[address] = 1;
    }
    take_discoveries(campaign, discoveries);
    ++stats->trials;
    stats->frames += head.frames;
    stats->model_frames[head.model] += head.frames;
    campaign->cycles += head.cycles;
    stats->emulated_scans = campaign->cycles / model_frame_cycles(head.model);
    stats->worst = head.worst > stats->worst ? head.worst : stats->worst;
    stats->digest = feature_with(feature_with(stats->digest, head.cycles), discoveries.size);
    bool ok = head.status != COMPARER_TROUBLE;
    if (!ok) {
        *error = head.trouble;
    } else if (head.status == COMPARER_DIVERGED) {
        campaign->frames_left += goes_past(campaign, &head.failure) ? head.unplayed : 0;
        ok = take_failure(campaign, &head, route, error);
    } else {
        campaign->frames_left += head.frames > 0 ? head.unplayed : 0;
        campaign->failures_in_a_row = 0;
    }
    free(outcome->bytes);
    *outcome = (struct buffer){0};
    return ok;
}

static void receive_outcome(void *context, struct message outcome)
{
    struct worker *const worker = context;
    buffer_append(worker->outcome, outcome.bytes, outcome.size);
    worker->outcome = NULL;
}

static bool collect_outcomes(struct campaign *campaign, struct error *error)
{
    loop_wait(&campaign->loop, WAIT);
    for (size_t at = 0; at < campaign->options->jobs; ++at) {
        const struct process *const process = &campaign->workers[at].channel.process;
        if (process->has_ended) {
            process_explain_end(process, "a worker", error);
            return false;
        }
    }
    return true;
}

static struct worker *idle_worker(struct campaign *campaign)
{
    for (size_t at = 0; at < campaign->options->jobs; ++at) {
        if (campaign->workers[at].outcome == NULL) {
            return &campaign->workers[at];
        }
    }
    return NULL;
}

/* When its frames are spent it waits for the trials under way; when told to stop, only for one. */
static bool schedule(struct campaign *campaign, struct error *error)
{
    const struct campaign_options *const options = campaign->options;
    const struct campaign_stats *const stats = campaign->stats;
    bool ok = true;
    while (ok && stats->ending == CAMPAIGN_DONE) {
        const bool goes_on = options->should_continue(options->context);
        const bool plans = goes_on && campaign->frames_left > 0;
        if (!goes_on && stats->trials > 0 && next_outcome(campaign)->size == 0) {
            break;
        }
        const uint64_t horizon = plans ? horizon_of(options, campaign->planned) : campaign->planned;
        struct worker *const worker = idle_worker(campaign);
        if (stats->trials < horizon && next_outcome(campaign)->size > 0) {
            ok = learn_from_next(campaign, error);
        } else if (stats->trials < horizon || (plans && worker == NULL)) {
            ok = collect_outcomes(campaign, error);
        } else if (plans) {
            plan_trial(campaign, worker);
        } else {
            break;
        }
    }
    return ok;
}

bool campaign_run(const struct campaign_options *options, struct campaign_stats *stats,
                  struct error *error)
{
    struct campaign *const campaign = memory_new(1, sizeof *campaign);
    campaign->options = options;
    campaign->stats = stats;
    campaign->random.state = ~seed_of(options, 0);
    campaign->frames_left = options->frames / options->shard_count +
                            (options->shard < options->frames % options->shard_count);
    campaign->limits = (struct time_limits){options->budget, true};
    corpus_begin(&campaign->corpus, options->script);
    uv_loop_init(&campaign->loop);
    bool ok = true;
    for (size_t at = 0; ok && at < options->jobs; ++at) {
        struct worker *const worker = &campaign->workers[at];
        worker->channel = (struct channel){.receive = receive_outcome, .context = worker};
        ok = channel_open(&worker->channel, &campaign->loop, options->worker_words, error);
    }
    ok = ok && schedule(campaign, error);
    for (size_t at = 0; at < options->jobs; ++at) {
        channel_close(&campaign->workers[at].channel);
        free(campaign->workers[at].unsent_features.bytes);
    }
    for (size_t at = 0; at < MAX_LEAD; ++at) {
        free(campaign->outcomes[at].bytes);
    }
    uv_loop_close(&campaign->loop);
    corpus_free(&campaign->corpus);
    free(campaign);
    return ok;
}

bool campaign_work(const struct target_options *options, const struct model_list *models,
                   struct error *error)
{
    struct trials *const trials = channel_attach(error) ? trials_new(options, models, error) : NULL;
    if (trials == NULL) {
        return false;
    }
    struct buffer order = {0};
    struct buffer outcome = {0};
    for (bool is_open = true; is_open && channel_read(&order); outcome.size = 0) {
        trials_run(trials, message_of(&order), &outcome);
        is_open = channel_write(message_of(&outcome));
    }
    free(order.bytes);
    free(outcome.bytes);
    trials_free(trials);
    return true;
}
