#include "formats/disk/d64_layout.h"

#include <stdlib.h>
#include <string.h>

static uint8_t sectors_on(uint8_t track)
{
    return track <= 17 ? 21 : track <= 24 ? 19 : track <= 30 ? 18 : 17;
}

static size_t sectors_before(uint8_t track)
{
    size_t count = 0;
    for (uint8_t earlier = 1; earlier < track; ++earlier) {
        count += sectors_on(earlier);
    }
    return count;
}

uint8_t d64_tracks(size_t size)
{
    size_t sectors = D64_SIZE / SECTOR_SIZE;
    for (uint8_t tracks = TRACKS; tracks <= MAX_TRACKS; sectors += sectors_on(++tracks)) {
        if (size == sectors * SECTOR_SIZE || size == sectors * (SECTOR_SIZE + 1)) {
            return tracks;
        }
    }
    return 0;
}

static uint8_t *sector_at(const struct buffer *image, uint8_t track, uint8_t sector)
{
    return image->bytes + (sectors_before(track) + sector) * SECTOR_SIZE;
}

/* An error byte of 0 or 1 says that the sector is good. */
static bool is_bad_sector(const struct buffer *image, uint8_t track, uint8_t sector)
{
    const size_t sectors = sectors_before((uint8_t)(d64_tracks(image->size) + 1));
    return image->size > sectors * SECTOR_SIZE &&
           image->bytes[sectors * SECTOR_SIZE + sectors_before(track) + sector] > 1;
}

/* Where a link of track and sector leads. NULL at the end of a chain, or off the disk. */
static uint8_t *follow(const struct buffer *image, const uint8_t *link)
{
    const bool is_on_disk =
        link[0] >= 1 && link[0] <= d64_tracks(image->size) && link[1] < sectors_on(link[0]);
    return is_on_disk ? sector_at(image, link[0], link[1]) : NULL;
}

uint8_t *d64_entry(const struct buffer *image, size_t n)
{
    uint8_t *sector = n < MAX_ENTRIES ? sector_at(image, DIRECTORY_TRACK, 1) : NULL;
    for (; sector != NULL && n >= ENTRIES_IN_SECTOR; n -= ENTRIES_IN_SECTOR) {
        sector = follow(image, sector);
    }
    return sector != NULL ? sector + n * ENTRY_SIZE : NULL;
}

/* A track's entry in the BAM: the count of free sectors, then a bit for each. */
static uint8_t *bam_entry(const struct buffer *image, uint8_t track)
{
    return sector_at(image, DIRECTORY_TRACK, 0) + (size_t)4 * track;
}

static bool is_free(const struct buffer *image, uint8_t track, uint8_t sector)
{
    return track <= TRACKS && (bam_entry(image, track)[1 + sector / 8] >> sector % 8 & 1) != 0;
}

static bool is_usable(const struct buffer *image, uint8_t track, uint8_t sector)
{
    return is_free(image, track, sector) && !is_bad_sector(image, track, sector);
}

static void set_free(struct buffer *image, uint8_t track, uint8_t sector, bool is_to_be_free)
{
    if (track <= TRACKS && is_free(image, track, sector) != is_to_be_free) {
        uint8_t *const entry = bam_entry(image, track);
        entry[1 + sector / 8] ^= (uint8_t)(1U << sector % 8);
        entry[0] = (uint8_t)(entry[0] + (is_to_be_free ? 1 : -1));
    }
}

static bool allocate(struct buffer *image, uint8_t track, uint8_t sector)
{
    if (!is_usable(image, track, sector)) {
        return false;
    }
    set_free(image, track, sector, false);
    return true;
}

static uint8_t to_capital(char letter)
{
    return (uint8_t)(letter >= 'a' && letter <= 'z' ? letter - 'a' + 'A' : letter);
}

static void put_name(uint8_t *to, const char *name)
{
    memset(to, PADDING, NAME_SIZE);
    for (size_t at = 0; at < NAME_SIZE && name[at] != '\0'; ++at) {
        to[at] = to_capital(name[at]);
    }
}

struct buffer d64_format(const char *name)
{
    static const uint8_t after_name[] = {PADDING, PADDING, '6',     '4',     PADDING, '2',
                                         'A',     PADDING, PADDING, PADDING, PADDING};
    struct buffer blank = {memory_new(D64_SIZE, 1), D64_SIZE, D64_SIZE};
    struct buffer *const image = &blank;
    uint8_t *const header = sector_at(image, DIRECTORY_TRACK, 0);
    header[0] = DIRECTORY_TRACK;
    header[1] = 1;
    header[HEADER_VERSION] = 'A';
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
    return blank;
}

/* Outwards from the directory, to keep seeks short. `link` is a track and a sector. */
static bool allocate_next(struct buffer *image, uint8_t after_sector, uint8_t *link)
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

bool d64_entry_matches(const uint8_t *entry, const char *pattern, bool has_wildcards)
{
    for (size_t at = 0; at < NAME_SIZE; ++at) {
        const uint8_t letter = entry[ENTRY_NAME + at];
        if (has_wildcards && pattern[at] == '*') {
            return true;
        }
        if (pattern[at] == '\0' || letter == PADDING) {
            return pattern[at] == '\0' && letter == PADDING;
        }
        if (to_capital(pattern[at]) != to_capital((char)letter) &&
            !(has_wildcards && pattern[at] == '?')) {
            return false;
        }
    }
    return true;
}

static bool is_closed(const uint8_t *entry)
{
    return (entry[ENTRY_TYPE] & TYPE_CLOSED) != 0;
}

bool d64_name(const struct buffer *image, size_t n, char name[D64_NAME_SIZE])
{
    const uint8_t *const entry = d64_entry(image, n);
    memset(name, 0, D64_NAME_SIZE);
    for (size_t at = 0; entry != NULL && entry[ENTRY_TYPE] != 0 && at < NAME_SIZE; ++at) {
        name[at] = (char)(entry[ENTRY_NAME + at] == PADDING ? 0 : entry[ENTRY_NAME + at]);
    }
    return entry != NULL;
}

bool d64_matches(const struct buffer *image, size_t n, const char *pattern)
{
    const uint8_t *const entry = d64_entry(image, n);
    /* An entry of type DEL is only a line of the directory's art. */
    return is_closed(entry) && (entry[ENTRY_TYPE] & TYPE_MASK) != 0 &&
           d64_entry_matches(entry, pattern, true);
}

static uint8_t *find_entry(const struct buffer *image, const char *pattern)
{
    size_t n = 0;
    while (d64_entry(image, n) != NULL && !d64_matches(image, n, pattern)) {
        ++n;
    }
    return d64_entry(image, n);
}

void d64_read_chain(const struct buffer *image, const uint8_t *link, struct buffer *contents)
{
    const uint8_t *sector = follow(image, link);
    for (size_t count = 0; sector != NULL && count < MAX_SECTORS; ++count) {
        const size_t last_size = sector[1] > 0 ? sector[1] - 1U : 0;
        buffer_append(contents, sector + 2, sector[0] != 0 ? SECTOR_DATA : last_size);
        sector = follow(image, sector);
    }
}

bool d64_read(const struct buffer *image, const char *pattern, struct buffer *contents)
{
    const uint8_t *const entry = find_entry(image, pattern);
    if (entry != NULL) {
        d64_read_chain(image, entry + ENTRY_FIRST, contents);
    }
    return entry != NULL;
}

enum d64_type d64_type_of(const struct buffer *image, const char *pattern)
{
    return (enum d64_type)(find_entry(image, pattern)[ENTRY_TYPE] & TYPE_MASK);
}

void d64_set_type(struct buffer *image, const char *pattern, enum d64_type type)
{
    find_entry(image, pattern)[ENTRY_TYPE] = (uint8_t)(TYPE_CLOSED | type);
}

const uint8_t *d64_sector(const struct buffer *image, uint8_t track, uint8_t sector)
{
    return follow(image, (const uint8_t[]){track, sector});
}

uint32_t d64_free_blocks(const struct buffer *image)
{
    uint32_t blocks = 0;
    for (uint8_t track = 1; track <= TRACKS; ++track) {
        blocks += track != DIRECTORY_TRACK ? bam_entry(image, track)[0] : 0;
    }
    return blocks;
}

static bool is_chain_allocated(const struct buffer *image, const uint8_t *link)
{
    for (size_t count = 0; follow(image, link) != NULL; link = follow(image, link)) {
        if (is_free(image, link[0], link[1]) || ++count > MAX_SECTORS) {
            return false;
        }
    }
    return true;
}

static bool is_safe_to_write(const struct buffer *image)
{
    const uint8_t *const header = sector_at(image, DIRECTORY_TRACK, 0);
    bool ok = header[0] != 0 && (header[HEADER_VERSION] == 'A' || header[HEADER_VERSION] == 0) &&
              !is_free(image, DIRECTORY_TRACK, 0) &&
              is_chain_allocated(image, (const uint8_t[]){DIRECTORY_TRACK, 1});
    for (uint8_t track = 1; ok && track <= TRACKS; ++track) {
        const uint8_t *const entry = bam_entry(image, track);
        ok = entry[0] == __builtin_popcount(number_at(entry + 1, 3) % (1U << sectors_on(track)));
    }
    for (size_t n = 0; ok && d64_entry(image, n) != NULL; ++n) {
        const uint8_t *const entry = d64_entry(image, n);
        ok = !is_closed(entry) || (entry[ENTRY_TYPE] & TYPE_MASK) == 0 ||
             is_chain_allocated(image, entry + ENTRY_FIRST);
    }
    return ok;
}

bool d64_is_consistent(const struct buffer *image)
{
    for (size_t n = 0; d64_entry(image, n) != NULL; ++n) {
        if (d64_entry(image, n)[ENTRY_TYPE] != 0 && !is_closed(d64_entry(image, n))) {
            return false;
        }
    }
    return is_safe_to_write(image);
}

/* The links of an unclosed file may lead into other files, so its sectors stay allocated. */
static void scratch(struct buffer *image, const char *name)
{
    uint8_t *entry = NULL;
    for (size_t n = 0; (entry = d64_entry(image, n)) != NULL; ++n) {
        if ((entry[ENTRY_TYPE] & TYPE_MASK) == 0 || !d64_entry_matches(entry, name, false)) {
            continue;
        }
        for (const uint8_t *link = entry + ENTRY_FIRST;
             is_closed(entry) && follow(image, link) != NULL; link = follow(image, link)) {
            set_free(image, link[0], link[1], true);
        }
        entry[ENTRY_TYPE] = 0;
    }
}

/* An unused entry, in a new sector of the directory if need be. */
static uint8_t *allocate_entry(struct buffer *image)
{
    size_t n = 0;
    for (; d64_entry(image, n) != NULL; ++n) {
        if (d64_entry(image, n)[ENTRY_TYPE] == 0) {
            return d64_entry(image, n);
        }
    }
    for (uint8_t sector = 2; n < MAX_ENTRIES && sector < sectors_on(DIRECTORY_TRACK); ++sector) {
        if (allocate(image, DIRECTORY_TRACK, sector)) {
            uint8_t *const link = d64_entry(image, n - ENTRIES_IN_SECTOR);
            link[0] = DIRECTORY_TRACK;
            link[1] = sector;
            memset(follow(image, link), 0, SECTOR_SIZE);
            follow(image, link)[1] = 0xFF;
            return follow(image, link);
        }
    }
    return NULL;
}

static bool add_file(struct buffer *image, const char *name, const uint8_t *bytes, size_t size)
{
    scratch(image, name);
    uint8_t *const entry = allocate_entry(image);
    if (entry == NULL) {
        return false;
    }
    memset(entry + ENTRY_TYPE, 0, ENTRY_SIZE - ENTRY_TYPE);
    uint8_t *link = entry + ENTRY_FIRST;
    uint8_t sector = 0;
    uint16_t blocks = 0;
    do {
        if (!allocate_next(image, sector, link)) {
            return false;
        }
        sector = link[1];
        link = sector_at(image, link[0], sector);
        const size_t part = size < SECTOR_DATA ? size : SECTOR_DATA;
        if (part > 0) {
            memcpy(link + 2, bytes, part);
            bytes += part;
        }
        link[0] = 0; /* these stand if this sector is the last */
        link[1] = (uint8_t)(part + 1);
        size -= part;
        ++blocks;
    } while (size > 0);
    entry[ENTRY_TYPE] = TYPE_PRG;
    put_name(entry + ENTRY_NAME, name);
    entry[ENTRY_BLOCKS] = (uint8_t)blocks;
    entry[ENTRY_BLOCKS + 1] = (uint8_t)(blocks >> 8);
    return true;
}

/* Whether a file is sure to fit, as it is on all but a nearly full disk. */
static bool has_room(const struct buffer *image, size_t size)
{
    const uint8_t *const entry = d64_entry(image, ENTRIES_IN_SECTOR - 1);
    return image->size == D64_SIZE && size < d64_free_blocks(image) * SECTOR_DATA &&
           entry[ENTRY_TYPE] == 0;
}

enum d64_result d64_remove(struct buffer *image, const char *name)
{
    if (!is_safe_to_write(image)) {
        return D64_DAMAGED;
    }
    scratch(image, name);
    return D64_WRITTEN;
}

enum d64_result d64_add(struct buffer *image, const char *name, const uint8_t *bytes, size_t size)
{
    if (!is_safe_to_write(image)) {
        return D64_DAMAGED;
    }
    if (has_room(image, size)) {
        return add_file(image, name, bytes, size) ? D64_WRITTEN : D64_FULL;
    }
    struct buffer changed = {0}; /* a trial copy, which would slow a search that saves often */
    buffer_append(&changed, image->bytes, image->size);
    const bool fits = add_file(&changed, name, bytes, size);
    free(fits ? image->bytes : changed.bytes);
    *image = fits ? changed : *image;
    return fits ? D64_WRITTEN : D64_FULL;
}
