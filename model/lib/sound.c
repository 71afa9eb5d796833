#include <twin64/sound.h>

#include <twin64/game.h>
#include <twin64/port.h>

enum {
    FULL_VOLUME = 15,
    LONGEST_WAIT = 255
};

/* The SID counts CPU cycles, so a note's value is its hertz * 2^24 / the clock. A row an octave. */
// clang-format off
static const uint16_t pitches[2 * SOUND_NOTE_COUNT] = {
    /* PAL: 985,248 Hz */
      278,   295,   313,   331,   351,   372,   394,   417,   442,   468,   496,   526,
      557,   590,   625,   662,   702,   743,   788,   834,   884,   937,   992,  1051,
     1114,  1180,  1250,  1325,  1403,  1487,  1575,  1669,  1768,  1873,  1985,  2103,
     2228,  2360,  2500,  2649,  2807,  2973,  3150,  3338,  3536,  3746,  3969,  4205,
     4455,  4720,  5001,  5298,  5613,  5947,  6300,  6675,  7072,  7493,  7938,  8410,
     8910,  9440, 10001, 10596, 11226, 11894, 12601, 13350, 14144, 14985, 15876, 16820,
    17820, 18880, 20003, 21192, 22452, 23787, 25202, 26700, 28288, 29970, 31752, 33640,
    35641, 37760, 40005, 42384, 44904, 47574, 50403, 53401, 56576, 59940, 63504,
    /* NTSC: 1,022,727 Hz */
      268,   284,   301,   319,   338,   358,   379,   402,   426,   451,   478,   506,
      536,   568,   602,   638,   676,   716,   759,   804,   852,   902,   956,  1013,
     1073,  1137,  1204,  1276,  1352,  1432,  1517,  1608,  1703,  1804,  1912,  2025,
     2146,  2274,  2409,  2552,  2704,  2864,  3035,  3215,  3406,  3609,  3824,  4051,
     4292,  4547,  4817,  5104,  5407,  5729,  6070,  6430,  6813,  7218,  7647,  8102,
     8584,  9094,  9635, 10208, 10815, 11458, 12139, 12861, 13626, 14436, 15294, 16204,
    17167, 18188, 19270, 20415, 21629, 22916, 24278, 25722, 27251, 28872, 30589, 32407,
    34334, 36376, 38539, 40831, 43259, 45831, 48556, 51444, 54503, 57743, 61177,
};
// clang-format on
static const uint8_t voice_registers[SOUND_VOICES] = {0, SID_VOICE_SIZE, 2 * SID_VOICE_SIZE};

uint8_t sound_playing[SOUND_VOICES];
uint8_t sound_countdown; /* updates until the next advance */

static uint8_t next_advance; /* on a clock of updates that wraps round */
static uint8_t due[SOUND_VOICES];
static uint8_t lengths[SOUND_VOICES];
static uint8_t waveforms[SOUND_VOICES];
static const uint8_t *starts[SOUND_VOICES];
static const uint8_t *places[SOUND_VOICES];

ZERO_PAGE(static const uint8_t *place; static uint8_t current; static uint8_t registers;
          static uint8_t code; static uint8_t value;)

/* Reads the table's next byte. */
#define TAKE(into) ((into) = *place, ++place)

static void release(void)
{
    value = waveforms[current];
    sid_write_nth(SID_CONTROL, registers, value);
}

/* A pulse's width comes in the bits that the control register has for other things. */
static void take_instrument(void)
{
    TAKE(code);
    value = code & 0xF0;
    waveforms[current] = value;
    value = code & 0x0F;
    sid_write_nth(SID_PULSE_HIGH, registers, value);
    TAKE(value);
    sid_write_nth(SID_ATTACK_DECAY, registers, value);
    TAKE(value);
    sid_write_nth(SID_SUSTAIN_RELEASE, registers, value);
}

static void set_pitch(void)
{
    static uint16_t pitch;

    port_check(code < SOUND_NOTE_COUNT, "a sound has a byte that is no note or code of sound.h");
    if (is_ntsc) {
        code += SOUND_NOTE_COUNT;
    }
    pitch = pitches[code];
    value = (uint8_t)pitch;
    sid_write_nth(SID_FREQUENCY_LOW, registers, value);
    value = (uint8_t)(pitch >> 8);
    sid_write_nth(SID_FREQUENCY_HIGH, registers, value);
}

/* Plays the current voice's table up to the first code that takes time, or to its end. */
static void play_codes(void)
{
    for (;;) {
        TAKE(code);
        if (code < SOUND_NOTE_COUNT) {
            set_pitch();
            release();
            value |= SID_GATE;
            sid_write_nth(SID_CONTROL, registers, value);
            return;
        }
        if (code & SOUND_SLURRED) {
            code ^= SOUND_SLURRED;
            set_pitch();
            return;
        }
        switch (code) {
        case SOUND_SETS_INSTRUMENT:
            take_instrument();
            break;
        case SOUND_SETS_LENGTH:
            TAKE(value);
            lengths[current] = value;
            break;
        case SOUND_REPEAT:
            place = starts[current];
            break;
        case SOUND_END:
            sound_playing[current] = 0;
            release();
            return;
        case SOUND_REST:
            release();
            return;
        default:
            port_check(code == SOUND_HOLD, "a sound has a byte that is no note or code of sound.h");
            return;
        }
    }
}

void sound_advance(void)
{
    sound_countdown = LONGEST_WAIT;
    current = SOUND_VOICES;
    do {
        --current;
        if (!sound_playing[current]) {
            continue;
        }
        value = due[current];
        value -= next_advance;
        if (!value) {
            registers = voice_registers[current];
            place = places[current];
            play_codes();
            places[current] = place;
            code = lengths[current];
            port_check(code || !sound_playing[current], "a sound plays with no SOUND_LENGTH");
            value = (uint8_t)(next_advance + code);
            due[current] = value;
            value = code;
        }
        if (value < sound_countdown) {
            sound_countdown = value;
        }
    } while (current);
    next_advance += sound_countdown;
}

void sound_play(uint8_t voice, const uint8_t *sound)
{
    port_check(voice < SOUND_VOICES, "sound_play takes voice 0, 1 or 2");
    current = voice;
    place = sound;
    starts[current] = place;
    places[current] = place;
    sound_playing[current] = 1;
    /* Brings the next advance forward to the next update. */
    next_advance -= sound_countdown;
    ++next_advance;
    sound_countdown = 1;
    due[current] = next_advance;
    sid_write(SID_VOLUME, FULL_VOLUME);
}

void sound_stop(uint8_t voice)
{
    port_check(voice < SOUND_VOICES, "sound_stop takes voice 0, 1 or 2");
    current = voice;
    registers = voice_registers[current];
    sound_playing[current] = 0;
    release();
}

void sound_silence(void)
{
    sound_stop(0);
    sound_stop(1);
    sound_stop(2);
    sid_write(SID_VOLUME, 0);
}
