/* The tune, on two voices, and the effects on the third. */
#include <twin64/sound.h>

#include "draw.h"

enum voices {
    BASS,
    LEAD,
    EFFECTS
};

enum {
    BEAT = 7 /* frames in a sixteenth */
};

// clang-format off
/* Eight bars in A minor: A A F G, A A F E. */
#define RIFF(root, seventh_octave, seventh)                                         \
    NOTE(root, 1), SOUND_REST, NOTE(root, 2), NOTE(root, 1),                        \
    SOUND_REST, NOTE(root, 1), NOTE(root, 2), SOUND_REST,                           \
    NOTE(root, 1), SOUND_REST, NOTE(root, 2), NOTE(root, 1),                        \
    NOTE(seventh, seventh_octave), SOUND_REST, NOTE(root, 2), NOTE(seventh, seventh_octave)

static const uint8_t bass[] = {
    SOUND_INSTRUMENT(SOUND_PULSE(5), 0x08, 0x63), SOUND_LENGTH(BEAT),
    RIFF(A, 2, G), RIFF(A, 2, G), RIFF(F, 2, C), RIFF(G, 2, D),
    RIFF(A, 2, G), RIFF(A, 2, G), RIFF(F, 2, C), RIFF(E, 1, B), SOUND_REPEAT};

#define H SOUND_HOLD
#define R SOUND_REST

/* In eighths, and a frame after the bass, so that the two never strike on one frame. */
static const uint8_t lead[] = {
    SOUND_LENGTH(1), R, SOUND_INSTRUMENT(SID_SAWTOOTH, 0x19, 0x59), SOUND_LENGTH(2 * BEAT),
    NOTE(A, 4), H, NOTE(C, 5), NOTE(A, 4), NOTE(D, 5), SLUR(E, 5), H, NOTE(C, 5),
    NOTE(D, 5), NOTE(C, 5), NOTE(A, 4), H, H, R, NOTE(E, 4), NOTE(G, 4),
    NOTE(A, 4), H, NOTE(C, 5), NOTE(A, 4), NOTE(F, 5), H, NOTE(E, 5), NOTE(C, 5),
    NOTE(D, 5), H, H, NOTE(B, 4), NOTE(G, 4), H, R, R,
    NOTE(A, 4), H, NOTE(C, 5), NOTE(E, 5), NOTE(G, 5), SLUR(A, 5), H, NOTE(G, 5),
    NOTE(E, 5), NOTE(D, 5), NOTE(E, 5), H, H, R, NOTE(C, 5), NOTE(D, 5),
    NOTE(F, 5), H, NOTE(E, 5), NOTE(C, 5), NOTE(A, 4), H, NOTE(C, 5), NOTE(D, 5),
    NOTE(E, 5), H, NOTE(B, 4), H, NOTE(GS, 4), H, H, SOUND_LENGTH(2 * BEAT - 1), R, SOUND_REPEAT};

static const uint8_t dirge[] = {
    SOUND_INSTRUMENT(SID_TRIANGLE, 0x0A, 0x8A), SOUND_LENGTH(18),
    NOTE(E, 4), NOTE(DS, 4), NOTE(D, 4), NOTE(C, 4), NOTE(B, 3), H, NOTE(A, 3), H, H, SOUND_END};
static const uint8_t fanfare[] = {
    SOUND_INSTRUMENT(SOUND_PULSE(8), 0x09, 0x89), SOUND_LENGTH(5),
    NOTE(A, 4), NOTE(C, 5), NOTE(E, 5), NOTE(A, 5), R, NOTE(E, 5), NOTE(A, 5), H, H, SOUND_END};
static const uint8_t swish[] = {
    SOUND_LENGTH(4), R, SOUND_INSTRUMENT(SID_NOISE, 0x33, 0x00), NOTE(C, 7), SLUR(F, 6), SOUND_END};
static const uint8_t smack[] = {
    SOUND_INSTRUMENT(SID_NOISE, 0x07, 0x00), SOUND_LENGTH(2),
    NOTE(A, 5), SLUR(A, 3), SLUR(A, 2), H, SOUND_END};
static const uint8_t groan[] = {
    SOUND_INSTRUMENT(SID_SAWTOOTH, 0x08, 0x00), SOUND_LENGTH(2),
    NOTE(E, 3), SLUR(C, 3), SLUR(A, 2), SLUR(F, 2), SLUR(D, 2), SOUND_END};
static const uint8_t crash[] = {
    SOUND_INSTRUMENT(SID_NOISE, 0x0A, 0x09), SOUND_LENGTH(4),
    NOTE(E, 6), SLUR(E, 4), SLUR(A, 3), SLUR(E, 3), NOTE(A, 2), SLUR(A, 1), H, SOUND_END};
static const uint8_t chime[] = {
    SOUND_INSTRUMENT(SID_TRIANGLE, 0x09, 0x09), SOUND_LENGTH(3),
    NOTE(E, 5), NOTE(A, 5), NOTE(C, 6), NOTE(E, 6), H, SOUND_END};
// clang-format on

void music_follow_phase(void)
{
    if (game.phase == PHASE_MONITOR || game.phase == PHASE_OVER) {
        sound_stop(BASS);
        sound_stop(LEAD);
    } else if (!sound_is_playing(BASS)) {
        sound_play(BASS, bass);
        sound_play(LEAD, lead);
    }
    if (game.phase == PHASE_READY || game.phase == PHASE_WON) {
        sound_play(EFFECTS, fanfare);
    } else if (game.phase == PHASE_OVER) {
        sound_play(EFFECTS, dirge);
    }
}

void music_sound_events(uint8_t events)
{
    if (events & EVENT_FALL) {
        sound_play(EFFECTS, crash);
    } else if (events & EVENT_HURT) {
        sound_play(EFFECTS, groan);
    } else if (events & EVENT_HIT) {
        sound_play(EFFECTS, smack);
    } else if (events & EVENT_HEAL) {
        sound_play(EFFECTS, chime);
    } else if ((events & EVENT_ATTACK) && !sound_is_playing(EFFECTS)) {
        sound_play(EFFECTS, swish);
    }
}
