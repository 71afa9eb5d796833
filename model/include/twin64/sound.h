/*
 * Effects and tunes on the SID's three voices. Call all of this from game_draw.
 *
 * A sound is a table of bytes for one voice, and a tune in parts is a sound for each:
 *
 *   static const uint8_t chime[] = {
 *       SOUND_INSTRUMENT(SID_TRIANGLE, 0x09, 0x00), SOUND_LENGTH(6),
 *       NOTE(C, 5), NOTE(E, 5), NOTE(G, 5), SOUND_HOLD, SOUND_END};
 *
 *   if (a key was taken) sound_play(0, chime);
 *   sound_update();    once a frame, after any sound_play
 *
 * Pitch is the same on PAL and NTSC, with NOTE(A, 4) at 440 Hz. Lengths are in frames, so a tune
 * keeps time with the game.
 *
 * While a song of <twin64/music.h> plays, a sound borrows its voice from the song until it ends,
 * and the volume is the song's.
 */
#ifndef TWIN64_SOUND_H
#define TWIN64_SOUND_H

#include <stdint.h>

#include <twin64/chips.h>

#define SOUND_VOICES 3
#define SOUND_FULL_VOLUME 15

enum semitone {
    NOTE_C,
    NOTE_CS,
    NOTE_D,
    NOTE_DS,
    NOTE_E,
    NOTE_F,
    NOTE_FS,
    NOTE_G,
    NOTE_GS,
    NOTE_A,
    NOTE_AS,
    NOTE_B
};

/* Strikes a note, from NOTE(C, 0) to NOTE(AS, 7), and lasts one length. S is for sharp. */
#define NOTE(name, octave) (NOTE_##name + 12 * (octave))

/* Moves to a note without striking it anew, for slides and chords. It lasts one length. */
#define SLUR(name, octave) (SOUND_SLURRED + NOTE(name, octave))

enum sound_code {
    SOUND_NOTE_COUNT = 95,
    SOUND_REST = SOUND_NOTE_COUNT, /* lets the note go, and lasts one length */
    SOUND_HOLD,                    /* changes nothing for one length */
    SOUND_END,                     /* lets the note go and frees the voice */
    SOUND_REPEAT,                  /* goes back to the table's start */
    SOUND_SETS_LENGTH,
    SOUND_SETS_INSTRUMENT,
    SOUND_SLURRED = 0x80
};

/* These take no time, and hold until the next. A sound sets both before its first note. */
#define SOUND_LENGTH(frames) SOUND_SETS_LENGTH, (frames) /* 1 to 255 */
#define SOUND_INSTRUMENT(waveform, attack_decay, sustain_release) \
    SOUND_SETS_INSTRUMENT, (waveform), (attack_decay), (sustain_release)

/* A waveform is SID_TRIANGLE, SID_SAWTOOTH, SID_NOISE or this, 1 to 15 wide; 8 is square. */
#define SOUND_PULSE(sixteenths) (SID_PULSE | (sixteenths))

/* Starts a sound on voice 0, 1 or 2, in place of what was there, at full volume. */
void sound_play(uint8_t voice, const uint8_t *sound);

/* Ends a voice's sound as SOUND_END does. */
void sound_stop(uint8_t voice);

/* Ends every sound and mutes the SID at once, as a frame must that asks for storage. */
void sound_silence(void);

#define sound_is_playing(voice) (sound_playing[voice])

/* Whether the next sound_update may strike a note, which takes 400 to 1,200 cycles a voice. */
#define sound_is_due() (sound_countdown == 1)

/* On a frame when no voice has anything to do, this only counts. */
#define sound_update()            \
    do {                          \
        if (!--sound_countdown) { \
            sound_advance();      \
        }                         \
    } while (0)

/* For the macros, and for music.c. */
extern uint8_t sound_has_music;
extern uint8_t sound_playing[SOUND_VOICES];
extern uint8_t sound_countdown;
void sound_advance(void);

#endif
