#include "formats/psid.h"

#include "base/memory.h"
#include "base/text.h"

enum header_offset {
    AT_VERSION = 0x04,
    AT_DATA_OFFSET = 0x06,
    AT_LOAD = 0x08,
    AT_INIT = 0x0A,
    AT_PLAY = 0x0C,
    AT_SONGS = 0x0E,
    AT_SPEED = 0x12,
    AT_FLAGS = 0x76, /* version 1 ends here */
    AT_SECOND_SID = 0x7A,
    HEADER_SIZE = 0x7C
};

enum header_flag {
    IS_SIDPLAYER_DATA = 0x01,
    IS_FOR_PLAYSID = 0x02,
    IS_FOR_PAL = 0x04,
    IS_FOR_NTSC = 0x08
};

#define SPEED_BITS 32

/* The header is big-endian. */
static uint16_t word_at(const uint8_t *bytes, size_t at)
{
    return (uint16_t)(bytes[at] << 8 | bytes[at + 1]);
}

static bool check_signature(const uint8_t *bytes, size_t size, struct error *error)
{
    if (text_begins(bytes, size, "PSID")) {
        return true;
    }
    if (text_begins(bytes, size, "RSID")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "is an RSID tune, which needs the whole machine and its interrupts for itself. "
                    "A game needs a PSID");
    }
    if (text_begins(bytes, size, "GTS")) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "seems to be a GoatTracker song, which has no player in it: export it as .sid");
    }
    return FAIL(error, STATUS_BAD_INPUT, "%s",
                size == 0 ? "is empty" : "is no .sid file: it does not begin with PSID");
}

static bool check_use(const uint8_t *bytes, uint16_t version, uint16_t flags, struct error *error)
{
    if (version >= 3 && bytes[AT_SECOND_SID] != 0) {
        return FAIL(error, STATUS_BAD_INPUT, "needs a second SID, at $D%02X0, and a C64 has one",
                    bytes[AT_SECOND_SID]);
    }
    if (flags & IS_SIDPLAYER_DATA) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "holds data for Compute!'s Sidplayer, and has no player of its own");
    }
    if (flags & IS_FOR_PLAYSID) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "needs the sample registers of the PlaySID emulator, which a C64 lacks");
    }
    if (word_at(bytes, AT_PLAY) == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "has no play address: it sets up an interrupt of its own, and a game's "
                    "interrupts are the port's");
    }
    return true;
}

static bool read_songs(struct psid *psid, const uint8_t *bytes, uint16_t version,
                       struct error *error)
{
    psid->song_count = word_at(bytes, AT_SONGS);
    if (psid->song_count == 0 || psid->song_count > PSID_MAX_SONGS) {
        return FAIL(error, STATUS_BAD_INPUT, "says that it has %d songs, and a tune has 1 to %d",
                    psid->song_count, PSID_MAX_SONGS);
    }
    const uint32_t speeds = (uint32_t)word_at(bytes, AT_SPEED) << 16 | word_at(bytes, AT_SPEED + 2);
    for (size_t song = 0; song < psid->song_count; ++song) {
        /* Later songs reuse the bits in version 1, and since then share the last. */
        const size_t bit = version == 1 || song < SPEED_BITS ? song % SPEED_BITS : SPEED_BITS - 1;
        psid->uses_timer[song] = speeds >> bit & 1;
    }
    return true;
}

static bool read_image(struct psid *psid, const uint8_t *bytes, size_t size, struct error *error)
{
    psid->load = word_at(bytes, AT_LOAD);
    const size_t start = word_at(bytes, AT_DATA_OFFSET) + (psid->load == 0 ? 2U : 0U);
    if (size <= start) {
        return FAIL(error, STATUS_BAD_INPUT, "is cut off: it has a header and no player");
    }
    if (psid->load == 0) {
        psid->load = (uint16_t)number_at(bytes + start - 2, 2);
    }
    psid->image = bytes + start;
    psid->size = size - start;
    psid->init = word_at(bytes, AT_INIT) != 0 ? word_at(bytes, AT_INIT) : psid->load;
    psid->play = word_at(bytes, AT_PLAY);
    if (psid->load + psid->size > C64_MEMORY_SIZE) {
        return FAIL(error, STATUS_BAD_INPUT, "has %zu bytes to load at $%04X, which passes $FFFF",
                    psid->size, psid->load);
    }
    if (psid->init < psid->load || psid->init >= psid->load + psid->size) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "seems to be cut off: it loads at $%04X-$%04zX, and its init address is $%04X",
                    psid->load, psid->load + psid->size - 1, psid->init);
    }
    return true;
}

bool psid_parse(struct psid *psid, const uint8_t *bytes, size_t size, struct error *error)
{
    *psid = (struct psid){0};
    if (!check_signature(bytes, size, error)) {
        return false;
    }
    const uint16_t version = size >= AT_DATA_OFFSET ? word_at(bytes, AT_VERSION) : 1;
    const size_t header_size = version == 1 ? AT_FLAGS : HEADER_SIZE;
    if (version < 1 || version > 4) {
        return FAIL(error, STATUS_BAD_INPUT, "is of PSID version %d, and twin64 reads 1 to 4",
                    version);
    }
    if (size < header_size) {
        return FAIL(error, STATUS_BAD_INPUT, "is cut off within its header");
    }
    if (word_at(bytes, AT_DATA_OFFSET) < header_size) {
        return FAIL(error, STATUS_BAD_INPUT, "is damaged: its data would begin within its header");
    }
    const uint16_t flags = version == 1 ? 0 : word_at(bytes, AT_FLAGS);
    psid->model = (flags & (IS_FOR_PAL | IS_FOR_NTSC)) == IS_FOR_NTSC ? MODEL_NTSC : MODEL_PAL;
    return check_use(bytes, version, flags, error) && read_songs(psid, bytes, version, error) &&
           read_image(psid, bytes, size, error);
}
