#include "search/shortcut.h"

#include <stdlib.h>

#include "search/moves.h"
#include "search/positions.h"
#include "search/walker.h"

#define MEMORY_LIMIT (96 << 20) /* bytes */
#define LONGEST_HOLD 500        /* frames */
#define MAX_LEGS 8
#define WORTH_ANOTHER_LEG 8 /* lines saved */

/* How a position was first come to: by one hold, from another. */
struct hold {
    uint32_t from;
    uint32_t tried; /* a bit for each joy that has been held on from here */
    uint16_t lines; /* in all */
    uint16_t frames;
    uint8_t joy;
};

/* The last time that the script is at a position. */
struct visit {
    uint32_t step;
    uint32_t frames_left; /* of that step */
};

struct shortcut {
    const struct script *script;
    size_t kept; /* steps at its start that stay */
    struct walker walker;
    uint8_t *state;
    struct positions visited; /* with a struct visit */
    struct positions reached; /* with a struct hold */
    uint32_t best;            /* of those reached */
    struct visit rejoin;      /* the script, from there */
    size_t best_lines;
    struct visit last; /* that may be rejoined */
};

static uint32_t add_here(struct shortcut *search, struct positions *positions, bool *is_new)
{
    memcpy(search->state, search->walker.state, search->walker.state_size);
    return positions_add(positions, search->state, is_new);
}

/* Plays the script, but for its last `spared` steps and its last frame. Ends after those kept. */
static bool survey(struct shortcut *search, size_t spared)
{
    struct walker *const walker = &search->walker;
    const struct input_stream *const stream = &walker->playback.stream;
    struct error ignored;
    bool is_new = false;
    walker_begin(walker, search->script);
    for (uint64_t frame = 1; frame < search->script->frames; ++frame) {
        if (stream->next_step == search->kept && stream->step.frames == 0) {
            add_here(search, &search->reached, &is_new);
        }
        if (!walker_next(walker, &ignored)) {
            return false;
        }
        if (stream->next_step + spared > search->script->count) {
            break;
        }
        search->last =
            (struct visit){(uint32_t)stream->next_step - 1, (uint32_t)stream->step.frames};
        *(struct visit *)positions_note(&search->visited,
                                        add_here(search, &search->visited, &is_new)) = search->last;
    }
    return search->reached.count > 0;
}

static struct hold *hold_to(const struct shortcut *search, uint32_t position)
{
    return positions_note(&search->reached, position);
}

static void consider(struct shortcut *search, uint32_t position)
{
    const uint32_t known = positions_find(&search->visited, search->state);
    if (known == NO_POSITION) {
        return;
    }
    const struct visit visit = *(struct visit *)positions_note(&search->visited, known);
    const size_t lines = search->kept + hold_to(search, position)->lines + search->script->count -
                         visit.step - (visit.frames_left == 0);
    if (lines < search->best_lines) {
        search->best_lines = lines;
        search->best = position;
        search->rejoin = visit;
    }
}

/* A hold stops where it has been held on from before, so each frame is played once at most. */
static bool hold_on(struct shortcut *search, uint32_t from, uint8_t joy)
{
    struct target *const host = search->walker.playback.host;
    struct hold hold = {from, 0, (uint16_t)(hold_to(search, from)->lines + 1), 0, joy};
    walker_jump(&search->walker, positions_state(&search->reached, from));
    for (struct hold *here = hold_to(search, from);
         (here->tried >> joy & 1) == 0 && hold.frames < LONGEST_HOLD;) {
        struct error ignored;
        here->tried |= 1U << joy;
        if (!host->type->step(host, &(struct game_input){.joy = joy}, &ignored)) {
            return false;
        }
        ++hold.frames;
        bool is_new = false;
        const uint32_t position = add_here(search, &search->reached, &is_new);
        here = hold_to(search, position);
        if (is_new) {
            *here = hold;
            consider(search, position);
        }
    }
    return true;
}

/* Positions are added in order of lines, so they are their own queue. */
static void explore(struct shortcut *search, const struct moves *moves)
{
    const size_t lines_at_end = search->script->count - search->last.step;
    for (uint32_t from = 0;
         from < search->reached.count &&
         search->kept + hold_to(search, from)->lines + lines_at_end < search->best_lines;
         ++from) {
        for (size_t move = 0; move < moves->count; ++move) {
            if (positions_memory(&search->reached, LONGEST_HOLD) > MEMORY_LIMIT ||
                !hold_on(search, from, moves->scripts[move].steps[0].input.joy)) {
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
        script_append(script, &(struct game_input){.joy = hold->joy}, hold->frames);
    }
}

/* Returns whether it found one. `kept` then counts the new lines too. */
static bool find_shortcut(const struct script *script, size_t *kept, size_t spared,
                          const struct target_options *options, struct script *shorter)
{
    struct shortcut search = {script, *kept, .best_lines = script->count};
    struct position_mask mask = {0};
    struct moves moves;
    struct error ignored;
    if (moves_list(&moves, options->game, &ignored) &&
        position_mask_open(&mask, options->game, &ignored) &&
        walker_open(&search.walker, options, &ignored)) {
        search.state = memory_new(position_room(search.walker.state_size), 1);
        positions_open(&search.visited, &mask, sizeof(struct visit));
        positions_open(&search.reached, &mask, sizeof(struct hold));
        if (survey(&search, spared)) {
            explore(&search, &moves);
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
        free(search.state);
        walker_close(&search.walker);
    }
    position_mask_close(&mask);
    moves_free(&moves);
    return search.best_lines < script->count;
}

void shrink_by_shortcuts(struct script *script, const struct target_options *options,
                         struct judge *judge)
{
    size_t kept = 0;
    size_t spared = 0;
    for (int leg = 0; leg < MAX_LEGS && kept + spared + 2 < script->count && judge->tries_left > 0;
         ++leg) {
        struct script shorter = {0};
        size_t now_kept = kept;
        if (!find_shortcut(script, &now_kept, spared, options, &shorter)) {
            return;
        }
        const size_t saved = script->count - shorter.count;
        if (shrink_try(script, &shorter, judge)) {
            kept = now_kept;
        } else {
            /* The failure may need more of the way there than the position alone. */
            spared = 2 * spared + 2;
        }
        if (saved < WORTH_ANOTHER_LEG) {
            return;
        }
    }
}
