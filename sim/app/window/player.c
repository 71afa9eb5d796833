#include "app/window/player.h"

#include <stdlib.h>
#include <string.h>

#include "app/report/diagnostics.h"

enum {
    /* Frames are fetched this many at a time, and a rewind requests them as many ticks ahead. So
     * the replay from power on runs in the background, however long it has grown. */
    FETCH_SIZE = 128,
    PREFETCH_SIZE = 32,   /* earlier frames fetched after a jump, for stepping back */
    REWIND_DOUBLING = 64, /* ticks after which a rewind doubles its speed */
    REWIND_MAX_DOUBLINGS = 7,
    MAX_KEY_DELAY = 50 /* frames that keys wait for a busy game, whose own queue is short */
};

_Static_assert(FRAME_CACHE_SIZE > 2 * FETCH_SIZE, "a fetch must not push out the one before it");

static uint64_t least(uint64_t one, uint64_t other)
{
    return one < other ? one : other;
}

static bool is_cached(struct player *player, uint64_t frame)
{
    return frame_cache_find(&player->game->cache, frame) != NULL;
}

static void request_frame(struct player *player, uint64_t frame)
{
    if (!is_cached(player, frame)) {
        remote_request(player->game, PACKET_SHOW, frame, NULL, 0);
    }
}

static uint64_t frame_to_show(const struct player *player)
{
    return player->frame - (player_is_at_fault(player) && !player->fault_is_rendered);
}

static void jump_to(struct player *player, uint64_t frame)
{
    player->frame = player->heard = frame;
}

void player_report(struct player *player, const struct error *problem)
{
    player->problem = *problem;
    print_diagnostic(player->options->log, "twin64: %s", problem->message);
}

static bool take_failure(struct player *player, struct error *error)
{
    struct remote *const game = player->game;
    const struct error failure = game->failure;
    game->failure.status = STATUS_OK;
    const uint64_t frame =
        game->failure_frame != NO_FRAME ? game->failure_frame : frame_to_show(player);
    if (failure.status != STATUS_FAILED || frame == 0) {
        *error = failure;
        return false;
    }
    player->fault = failure;
    player->fault_frame = frame;
    player->fault_is_rendered = is_cached(player, frame);
    jump_to(player, least(player->frame, frame));
    if (!player->is_replaying) {
        script_truncate(&game->timeline, frame);
    }
    return true;
}

void player_forget_from(struct player *player, uint64_t frame)
{
    player->fault_frame = player->fault_frame < frame ? player->fault_frame : NO_FRAME;
    if (player->divergence.frame >= frame) {
        player->divergence.kind = DIVERGENCE_NONE;
        remote_close(player->blamer);
        player->blamer = NULL;
    }
}

/* A runner that has been started again tells of the same one. */
static void take_divergence(struct player *player)
{
    struct divergence *const found = &player->game->divergence;
    if (player->divergence.kind == DIVERGENCE_NONE || found->frame < player->divergence.frame) {
        player->divergence = *found;
        remote_close(player->blamer);
        player->blamer = remote_open_second(player->game);
        remote_request(player->blamer, PACKET_BLAME, 0, found, sizeof *found);
        remote_send(player->blamer);
        if (player->frame >= found->frame) {
            player_go_to(player, found->frame);
            player->stops_fast_forward = true;
        }
    }
    found->kind = DIVERGENCE_NONE;
}

static void fetch_frame(struct player *player)
{
    const uint64_t last = frame_to_show(player);
    if (is_cached(player, last)) {
        player->shown = last;
    } else if (!player->game->is_busy) {
        for (uint64_t frame = last - least(last, PREFETCH_SIZE); frame <= last; ++frame) {
            request_frame(player, frame);
        }
        remote_send(player->game);
    }
}

static bool take_updates(struct player *player, struct error *error)
{
    struct remote *const game = player->game;
    remote_update(game);
    if (game->storage_error.status != STATUS_OK) {
        player_report(player, &game->storage_error);
        player->lost_save =
            player->lost_save.status != STATUS_OK ? player->lost_save : game->storage_error;
        game->storage_error.status = STATUS_OK;
    }
    if (game->failure.status != STATUS_OK && !take_failure(player, error)) {
        return false;
    }
    /* Only at the end of a batch has the timeline got the replies that blame needs. */
    if (game->divergence.kind != DIVERGENCE_NONE && !game->is_busy) {
        take_divergence(player);
    }
    if (player->blamer != NULL) {
        remote_update(player->blamer);
    }
    return true;
}

bool player_update(struct player *player, struct error *error)
{
    reload_update(player);
    if (!take_updates(player, error)) {
        return false;
    }
    fetch_frame(player);
    return true;
}

bool player_is_settled(struct player *player)
{
    return player->shown == frame_to_show(player) && is_cached(player, player->shown);
}

bool player_open(struct player *player, const struct play_options *options, struct error *error)
{
    const uint64_t first = options->pause_at != NO_FRAME ? options->pause_at : 0;
    *player = (struct player){
        .options = options, .is_paused = options->pause_at != NO_FRAME, .fault_frame = NO_FRAME};
    uv_loop_init(&player->loop);
    reload_open(player);
    player->game = remote_open(options, options->start_words, &player->loop, error);
    bool ok = player->game != NULL;
    if (ok) {
        remote_request(player->game, PACKET_RESOLVE, first, NULL, 0);
        remote_wait(player->game, NO_LIMIT);
        player->is_replaying = player->game->timeline.frames > 0;
        jump_to(player, least(first, player->game->timeline.frames));
    }
    while (ok && (ok = player_update(player, error)) && !player_is_settled(player)) {
        remote_wait(player->game, NO_LIMIT);
    }
    if (!ok) {
        player_close(player);
    }
    return ok;
}

void player_close(struct player *player)
{
    remote_close(player->blamer);
    remote_close(player->candidate);
    remote_close(player->game);
    reload_close(player);
    uv_loop_close(&player->loop);
    free(player->typed.bytes);
}

/* Where a rewind that has lasted so many ticks goes next. */
static uint64_t rewound(uint64_t frame, uint64_t ticks)
{
    return frame - least(frame, 1U << least(ticks / REWIND_DOUBLING, REWIND_MAX_DOUBLINGS));
}

static void fetch_for_rewind(struct player *player)
{
    uint64_t ahead[2 * FETCH_SIZE];
    size_t first_missing = FETCH_SIZE;
    for (size_t at = 0; at < COUNT_OF(ahead); ++at) {
        ahead[at] = rewound(at > 0 ? ahead[at - 1] : player->frame, player->rewind_ticks + at);
        if (at < FETCH_SIZE && !is_cached(player, ahead[at]) && at < first_missing) {
            first_missing = at;
        }
    }
    if (first_missing == FETCH_SIZE || player->game->is_busy) {
        return;
    }
    /* Earliest first, so that one replay passes them all. */
    for (size_t at = first_missing + FETCH_SIZE; at-- > first_missing;) {
        if (at == first_missing || ahead[at] != ahead[at - 1]) {
            request_frame(player, ahead[at]);
        }
    }
    remote_send(player->game);
}

static void rewind_by(struct player *player, uint32_t ticks)
{
    for (; ticks > 0 && is_cached(player, rewound(player->frame, player->rewind_ticks)); --ticks) {
        jump_to(player, rewound(player->frame, player->rewind_ticks++));
    }
    player->typed.size = 0;
    fetch_for_rewind(player);
}

/* As a person would, it sends no more than a line before it has seen the answer. */
static void take_keys(struct player *player, struct game_input *to)
{
    struct buffer *const typed = &player->typed;
    const struct rendered_frame *const rendered = player_rendered(player, 0);
    if (typed->size == 0 || (rendered != NULL && rendered->prompt == PROMPT_BUSY &&
                             ++player->key_delay < MAX_KEY_DELAY)) {
        return;
    }
    player->key_delay = 0;
    do {
        to->keys[to->key_count] = typed->bytes[to->key_count];
    } while (to->keys[to->key_count++] != KEY_RETURN &&
             to->key_count < least(typed->size, INPUT_MAX_KEYS));
    typed->size -= to->key_count;
    memmove(typed->bytes, typed->bytes + to->key_count, typed->size);
}

/* A program that scans the keyboard itself sees a key as down for as long as each frame has it. */
static void hold_key(struct player *player, uint8_t key, struct game_input *to)
{
    if (to->key_count == 0 && key != 0 && key == player->lone_key) {
        to->keys[to->key_count++] = key;
    }
    player->lone_key = to->key_count == 1 ? to->keys[0] : 0;
}

static void play_live(struct player *player, const struct game_input *frame_input)
{
    struct remote *const game = player->game;
    remote_request(game, PACKET_PLAY, player->frame, frame_input, sizeof *frame_input);
    /* The runner sends this step back, but one that is killed outright cannot. */
    script_truncate(&game->timeline, player->frame - 1);
    script_append(&game->timeline, frame_input, 1);
    frame_cache_drop_from(&game->cache, player->frame);
    player->is_replaying = false;
    player_forget_from(player, player->frame);
}

static void advance(struct player *player, struct held held, uint64_t frames, bool is_heard)
{
    held = player->steps_idle ? (struct held){0} : held;
    const bool has_no_input = held.joy == 0 && held.joy2 == 0 && player->typed.size == 0;
    const bool follows =
        has_no_input && (player->is_replaying || player->is_paused) && !player->steps_idle;
    const uint64_t first = player->frame + 1;
    uint64_t last = least(player->frame + frames, player->options->quit_at);
    if (follows && player->divergence.kind != DIVERGENCE_NONE && !player_has_diverged(player) &&
        last >= player->divergence.frame) {
        last = player->divergence.frame;
        player->is_paused = player->stops_fast_forward = true;
    }
    while (player->frame < last && !player_is_at_fault(player)) {
        struct game_input frame_input = input_holding(sticks_of(held.joy, held.joy2));
        if (++player->frame == first) {
            take_keys(player, &frame_input);
        }
        hold_key(player, held.key, &frame_input);
        if (!follows || player->frame > player->game->timeline.frames) {
            play_live(player, &frame_input);
        }
        if ((is_heard || player->frame == last) && !player_is_at_fault(player)) {
            request_frame(player, player->frame);
        }
    }
    player->heard = is_heard ? player->heard : player->frame;
    remote_send(player->game);
}

bool player_tick(struct player *player, const struct held *held, uint32_t ticks)
{
    if (player->candidate != NULL) {
        return true;
    }
    if (held->rewinds) {
        rewind_by(player, ticks);
        return true;
    }
    player->rewind_ticks = 0;
    if (player->game->is_busy || !player_is_settled(player)) {
        return false;
    }
    player->stops_fast_forward = player->stops_fast_forward && held->fast_forwards;
    if (held->fast_forwards && !player->stops_fast_forward) {
        advance(player, *held, (uint64_t)ticks * FAST_FORWARD_SPEED, false);
    } else {
        advance(player, *held, player->is_paused ? player->pending_steps : ticks,
                !player->is_paused);
    }
    player->pending_steps = 0;
    player->steps_idle = false;
    return true;
}

void player_step(struct player *player)
{
    player->pending_steps += player->is_paused;
    player->is_paused = true;
}

void player_step_idle(struct player *player)
{
    player_step(player);
    player->steps_idle = player->pending_steps > 0;
}

void player_go_to(struct player *player, uint64_t frame)
{
    player->is_paused = true;
    player->pending_steps = 0;
    player->typed.size = 0;
    jump_to(player, least(frame, least(player->game->timeline.frames, player->fault_frame)));
}

void player_step_back(struct player *player)
{
    player->is_paused = true;
    player->typed.size = 0;
    if (player->pending_steps > 0) {
        --player->pending_steps;
    } else if (player->frame > 0) {
        jump_to(player, player->frame - 1);
    }
}

void player_type(struct player *player, uint8_t key)
{
    if (!player_is_at_fault(player)) {
        buffer_append(&player->typed, &key, 1);
    }
}

const struct rendered_frame *player_rendered(struct player *player, uint64_t frames_before)
{
    return frames_before <= player->shown
               ? frame_cache_find(&player->game->cache, player->shown - frames_before)
               : NULL;
}

const struct sound_frame *player_take_sound(struct player *player)
{
    const struct rendered_frame *rendered = NULL;
    while (rendered == NULL && player->heard < least(player->shown, player->frame)) {
        rendered = frame_cache_find(&player->game->cache, ++player->heard);
    }
    return rendered != NULL ? &rendered->sound : NULL;
}

double player_frame_rate(const struct player *player)
{
    const struct description *const game = player->game->description;
    const struct frame_time time = frame_time_of(game->machine, game->model);
    return (double)time.clock / time.cycles / (1 + game->extra_scans);
}

void player_stop(struct player *player)
{
    struct error ignored;
    remote_close(player->candidate);
    player->candidate = NULL;
    remote_wait(player->game, SHUTDOWN_TIMEOUT);
    take_updates(player, &ignored);
    remote_hang_up(player->game);
}
