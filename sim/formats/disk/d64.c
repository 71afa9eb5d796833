#include "formats/disk/d64.h"

#include <ctype.h>
#include <string.h>

enum {
    TRACKS = 35,
    DIRECTORY_TRACK = 18,
    SECTOR_SIZE = 256,
    SECTOR_DATA = 254, /* after the link to the next sector */
    INTERLEAVE = 10,   /* as the drive's own DOS has it */
    NAME_SIZE = 16,
    PADDING = 0xA0,
    BAM_NAME = 0x90,
    ENTRY_SIZE = 32,
    ENTRY_TYPE = 2,
    ENTRY_FIRST = 3,
    ENTRY_NAME = 5,
    ENTRY_BLOCKS = 30,
    ENTRIES_IN_SECTOR = SECTOR_SIZE / ENTRY_SIZE,
    MAX_ENTRIES = 144,
    SECTORS = D64_SIZE / SECTOR_SIZE,
    TYPE_CLOSED = 0x80,
    TYPE_PRG = 0x82
};

static uint8_t sectors_on(uint8_t track)
{
    return track <= 17 ? 21 : track <= 24 ? 19 : track <= 30 ? 18 : 17;
}

/* As strchr does, it leaves to its caller whether the image may be written. */
static uint8_t *sector_at(const uint8_t *image, uint8_t track, uint8_t sector)
{
    size_t before = sector;
    for (uint8_t earlier = 1; earlier < track; ++earlier) {
        before += sectors_on(earlier);
    }
    return (uint8_t *)image + before * SECTOR_SIZE;
}

/* Where a link of track and sector leads. NULL at the end of a chain, or off the disk. */
static uint8_t *follow(const uint8_t *image, const uint8_t *link)
{
    const bool is_on_disk = link[0] >= 1 && link[0] <= TRACKS && link[1] < sectors_on(link[0]);
    return is_on_disk ? sector_at(image, link[0], link[1]) : NULL;
}

static uint8_t *entry_at(const uint8_t *image, size_t n)
{
    uint8_t *sector = n < MAX_ENTRIES ? sector_at(image, DIRECTORY_TRACK, 1) : NULL;
    for (; sector != NULL && n >= ENTRIES_IN_SECTOR; n -= ENTRIES_IN_SECTOR) {
        sector = follow(image, sector);
    }
    return sector != NULL ? sector + n * ENTRY_SIZE : NULL;
}

/* A track's entry in the BAM: the count of free sectors, then a bit for each. */
static uint8_t *bam_entry(uint8_t *image, uint8_t track)
{
    return sector_at(image, DIRECTORY_TRACK, 0) + (size_t)4 * track;
}

static bool allocate(uint8_t *image, uint8_t track, uint8_t sector)
{
    uint8_t *const map = bam_entry(image, track);
    const uint8_t bit = (uint8_t)(1U << sector % 8);
    if ((map[1 + sector / 8] & bit) == 0) {
        return false;
    }
    map[1 + sector / 8] ^= bit;
    --map[0];
    return true;
}

static void put_name(uint8_t *to, const char *name)
{
    memset(to, PADDING, NAME_SIZE);
    for (size_t at = 0; at < NAME_SIZE && name[at] != '\0'; ++at) {
        const unsigned char letter = (unsigned char)name[at];
        to[at] = isalnum(letter) || letter == '.' ? (uint8_t)toupper(letter) : '-';
    }
}

void d64_format(uint8_t image[D64_SIZE], const char *name)
{
    static const uint8_t after_name[] = {PADDING, PADDING, '6',     '4',     PADDING, '2',
                                         'A',     PADDING, PADDING, PADDING, PADDING};
    memset(image, 0, D64_SIZE);
    uint8_t *const header = sector_at(image, DIRECTORY_TRACK, 0);
    header[0] = DIRECTORY_TRACK;
    header[1] = 1;
    header[2] = 'A';
    for (uint8_t track = 1; track <= TRACKS; ++track) {
        const uint32_t all = (1U << sectors_on(track)) - 1;
        const uint8_t map[] = {sectors_on(track), (uint8_t)all, (uint8_t)(all >> 8),
                               (uint8_t)(all >> 16)};
        memcpy(bam_entry(image, track), map, sizeof map);
    }
    put_name(header + BAM_NAME, name);
    memcpy(header + BAM_NAME + NAME_SIZE, after_name, sizeof after_name);
    allocate(image, DIRECTORY_TRACK, 0);
    allocate(image, DIRECTORY_TRACK, 1);
    sector_at(image, DIRECTORY_TRACK, 1)[1] = 0xFF;
}

/* Outwards from the directory, to keep seeks short. `link` is a track and a sector. */
static bool allocate_next(uint8_t *image, uint8_t after_sector, uint8_t *link)
{
    for (uint8_t turn = 1; turn < TRACKS; ++turn) {
        const uint8_t track = turn < DIRECTORY_TRACK ? DIRECTORY_TRACK - turn : turn + 1;
        for (uint8_t tried = 0; tried < sectors_on(track); ++tried) {
            const uint8_t sector =
                (uint8_t)((after_sector + INTERLEAVE + tried) % sectors_on(track));
            if (allocate(image, track, sector)) {
                link[0] = track;
                link[1] = sector;
                return true;
            }
        }
    }
    return false;
}

static uint8_t *find_entry(const uint8_t *image, const char *name)
{
    uint8_t padded[NAME_SIZE];
    put_name(padded, name);
    uint8_t *entry = NULL;
    for (size_t n = 0; (entry = entry_at(image, n)) != NULL; ++n) {
        if (entry[ENTRY_TYPE] != 0 && memcmp(entry + ENTRY_NAME, padded, NAME_SIZE) == 0) {
            break;
        }
    }
    return entry;
}

bool d64_name(const uint8_t image[D64_SIZE], size_t n, char name[D64_NAME_SIZE])
{
    const uint8_t *const entry = entry_at(image, n);
    memset(name, 0, D64_NAME_SIZE);
    for (size_t at = 0; entry != NULL && entry[ENTRY_TYPE] != 0 && at < NAME_SIZE; ++at) {
        name[at] = (char)(entry[ENTRY_NAME + at] == PADDING ? 0 : entry[ENTRY_NAME + at]);
    }
    return entry != NULL;
}

bool d64_read(const uint8_t image[D64_SIZE], const char *name, struct buffer *contents)
{
    const uint8_t *const entry = find_entry(image, name);
    if (entry == NULL || (entry[ENTRY_TYPE] & TYPE_CLOSED) == 0) {
        return false;
    }
    const uint8_t *sector = follow(image, entry + ENTRY_FIRST);
    for (size_t count = 0; sector != NULL && count < SECTORS; ++count) {
        const size_t last_size = sector[1] > 0 ? sector[1] - 1U : 0;
        buffer_append(contents, sector + 2, sector[0] != 0 ? SECTOR_DATA : last_size);
        sector = follow(image, sector);
    }
    return true;
}

/* The links of an unclosed file may lead into other files, so its sectors stay allocated. */
static void scratch(uint8_t image[D64_SIZE], const char *name)
{
    uint8_t *const entry = find_entry(image, name);
    if (entry == NULL) {
        return;
    }
    const uint8_t *link = entry + ENTRY_FIRST;
    for (; (entry[ENTRY_TYPE] & TYPE_CLOSED) != 0 && follow(image, link) != NULL;
         link = follow(image, link)) {
        uint8_t *const map = bam_entry(image, link[0]);
        const uint8_t bit = (uint8_t)(1U << link[1] % 8);
        if ((map[1 + link[1] / 8] & bit) != 0) {
            break;
        }
        map[1 + link[1] / 8] |= bit;
        ++map[0];
    }
    entry[ENTRY_TYPE] = 0;
}

/* An unused entry, in a new sector of the directory if need be. */
static uint8_t *allocate_entry(uint8_t *image)
{
    size_t n = 0;
    for (; entry_at(image, n) != NULL; ++n) {
        if (entry_at(image, n)[ENTRY_TYPE] == 0) {
            return entry_at(image, n);
        }
    }
    for (uint8_t sector = 2; n < MAX_ENTRIES && sector < sectors_on(DIRECTORY_TRACK); ++sector) {
        if (allocate(image, DIRECTORY_TRACK, sector)) {
            uint8_t *const link = entry_at(image, n - ENTRIES_IN_SECTOR);
            link[0] = DIRECTORY_TRACK;
            link[1] = sector;
            memset(follow(image, link), 0, SECTOR_SIZE);
            follow(image, link)[1] = 0xFF;
            return follow(image, link);
        }
    }
    return NULL;
}

bool d64_add(uint8_t image[D64_SIZE], const char *name, const uint8_t *bytes, size_t size,
             struct error *error)
{
    scratch(image, name);
    uint8_t *const entry = allocate_entry(image);
    if (entry == NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "the disk's directory has no room for %s", name);
    }
    uint8_t *link = entry + ENTRY_FIRST;
    uint8_t sector = 0;
    uint16_t blocks = 0;
    do {
        if (!allocate_next(image, sector, link)) {
            return FAIL(error, STATUS_BAD_INPUT, "the disk has no room for %s", name);
        }
        sector = link[1];
        link = sector_at(image, link[0], sector);
        const size_t part = size < SECTOR_DATA ? size : SECTOR_DATA;
        memcpy(link + 2, bytes, part);
        link[0] = 0; /* these stand if this sector is the last */
        link[1] = (uint8_t)(part + 1);
        bytes += part;
        size -= part;
        ++blocks;
    } while (size > 0);
    entry[ENTRY_TYPE] = TYPE_PRG;
    put_name(entry + ENTRY_NAME, name);
    entry[ENTRY_BLOCKS] = (uint8_t)blocks;
    entry[ENTRY_BLOCKS + 1] = (uint8_t)(blocks >> 8);
    return true;
}
