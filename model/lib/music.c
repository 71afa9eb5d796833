#define TWIN64_HAS_MUSIC
#include <twin64/music.h>

#include <string.h>

#include <twin64/game.h>
#include <twin64/port.h>
#include <twin64/sound.h>
#include <twin64/static_locals.h>
#include <twin64/timing.h>
#include <twin64/tune.h>

enum {
    THIRD_VOICE = 0x04,    /* its bit in SID_RESONANCE and in `lent` */
    THIRD_VOICE_OFF = 0x80 /* in SID_VOLUME */
};

/* All is static, and little is done on most frames, since this is part of every frame's cost. */
static uint8_t uses_timer;
static uint16_t wait; /* until the next call of the player, less one */
static uint8_t lent;  /* a bit for each voice that an effect has */
static uint8_t is_muted;

static uint8_t voice;
static uint8_t reg;
static uint8_t value;

static const uint8_t voice_registers[SOUND_VOICES] = {0, SID_VOICE_SIZE, 2 * SID_VOICE_SIZE};
static const uint8_t voice_bits[SOUND_VOICES] = {1, 2, THIRD_VOICE};

/* As sid_write_nth, so that cc65 indexes each in one instruction. */
#define BLOCK(name) ((tune_blocked + (name))[reg] = value)
#define RESTORE(name) (value = (tune_registers + (name))[reg], sid_write_nth(name, reg, value))

/* Keeps the tune from `voice` if an effect has it. If not, writes what the tune last did. */
static void assign_voice(void)
{
    reg = voice_registers[voice];
    value = sound_playing[voice];
    BLOCK(SID_FREQUENCY_LOW);
    BLOCK(SID_FREQUENCY_HIGH);
    BLOCK(SID_PULSE_LOW);
    BLOCK(SID_PULSE_HIGH);
    BLOCK(SID_CONTROL);
    BLOCK(SID_ATTACK_DECAY);
    BLOCK(SID_SUSTAIN_RELEASE);
    if (!value) {
        RESTORE(SID_FREQUENCY_LOW);
        RESTORE(SID_FREQUENCY_HIGH);
        RESTORE(SID_PULSE_LOW);
        RESTORE(SID_PULSE_HIGH);
        RESTORE(SID_ATTACK_DECAY);
        RESTORE(SID_SUSTAIN_RELEASE);
        RESTORE(SID_CONTROL); /* last, so that a note starts with its own envelope */
    }
}

/* The tune's filter routing and volume, but with no lent voice filtered or switched off. */
static void write_mixer(void)
{
    value = tune_registers[SID_RESONANCE];
    value |= lent;
    value ^= lent;
    sid_write(SID_RESONANCE, value);
    value = tune_registers[SID_VOLUME];
    if (lent & THIRD_VOICE) {
        value &= (uint8_t)~THIRD_VOICE_OFF;
    }
    sid_write(SID_VOLUME, value);
}

/* Lends each voice on which an effect has begun, and takes back each whose effect has ended. */
static void share_voices(void)
{
    uint8_t changed = lent;

    if (sound_playing[0]) {
        changed ^= 1;
    }
    if (sound_playing[1]) {
        changed ^= 2;
    }
    if (sound_playing[2]) {
        changed ^= THIRD_VOICE;
    }
    if (!changed) {
        return;
    }
    port_check(music_tune.lends_voices,
               "an effect plays during a tune that cannot lend a voice, since it writes the SID "
               "through a pointer or from code that it changes");
    lent ^= changed;
    for (voice = 0; voice != SOUND_VOICES; ++voice) {
        if (changed & voice_bits[voice]) {
            assign_voice();
        }
    }
    tune_blocked[SID_RESONANCE] = lent;
    tune_blocked[SID_VOLUME] = lent;
    if (!lent) {
        write_mixer();
    }
}

/* Leaves the SID as a player expects to find it, but for the voices that effects have. */
static void reset_sid(void)
{
    memset(tune_registers, 0, SID_REGISTER_COUNT);
    for (voice = 0; voice != SOUND_VOICES; ++voice) {
        assign_voice();
    }
    tune_blocked[SID_RESONANCE] = 0;
    tune_blocked[SID_VOLUME] = 0;
    lent = 0;
    is_muted = 0;
    tune_registers[SID_VOLUME] = SOUND_FULL_VOLUME;
    write_mixer();
}

void music_play(uint8_t song)
{
    if (song > music_tune.last_song) {
        port_check(0, "music_play is given a song that the tune lacks: the first is 0");
        return;
    }
    reset_sid();
    share_voices();
    uses_timer = music_tune.uses_timer[song];
    tune_timer = music_tune.default_timer;
    wait = 0;
    sound_has_music = 1;
    tune_init(song);
}

void music_stop(void)
{
    if (sound_has_music) {
        sound_has_music = 0;
        reset_sid();
    }
}

/* Calls the player as often as its own clock would have in one scan of this machine. */
static void play_scan(void)
{
    uint16_t time = is_ntsc ? music_tune.scan_time[1] : music_tune.scan_time[0];

    while (wait < time) {
        time -= wait;
        --time;
        tune_play();
        wait = uses_timer ? tune_timer : music_tune.scan_period;
    }
    wait -= time;
}

void music_frame(void)
{
    uint8_t scans;

    if (!sound_has_music) {
        return;
    }
    /*
     * The drive is about to stop the game for seconds, and a note would hang. Only a tune whose
     * writes all pass through tune_registers can be given its volume back.
     */
    if (port_service && music_tune.lends_voices) {
        is_muted = 1;
        sid_write(SID_VOLUME, 0);
        return;
    }
    share_voices();
    scans = game_timing.scans_per_frame;
    do {
        play_scan();
    } while (--scans);
    if (lent | is_muted) {
        is_muted = 0;
        write_mixer();
    }
}
