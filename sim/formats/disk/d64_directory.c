/* The directory, as a drive sends it for "$". */
#include <string.h>

#include "formats/disk/d64_layout.h"

/* BASIC makes the links anew when it loads them, so any that is not zero will do. */
static void begin_line(struct buffer *listing, uint32_t number)
{
    buffer_append_number(listing, 0x0101, 2);
    buffer_append_number(listing, number, 2);
}

static void list_entry(const struct buffer *image, size_t n, struct buffer *listing)
{
    static const char *const types[] = {"DEL", "SEQ", "PRG", "USR", "REL", "???", "???", "???"};
    const uint8_t *const entry = d64_entry(image, n);
    const uint32_t blocks = number_at(entry + ENTRY_BLOCKS, 2);
    const int indent = 1 + (blocks < 100) + (blocks < 10);
    char name[D64_NAME_SIZE];
    d64_name(image, n, name);
    begin_line(listing, blocks);
    buffer_print(listing, "%*s\"%s\"%*s%c%s%*s", indent, "", name, NAME_SIZE - (int)strlen(name),
                 "", entry[ENTRY_TYPE] & TYPE_CLOSED ? ' ' : '*',
                 types[entry[ENTRY_TYPE] & TYPE_MASK], 5 - indent, "");
    buffer_append_number(listing, 0, 1);
}

void d64_directory(const struct buffer *image, const char *pattern, struct buffer *contents)
{
    if (pattern == NULL) {
        d64_read_chain(image, (const uint8_t[]){DIRECTORY_TRACK, 0}, contents);
        return;
    }
    char title[NAME_SIZE + 7];
    for (size_t at = 0; at < sizeof title; ++at) {
        const uint8_t letter = d64_sector(image, DIRECTORY_TRACK, 0)[BAM_NAME + at];
        title[at] = (char)(letter == PADDING || letter == 0 ? ' ' : letter);
    }
    buffer_append_number(contents, 0x0401, 2);
    begin_line(contents, 0);
    buffer_print(contents, "\x12\"%.16s\" %.5s", title, title + NAME_SIZE + 2);
    buffer_append_number(contents, 0, 1);
    for (size_t n = 0; d64_entry(image, n) != NULL; ++n) {
        if (d64_entry(image, n)[ENTRY_TYPE] != 0 &&
            d64_entry_matches(d64_entry(image, n), pattern, true)) {
            list_entry(image, n, contents);
        }
    }
    begin_line(contents, d64_free_blocks(image));
    buffer_print(contents, "%-25s", "BLOCKS FREE.");
    buffer_append_number(contents, 0, 3);
}
