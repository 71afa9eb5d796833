#include <twin64/sound.h>

#include <twin64/game.h>
#include <twin64/port.h>

enum {
    LONGEST_WAIT = 255
};

/* The SID counts CPU cycles, so a note's value is its hertz * 2^24 / the clock. A row an octave. */
// clang-format off
static const uint16_t pitches[2 * SOUND_NOTE_COUNT] = {
    /* PAL: 985,248 Hz */
    0x0116, 0x0127, 0x0139, 0x014B, 0x015F, 0x0174, 0x018A, 0x01A1, 0x01BA, 0x01D4, 0x01F0, 0x020E,
    0x022D, 0x024E, 0x0271, 0x0296, 0x02BE, 0x02E7, 0x0314, 0x0342, 0x0374, 0x03A9, 0x03E0, 0x041B,
    0x045A, 0x049C, 0x04E2, 0x052D, 0x057B, 0x05CF, 0x0627, 0x0685, 0x06E8, 0x0751, 0x07C1, 0x0837,
    0x08B4, 0x0938, 0x09C4, 0x0A59, 0x0AF7, 0x0B9D, 0x0C4E, 0x0D0A, 0x0DD0, 0x0EA2, 0x0F81, 0x106D,
    0x1167, 0x1270, 0x1389, 0x14B2, 0x15ED, 0x173B, 0x189C, 0x1A13, 0x1BA0, 0x1D45, 0x1F02, 0x20DA,
    0x22CE, 0x24E0, 0x2711, 0x2964, 0x2BDA, 0x2E76, 0x3139, 0x3426, 0x3740, 0x3A89, 0x3E04, 0x41B4,
    0x459C, 0x49C0, 0x4E23, 0x52C8, 0x57B4, 0x5CEB, 0x6272, 0x684C, 0x6E80, 0x7512, 0x7C08, 0x8368,
    0x8B39, 0x9380, 0x9C45, 0xA590, 0xAF68, 0xB9D6, 0xC4E3, 0xD099, 0xDD00, 0xEA24, 0xF810,
    /* NTSC: 1,022,727 Hz */
    0x010C, 0x011C, 0x012D, 0x013F, 0x0152, 0x0166, 0x017B, 0x0192, 0x01AA, 0x01C3, 0x01DE, 0x01FA,
    0x0218, 0x0238, 0x025A, 0x027E, 0x02A4, 0x02CC, 0x02F7, 0x0324, 0x0354, 0x0386, 0x03BC, 0x03F5,
    0x0431, 0x0471, 0x04B4, 0x04FC, 0x0548, 0x0598, 0x05ED, 0x0648, 0x06A7, 0x070C, 0x0778, 0x07E9,
    0x0862, 0x08E2, 0x0969, 0x09F8, 0x0A90, 0x0B30, 0x0BDB, 0x0C8F, 0x0D4E, 0x0E19, 0x0EF0, 0x0FD3,
    0x10C4, 0x11C3, 0x12D1, 0x13F0, 0x151F, 0x1661, 0x17B6, 0x191E, 0x1A9D, 0x1C32, 0x1DDF, 0x1FA6,
    0x2188, 0x2386, 0x25A3, 0x27E0, 0x2A3F, 0x2CC2, 0x2F6B, 0x323D, 0x353A, 0x3864, 0x3BBE, 0x3F4C,
    0x430F, 0x470C, 0x4B46, 0x4FBF, 0x547D, 0x5984, 0x5ED6, 0x647A, 0x6A73, 0x70C8, 0x777D, 0x7E97,
    0x861E, 0x8E18, 0x968B, 0x9F7F, 0xA8FB, 0xB307, 0xBDAC, 0xC8F4, 0xD4E7, 0xE18F, 0xEEF9,
};
// clang-format on
static const uint8_t voice_registers[SOUND_VOICES] = {0, SID_VOICE_SIZE, 2 * SID_VOICE_SIZE};

uint8_t sound_countdown; /* updates until the next advance */

static uint8_t next_advance; /* on a clock of updates that wraps round */
static uint8_t due[SOUND_VOICES];
static uint8_t lengths[SOUND_VOICES];
static uint8_t waveforms[SOUND_VOICES];
static const uint8_t *starts[SOUND_VOICES];
static const uint8_t *places[SOUND_VOICES];

/* Striking a note is in the worst frames of every game, so the functions share these. */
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
    if (!sound_has_music) {
        sid_write(SID_VOLUME, SOUND_FULL_VOLUME);
    }
}

void sound_stop(uint8_t voice)
{
    port_check(voice < SOUND_VOICES, "sound_stop takes voice 0, 1 or 2");
    current = voice;
    if (sound_has_music && !sound_playing[current]) {
        return;
    }
    registers = voice_registers[current];
    sound_playing[current] = 0;
    release();
}

void sound_silence(void)
{
    sound_stop(0);
    sound_stop(1);
    sound_stop(2);
    if (!sound_has_music) {
        sid_write(SID_VOLUME, 0);
    }
}
