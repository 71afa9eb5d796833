#include "analysis/fuzz/shortcut.h"

#include <stdlib.h>

#include "analysis/solve/moves.h"
#include "analysis/solve/positions.h"
#include "analysis/solve/rollback.h"

#define MEMORY_LIMIT (96 << 20) /* bytes */
#define MAX_HOLD 500            /* frames */
#define MAX_ROUNDS 8
#define MAX_CHOICES 32        /* ways to hold the joysticks */
#define WORTH_ANOTHER_ROUND 8 /* lines saved */

/* How a position was first reached: by holding the joystick one way from another position. */
struct hold {
    uint32_t from;
    uint32_t tried; /* a bit for each choice that has been tried from here */
    uint16_t lines; /* in all */
    uint16_t frames;
    uint16_t sticks;
};

/* The last time that the script is at a position. */
struct visit {
    uint32_t step;
    uint32_t frames_left; /* of that step */
};

struct shortcut {
    const struct script *script;
    size_t kept; /* steps at its start that stay */
    uint16_t choices[MAX_CHOICES];
    size_t choice_count;
    struct rollback_host host;
    struct positions visited; /* with a struct visit */
    struct positions reached; /* with a struct hold */
    uint32_t best;            /* of those reached */
    struct visit rejoin;      /* the script, from there */
    size_t best_lines;
    struct visit last; /* that may be rejoined */
};

/* Records the positions that the script visits, except in its last frame and `tail` steps. */
static bool record_visits(struct shortcut *search, size_t tail)
{
    struct rollback_host *const host = &search->host;
    const struct input_stream *const stream = &host->playback.stream;
    struct error ignored;
    bool is_new = false;
    rollback_begin(host, search->script);
    for (uint64_t frame = 1; frame < search->script->frames; ++frame) {
        if (stream->next_step == search->kept && stream->step.frames == 0) {
            positions_add(&search->reached, search->host.state, &is_new);
        }
        if (!rollback_next(host, &ignored)) {
            return false;
        }
        if (stream->next_step + tail > search->script->count) {
            break;
        }
        search->last =
            (struct visit){(uint32_t)stream->next_step - 1, (uint32_t)stream->step.frames};
        *(struct visit *)positions_payload(
            &search->visited, positions_add(&search->visited, search->host.state, &is_new)) =
            search->last;
    }
    return search->reached.count > 0;
}

static struct hold *hold_to(const struct shortcut *search, uint32_t position)
{
    return positions_payload(&search->reached, position);
}

static void try_rejoining(struct shortcut *search, uint32_t position)
{
    const uint32_t known = positions_find(&search->visited, search->host.state);
    if (known == NO_POSITION) {
        return;
    }
    const struct visit visit = *(struct visit *)positions_payload(&search->visited, known);
    const size_t lines = search->kept + hold_to(search, position)->lines + search->script->count -
                         visit.step - (visit.frames_left == 0);
    if (lines < search->best_lines) {
        search->best_lines = lines;
        search->best = position;
        search->rejoin = visit;
    }
}

/* Stops at a position from which this value was already tried, so no frame is played twice. */
static bool try_hold(struct shortcut *search, uint32_t from, size_t choice)
{
    const struct game_input held = input_holding(search->choices[choice]);
    struct target *const target = search->host.playback.host;
    struct hold hold = {from, 0, (uint16_t)(hold_to(search, from)->lines + 1), 0,
                        search->choices[choice]};
    rollback_to(&search->host, positions_state(&search->reached, from));
    for (struct hold *here = hold_to(search, from);
         (here->tried >> choice & 1) == 0 && hold.frames < MAX_HOLD;) {
        struct error ignored;
        here->tried |= 1U << choice;
        if (!target->type->step(target, &held, &ignored)) {
            return false;
        }
        ++hold.frames;
        bool is_new = false;
        const uint32_t position = positions_add(&search->reached, search->host.state, &is_new);
        here = hold_to(search, position);
        if (is_new) {
            *here = hold;
            try_rejoining(search, position);
        }
    }
    return true;
}

static void add_choice(struct shortcut *search, const struct script_step *step)
{
    size_t at = 0;
    while (at < search->choice_count && search->choices[at] != input_sticks(&step->input)) {
        ++at;
    }
    if (at == search->choice_count && at < MAX_CHOICES) {
        search->choices[search->choice_count++] = input_sticks(&step->input);
    }
}

/* Two players have more moves than can be tried, so those at the script's end come first. */
static void list_choices(struct shortcut *search, const struct game *game,
                         const struct moves *moves)
{
    for (size_t at = search->script->count; game_has_joy2(game) && at > 0; --at) {
        add_choice(search, &search->script->steps[at - 1]);
    }
    for (size_t move = 0; move < moves->count; ++move) {
        add_choice(search, moves->scripts[move].steps);
    }
}

/* Positions are added in order of lines, so they are their own queue. */
static void explore(struct shortcut *search)
{
    const size_t lines_at_end = search->script->count - search->last.step;
    for (uint32_t from = 0;
         from < search->reached.count &&
         search->kept + hold_to(search, from)->lines + lines_at_end < search->best_lines;
         ++from) {
        for (size_t choice = 0; choice < search->choice_count; ++choice) {
            if (positions_memory(&search->reached, MAX_HOLD) > MEMORY_LIMIT ||
                !try_hold(search, from, choice)) {
                return;
            }
        }
    }
}

static void append_holds(const struct shortcut *search, uint32_t position, struct script *script)
{
    if (position != 0) {
        const struct hold *const hold = hold_to(search, position);
        append_holds(search, hold->from, script);
        const struct game_input held = input_holding(hold->sticks);
        script_append(script, &held, hold->frames);
    }
}

/* Returns whether it found one. `kept` then counts the new lines too. */
static bool find_shortcut(const struct script *script, size_t *kept, size_t tail,
                          const struct target_options *options, struct script *shorter)
{
    struct shortcut search = {script, *kept, .best_lines = script->count};
    struct position_mask mask = {0};
    struct moves moves;
    struct error ignored;
    if (moves_list(&moves, options->game, &ignored) &&
        position_mask_open(&mask, options->game, &ignored) &&
        rollback_open(&search.host, options, &ignored)) {
        positions_open(&search.visited, &mask, sizeof(struct visit));
        positions_open(&search.reached, &mask, sizeof(struct hold));
        if (record_visits(&search, tail)) {
            list_choices(&search, options->game, &moves);
            explore(&search);
        }
        if (search.best_lines < script->count) {
            steps_append(shorter, script, 0, search.kept);
            append_holds(&search, search.best, shorter);
            *kept = shorter->count;
            script_append(shorter, &script->steps[search.rejoin.step].input,
                          search.rejoin.frames_left);
            steps_append(shorter, script, search.rejoin.step + 1, script->count);
        }
        positions_close(&search.reached);
        positions_close(&search.visited);
        rollback_close(&search.host);
    }
    position_mask_close(&mask);
    moves_free(&moves);
    return search.best_lines < script->count;
}

void shrink_by_shortcuts(struct script *script, const struct target_options *options,
                         struct shrink_oracle *oracle)
{
    size_t kept = 0;
    size_t tail = 0;
    for (int round = 0;
         round < MAX_ROUNDS && kept + tail + 2 < script->count && oracle->tries_left > 0; ++round) {
        struct script shorter = {0};
        size_t now_kept = kept;
        if (!find_shortcut(script, &now_kept, tail, options, &shorter)) {
            return;
        }
        const size_t saved = script->count - shorter.count;
        if (shrink_try(script, &shorter, oracle)) {
            kept = now_kept;
        } else {
            /* The failure may need more of the original input than just the position it leads to.
             */
            tail = 2 * tail + 2;
        }
        if (saved < WORTH_ANOTHER_ROUND) {
            return;
        }
    }
}
