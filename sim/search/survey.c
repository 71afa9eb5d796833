#include "search/survey.h"

#include <stdlib.h>

#include "search/frontier.h"
#include "search/moves.h"
#include "search/promise.h"

#define FRAMES_IN_VAIN 2000000  /* since the last discovery */
#define LONGEST_WAY 5000        /* frames */
#define MEMORY_LIMIT (64 << 20) /* bytes */

struct way {
    uint32_t from;
    uint32_t move;
    uint64_t frames;
};

struct survey {
    struct lookout *lookout;
    struct walker *walker;
    struct buffer *route;
    struct moves moves;
    struct positions positions;
    struct frontier frontier;
    struct novelty seen;
    uint8_t *state;
    uint64_t most_frames;
    struct way last;     /* discovery, or failure */
    uint64_t last_frame; /* of the walker, then */
};

static void add_way(const struct survey *survey, struct way way)
{
    if (way.frames > 0) {
        add_way(survey, *(struct way *)positions_note(&survey->positions, way.from));
        const struct script *const move = &survey->moves.scripts[way.move];
        for (size_t at = 0; at < move->count; ++at) {
            route_add(survey->route, &move->steps[at]);
        }
    }
}

static void write_route(const struct survey *survey, struct way way)
{
    survey->route->size = 0;
    add_way(survey, way);
}

static void arrive(struct survey *survey, struct way way)
{
    struct positions *const positions = &survey->positions;
    bool is_new = false;
    memcpy(survey->state, survey->walker->state, positions->state_size);
    const uint32_t position = positions_add(positions, survey->state, &is_new);
    if (!is_new) {
        return;
    }
    *(struct way *)positions_note(positions, position) = way;
    if (way.frames < LONGEST_WAY) {
        frontier_add(&survey->frontier,
                     promise_rank(&survey->seen, positions->mask, positions_state(positions, 0),
                                  positions_state(positions, way.from), survey->state, 0),
                     position);
    }
    if (lookout_learn_values(survey->lookout)) {
        write_route(survey, way);
        lookout_write_discovery(survey->lookout, DISCOVERY_VALUE, survey->route, way.frames);
        survey->last = way;
        survey->last_frame = survey->walker->playback.frame;
    }
}

/* False if the game fails. */
static bool try_moves(struct survey *survey, uint32_t from)
{
    struct walker *const walker = survey->walker;
    const struct way *const here = positions_note(&survey->positions, from);
    for (uint32_t move = 0;
         move < survey->moves.count && walker->playback.frame < survey->most_frames; ++move) {
        const uint64_t before = walker->playback.frame;
        struct error ignored;
        walker_jump(walker, positions_state(&survey->positions, from));
        const bool ok = walker_play(walker, &survey->moves.scripts[move], &ignored);
        const struct way way = {from, move, here->frames + walker->playback.frame - before};
        if (!ok) {
            survey->last = way;
            return false;
        }
        arrive(survey, way);
    }
    return true;
}

static bool goes_on(const struct survey *survey)
{
    const uint64_t frame = survey->walker->playback.frame;
    return survey->frontier.count > 0 && frame < survey->most_frames &&
           frame - survey->last_frame < FRAMES_IN_VAIN &&
           positions_memory(&survey->positions, survey->moves.count) < MEMORY_LIMIT;
}

void survey_run(struct lookout *lookout, struct walker *walker, uint64_t most_frames,
                struct buffer *route)
{
    struct survey *const survey = memory_new(1, sizeof *survey);
    struct error ignored;
    survey->lookout = lookout;
    survey->walker = walker;
    survey->route = route;
    survey->most_frames = most_frames;
    survey->state = memory_new(position_room(walker->state_size), 1);
    positions_open(&survey->positions, &lookout->watched, sizeof(struct way));
    if (moves_list(&survey->moves, lookout->watched.game, &ignored)) {
        arrive(survey, (struct way){0});
        uint32_t rank = 0;
        while (goes_on(survey) && try_moves(survey, frontier_take(&survey->frontier, &rank))) {
        }
        write_route(survey, survey->last);
    }
    moves_free(&survey->moves);
    positions_close(&survey->positions);
    free(survey->frontier.heap);
    free(survey->state);
    free(survey);
}
