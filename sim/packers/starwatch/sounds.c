/* From notes written out to the tables of <twin64/sound.h>. */
#include <ctype.h>
#include <string.h>

#include "packer.h"

/* Such as C4, F#5 or Bb3; "-" holds the note before, and "." is a rest. */
static uint8_t read_note(struct world *world, const cJSON *item, const char *note, size_t length)
{
    static const char letters[] = "c d ef g a b";
    if (length == 1 && (*note == '-' || *note == '.')) {
        return *note == '-' ? SOUND_HOLD : SOUND_REST;
    }
    const char *const letter = strchr(letters, tolower((unsigned char)*note));
    const bool is_altered = length == 3 && (note[1] == '#' || note[1] == 'b');
    if (letter != NULL && (length == 2 || is_altered) && isdigit((unsigned char)note[length - 1])) {
        const int shift = !is_altered ? 0 : note[1] == '#' ? 1 : -1;
        const int number = (int)(letter - letters) + shift + 12 * (note[length - 1] - '0');
        if (number >= 0 && number < SOUND_NOTE_COUNT) {
            return (uint8_t)number;
        }
    }
    pack_fail(world->pack, item, "'%.*s' is not a note from C0 to A#7, a hold (-) or a rest (.)",
              (int)length, note);
}

static uint16_t store_part(struct world *world, const cJSON *part)
{
    static const uint8_t waves[] = {SID_TRIANGLE, SID_SAWTOOTH, SOUND_PULSE(8), SOUND_PULSE(3),
                                    SID_NOISE};
    static const char between[] = " |,\t\r\n";
    struct pack *const pack = world->pack;
    pack_object(pack, part, "wave envelope frames notes");
    const size_t wave =
        pack_choice(pack, pack_member(pack, part, "wave"), "triangle sawtooth square pulse noise");
    const cJSON *const envelope = pack_member(pack, part, "envelope");
    pack_array(pack, envelope, 4, 4, "numbers for attack, decay, sustain and release");
    unsigned nibbles = 0;
    for (const cJSON *item = envelope->child; item != NULL; item = item->next) {
        nibbles = nibbles << 4 | (unsigned)pack_number(pack, item, 0, 15);
    }
    const uint8_t head[] = {
        SOUND_INSTRUMENT(waves[wave], (uint8_t)(nibbles >> 8), (uint8_t)nibbles),
        SOUND_LENGTH(pack_byte(pack, part, "frames", 1, UINT8_MAX))};
    const uint16_t offset = store_append(world, part, head, sizeof head);

    const cJSON *const notes = pack_member(pack, part, "notes");
    const char *note = prose_of(world, notes);
    while (*(note += strspn(note, between)) != '\0') {
        const size_t length = strcspn(note, between);
        store_append(world, notes, (const uint8_t[]){read_note(world, notes, note, length)}, 1);
        note += length;
    }
    store_append(world, part, (const uint8_t[]){SOUND_END}, 1);
    return offset;
}

void pack_sounds(struct world *world)
{
    static const char *const names[SOUND_COUNT] = {"title", "click", "chime", "fanfare"};
    const cJSON *const sounds = pack_optional(world->root, "sounds");
    if (sounds != NULL) {
        pack_object(world->pack, sounds, "title click chime fanfare");
    }
    for (size_t sound = 0; sound < SOUND_COUNT; ++sound) {
        const cJSON *const parts = pack_optional(sounds, names[sound]);
        if (parts == NULL) {
            continue;
        }
        /* The click has the last voice, so that typing does not cut a chime short. */
        size_t voice = sound == SOUND_CLICK ? SOUND_VOICES - 1 : 0;
        pack_array(world->pack, parts, 0, SOUND_VOICES - voice, "parts");
        for (const cJSON *part = parts->child; part != NULL; part = part->next) {
            data.sound_at[sound * SOUND_VOICES + voice++] = store_part(world, part);
        }
    }
}
