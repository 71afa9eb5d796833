/* The tunes and the effects. In the house the tune has two voices, and leaves effects the third. */
#include <twin64/high_score.h>
#include <twin64/sound.h>

#include "manor.h"

/* clang-format off */
/* The title is a waltz in D minor, a bar to a line. */
static const uint8_t waltz_tune[] = {
    SOUND_INSTRUMENT(SID_TRIANGLE, 0x1A, 0x89), SOUND_LENGTH(18),
    NOTE(A, 4), SOUND_HOLD, NOTE(D, 5),
    NOTE(F, 5), SOUND_HOLD, NOTE(E, 5),
    NOTE(D, 5), SOUND_HOLD, NOTE(CS, 5),
    NOTE(A, 4), SOUND_HOLD, SOUND_HOLD,
    NOTE(AS, 4), SOUND_HOLD, NOTE(D, 5),
    NOTE(G, 5), SOUND_HOLD, NOTE(F, 5),
    NOTE(E, 5), SOUND_HOLD, NOTE(F, 5),
    NOTE(E, 5), SOUND_HOLD, SOUND_REST,
    NOTE(A, 5), SOUND_HOLD, NOTE(GS, 5),
    NOTE(A, 5), NOTE(F, 5), NOTE(D, 5),
    NOTE(G, 5), SOUND_HOLD, NOTE(FS, 5),
    NOTE(G, 5), NOTE(D, 5), NOTE(AS, 4),
    NOTE(A, 4), NOTE(D, 5), NOTE(F, 5),
    NOTE(E, 5), SOUND_HOLD, NOTE(CS, 5),
    NOTE(D, 5), SOUND_HOLD, SOUND_HOLD,
    SOUND_HOLD, SOUND_REST, SOUND_REST,
    SOUND_REPEAT};
static const uint8_t waltz_chords[] = {
    SOUND_INSTRUMENT(SOUND_PULSE(3), 0x08, 0x00), SOUND_LENGTH(18),
    SOUND_REST, NOTE(F, 4), NOTE(A, 4),
    SOUND_REST, NOTE(F, 4), NOTE(A, 4),
    SOUND_REST, NOTE(E, 4), NOTE(G, 4),
    SOUND_REST, NOTE(F, 4), NOTE(A, 4),
    SOUND_REST, NOTE(G, 4), NOTE(AS, 4),
    SOUND_REST, NOTE(G, 4), NOTE(AS, 4),
    SOUND_REST, NOTE(GS, 4), NOTE(B, 4),
    SOUND_REST, NOTE(G, 4), NOTE(CS, 5),
    SOUND_REST, NOTE(F, 4), NOTE(A, 4),
    SOUND_REST, NOTE(F, 4), NOTE(A, 4),
    SOUND_REST, NOTE(G, 4), NOTE(AS, 4),
    SOUND_REST, NOTE(G, 4), NOTE(AS, 4),
    SOUND_REST, NOTE(F, 4), NOTE(A, 4),
    SOUND_REST, NOTE(E, 4), NOTE(G, 4),
    SOUND_REST, NOTE(F, 4), NOTE(A, 4),
    NOTE(F, 4), SOUND_REST, SOUND_REST,
    SOUND_REPEAT};
static const uint8_t waltz_bass[] = {
    SOUND_INSTRUMENT(SID_SAWTOOTH, 0x0A, 0x29), SOUND_LENGTH(54),
    NOTE(D, 2), NOTE(A, 2), NOTE(A, 2), NOTE(D, 2),
    NOTE(G, 2), NOTE(D, 2), NOTE(E, 2), NOTE(A, 2),
    NOTE(D, 2), NOTE(F, 2), NOTE(G, 2), NOTE(AS, 2),
    NOTE(A, 2), NOTE(A, 2), NOTE(D, 2), NOTE(D, 2),
    SOUND_REPEAT};

/* In the house, the bass goes on tiptoe. */
static const uint8_t house_bass[] = {
    SOUND_INSTRUMENT(SOUND_PULSE(6), 0x08, 0x00), SOUND_LENGTH(16),
    NOTE(D, 2), NOTE(A, 2), NOTE(F, 2), NOTE(A, 2),
    NOTE(D, 2), NOTE(A, 2), NOTE(GS, 2), NOTE(A, 2),
    NOTE(G, 2), NOTE(D, 3), NOTE(AS, 2), NOTE(D, 3),
    NOTE(A, 2), NOTE(E, 3), NOTE(CS, 3), NOTE(A, 2),
    NOTE(D, 2), NOTE(A, 2), NOTE(F, 2), NOTE(A, 2),
    NOTE(AS, 2), NOTE(F, 3), NOTE(D, 3), NOTE(AS, 2),
    NOTE(G, 2), NOTE(AS, 2), NOTE(A, 2), NOTE(CS, 3),
    NOTE(D, 3), NOTE(A, 2), NOTE(D, 2), SOUND_REST,
    SOUND_REPEAT};
static const uint8_t house_tune[] = {
    SOUND_INSTRUMENT(SID_TRIANGLE, 0x09, 0x39), SOUND_LENGTH(16),
    NOTE(D, 5), SOUND_REST, NOTE(F, 5), SOUND_REST,
    NOTE(A, 5), NOTE(GS, 5), NOTE(A, 5), SOUND_REST,
    NOTE(AS, 5), SOUND_REST, NOTE(G, 5), SOUND_REST,
    NOTE(E, 5), NOTE(F, 5), NOTE(E, 5), SOUND_REST,
    NOTE(D, 5), SOUND_REST, NOTE(F, 5), NOTE(A, 5),
    NOTE(D, 6), SOUND_HOLD, NOTE(AS, 5), SOUND_REST,
    NOTE(G, 5), NOTE(E, 5), NOTE(F, 5), NOTE(CS, 5),
    NOTE(D, 5), SOUND_HOLD, SOUND_REST, SOUND_REST,
    SOUND_REST, SOUND_REST, NOTE(A, 4), NOTE(D, 5),
    NOTE(F, 5), SOUND_HOLD, NOTE(E, 5), SOUND_REST,
    SOUND_REST, SOUND_REST, NOTE(AS, 4), NOTE(D, 5),
    NOTE(G, 5), SOUND_HOLD, NOTE(E, 5), SOUND_REST,
    NOTE(F, 5), NOTE(A, 5), NOTE(F, 5), NOTE(D, 5),
    NOTE(F, 5), NOTE(AS, 5), NOTE(F, 5), NOTE(D, 5),
    NOTE(E, 5), NOTE(G, 5), NOTE(E, 5), NOTE(CS, 5),
    NOTE(D, 5), SOUND_HOLD, SOUND_REST, SOUND_REST,
    SOUND_REPEAT};

/* The ending is the waltz again, in D major. */
static const uint8_t ending_tune[] = {
    SOUND_INSTRUMENT(SID_TRIANGLE, 0x1A, 0x89), SOUND_LENGTH(14),
    NOTE(A, 4), SOUND_HOLD, NOTE(D, 5),
    NOTE(FS, 5), SOUND_HOLD, NOTE(E, 5),
    NOTE(D, 5), SOUND_HOLD, NOTE(FS, 5),
    NOTE(A, 5), SOUND_HOLD, SOUND_HOLD,
    NOTE(B, 5), SOUND_HOLD, NOTE(G, 5),
    NOTE(A, 5), NOTE(FS, 5), NOTE(D, 5),
    NOTE(E, 5), SOUND_HOLD, NOTE(CS, 5),
    NOTE(D, 5), SOUND_HOLD, SOUND_HOLD,
    SOUND_REPEAT};
static const uint8_t ending_chords[] = {
    SOUND_INSTRUMENT(SOUND_PULSE(3), 0x08, 0x00), SOUND_LENGTH(14),
    SOUND_REST, NOTE(FS, 4), NOTE(A, 4),
    SOUND_REST, NOTE(FS, 4), NOTE(A, 4),
    SOUND_REST, NOTE(FS, 4), NOTE(B, 4),
    SOUND_REST, NOTE(FS, 4), NOTE(A, 4),
    SOUND_REST, NOTE(G, 4), NOTE(B, 4),
    SOUND_REST, NOTE(FS, 4), NOTE(A, 4),
    SOUND_REST, NOTE(G, 4), NOTE(A, 4),
    NOTE(FS, 4), SOUND_REST, SOUND_REST,
    SOUND_REPEAT};
static const uint8_t ending_bass[] = {
    SOUND_INSTRUMENT(SID_SAWTOOTH, 0x0A, 0x29), SOUND_LENGTH(42),
    NOTE(D, 2), NOTE(A, 2), NOTE(B, 2), NOTE(FS, 2),
    NOTE(G, 2), NOTE(D, 2), NOTE(A, 2), NOTE(D, 2),
    SOUND_REPEAT};

static const uint8_t lament[] = {
    SOUND_INSTRUMENT(SID_TRIANGLE, 0x0A, 0x69), SOUND_LENGTH(10),
    NOTE(A, 4), NOTE(GS, 4), NOTE(G, 4), NOTE(F, 4), NOTE(E, 4), NOTE(D, 4),
    SOUND_END};

static const uint8_t locked_sound[] = {
    SOUND_INSTRUMENT(SOUND_PULSE(8), 0x06, 0x00), SOUND_LENGTH(5),
    NOTE(E, 2), SOUND_REST, NOTE(E, 2),
    SOUND_END};
static const uint8_t gem_sound[] = {
    SOUND_INSTRUMENT(SID_TRIANGLE, 0x09, 0x09), SOUND_LENGTH(3),
    NOTE(A, 6), NOTE(D, 7), SOUND_HOLD,
    SOUND_END};
static const uint8_t door_sound[] = {
    SOUND_INSTRUMENT(SID_SAWTOOTH, 0x39, 0x40), SOUND_LENGTH(3),
    NOTE(D, 2), SLUR(F, 2), SLUR(E, 2), SLUR(A, 2), SLUR(GS, 2), SLUR(D, 3),
    SOUND_END};
static const uint8_t prize_sound[] = {
    SOUND_INSTRUMENT(SOUND_PULSE(4), 0x09, 0x69), SOUND_LENGTH(4),
    NOTE(D, 5), NOTE(FS, 5), NOTE(A, 5), NOTE(D, 6), NOTE(FS, 6), NOTE(A, 6), SOUND_HOLD,
    SOUND_END};
static const uint8_t hurt_sound[] = {
    SOUND_INSTRUMENT(SID_NOISE, 0x0B, 0x00), SOUND_LENGTH(5),
    NOTE(A, 5), SLUR(F, 5), SLUR(D, 5), SLUR(A, 4), SLUR(F, 4), SLUR(D, 4), SLUR(A, 3),
    SOUND_END};
/* clang-format on */

/* In the order of enum event. */
static const uint8_t *const effects[] = {0,          locked_sound, gem_sound,
                                         door_sound, prize_sound,  hurt_sound};

enum {
    EFFECT_VOICE = 2,
    SILENCE = 0xFF
};

static uint8_t playing = SILENCE; /* the phase whose tune it is */

static void play_in_parts(const uint8_t *tune, const uint8_t *bass, const uint8_t *chords)
{
    sound_play(0, tune);
    sound_play(1, bass);
    if (chords != 0) {
        sound_play(EFFECT_VOICE, chords);
    }
}

static void start_tune(uint8_t phase)
{
    playing = phase;
    sound_silence();
    if (phase == PHASE_TITLE) {
        play_in_parts(waltz_tune, waltz_bass, waltz_chords);
    } else if (phase == PHASE_PLAY) {
        play_in_parts(house_tune, house_bass, 0);
    } else if (phase == PHASE_ENDING) {
        play_in_parts(ending_tune, ending_bass, ending_chords);
    } else if (phase == PHASE_GAME_OVER && game.pause != 0) {
        sound_play(0, lament);
    }
}

void music_update(void)
{
    uint8_t wanted = game.phase == PHASE_HURT ? PHASE_PLAY : game.phase;

    /* The drive stops the game, and a note would drone on through that. */
    if (high_score_is_busy(game.best_stage) && game.pause == 0) {
        wanted = SILENCE;
    }
    if (playing != wanted) {
        start_tune(wanted);
    } else if (game.event != EVENT_NONE) {
        sound_play(EFFECT_VOICE, effects[game.event]);
    }
    sound_update();
}
