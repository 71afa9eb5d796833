/*
 * CharPad's projects. Versions 4 and 5 have every size in their header. From 6 on, each part is a
 * block that begins with a marker and its own sizes. Version 82 is an early name for 8.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "formats/art/charset.h"
#include "formats/art/readers.h"

enum colouring {
    COLOURING_GLOBAL,
    COLOURING_BY_TILE,
    COLOURING_BY_CHARACTER /* in version 4, by the cell of a tile */
};

struct project {
    struct art_file *file;
    struct charset *set;
    uint8_t version;
    uint8_t colouring;
    bool has_tiles;
    bool is_beta; /* a version 8 from before its release, with four bytes for each colour */
    struct cell_colours global;
};

static bool set_modes(struct project *project, uint8_t mode, uint8_t colouring, bool has_tiles)
{
    if (mode >= DISPLAY_MODE_COUNT || colouring > COLOURING_BY_CHARACTER) {
        return ART_FAIL(project->file, "its display mode (%d) or its colouring (%d) is unknown",
                        mode, colouring);
    }
    project->set->mode = mode;
    project->has_tiles = has_tiles;
    project->colouring =
        colouring == COLOURING_BY_TILE && !has_tiles ? COLOURING_GLOBAL : colouring;
    project->set->is_coloured_by_tile = project->colouring == COLOURING_BY_TILE;
    return true;
}

static bool read_characters(struct project *project, size_t count)
{
    if (count > MAX_CHARACTERS) {
        return ART_FAIL(project->file, "it has %zu characters, and the limit is %d", count,
                        MAX_CHARACTERS);
    }
    const uint8_t *const rows = art_take(project->file, count * GLYPH_SIZE, "the characters");
    for (size_t at = 0; rows != NULL && at < count; ++at) {
        memcpy(project->set->characters[at].rows, rows + at * GLYPH_SIZE, GLYPH_SIZE);
        project->set->characters[at].colours = project->global;
    }
    project->set->character_count = count;
    return rows != NULL;
}

/* Before version 8, one byte holds the material and the colour. */
static void set_attributes(const struct project *project, struct character *character, uint8_t byte)
{
    character->material = project->version < 8 ? byte >> 4 : byte;
    if (project->version < 8 && project->colouring == COLOURING_BY_CHARACTER) {
        character->colours.colour = byte & 15;
    }
}

static bool read_attributes(struct project *project)
{
    struct charset *const set = project->set;
    const uint8_t *const bytes = art_take(project->file, set->character_count, "the materials");
    for (size_t at = 0; bytes != NULL && at < set->character_count; ++at) {
        set_attributes(project, &set->characters[at], bytes[at]);
    }
    return bytes != NULL;
}

static bool read_colours(struct project *project, struct cell_colours *colours, const char *part)
{
    const enum display_mode mode = project->set->mode;
    const size_t text_size = project->is_beta ? 4 : 1;
    const size_t size = mode == DISPLAY_BITMAP_MULTICOLOUR ? 3
                        : mode == DISPLAY_BITMAP_HIRES     ? 2
                                                           : text_size;
    const uint8_t *const bytes = art_take(project->file, size, part);
    if (bytes == NULL) {
        return false;
    }
    if (mode >= DISPLAY_BITMAP_HIRES) {
        colours->screen = (uint8_t)(bytes[size - 1] << 4 | (bytes[size - 2] & 15));
        colours->colour = size == 3 ? bytes[0] & 15 : 0;
    } else {
        colours->colour = bytes[size - 1] & 15;
    }
    return true;
}

static bool read_character_colours(struct project *project)
{
    bool ok = true;
    for (size_t at = 0; ok && at < project->set->character_count; ++at) {
        ok = read_colours(project, &project->set->characters[at].colours, "the colours");
    }
    return ok;
}

static bool read_tile_colours(struct project *project)
{
    bool ok = true;
    for (size_t at = 0; ok && at < project->set->tile_count; ++at) {
        ok = read_colours(project, &project->set->tiles[at].colours, "the tiles' colours");
    }
    return ok;
}

/* Numbers of characters or tiles, of which there are `limit`. */
static bool read_numbers(struct project *project, size_t count, size_t width, size_t limit,
                         const char *part, uint16_t **numbers)
{
    const uint8_t *const bytes = art_take(project->file, count * width, part);
    if (bytes == NULL) {
        return false;
    }
    *numbers = memory_new(count, sizeof **numbers);
    for (size_t at = 0; at < count; ++at) {
        (*numbers)[at] = (uint16_t)number_at(bytes + at * width, width);
        if ((*numbers)[at] >= limit) {
            return ART_FAIL(project->file,
                            "it is damaged: cell %zu of %s is %d, and the last is %zu", at, part,
                            (*numbers)[at], limit - 1);
        }
    }
    return true;
}

static size_t tile_cell_count(const struct charset *set)
{
    return set->tile_count * set->tile_width * set->tile_height;
}

/* In an expanded set each cell of each tile has a character of its own, and the file omits them. */
static bool read_tiles(struct project *project, size_t count, const uint8_t *size, bool is_expanded)
{
    struct charset *const set = project->set;
    set->tile_count = count;
    set->tile_width = size[0];
    set->tile_height = size[1];
    const size_t cells = tile_cell_count(set);
    if (count > MAX_TILES || cells == 0 || cells > ART_MAX_ARRAY_SIZE) {
        return ART_FAIL(project->file,
                        "it has %zu tiles of %d x %d, and the limit is %d tiles or %d cells", count,
                        size[0], size[1], MAX_TILES, ART_MAX_ARRAY_SIZE);
    }
    if (!is_expanded) {
        return read_numbers(project, cells, 2, set->character_count, "the tiles", &set->tile_cells);
    }
    set->tile_cells = memory_new(cells, sizeof *set->tile_cells);
    for (size_t at = 0; at < cells; ++at) {
        set->tile_cells[at] = (uint16_t)at;
    }
    return cells <= set->character_count ||
           ART_FAIL(project->file, "it is damaged: its tiles need %zu characters, and it has %zu",
                    cells, set->character_count);
}

static bool read_map(struct project *project, const uint8_t *size)
{
    struct charset *const set = project->set;
    set->map_width = number_at(size, 2);
    set->map_height = number_at(size + 2, 2);
    /* A text map may hold a screen code that is not in the set, such as a font's missing space. */
    const size_t characters = set->mode < DISPLAY_BITMAP_HIRES ? SIZE_MAX : set->character_count;
    return read_numbers(project, set->map_width * set->map_height, project->version == 4 ? 1 : 2,
                        project->has_tiles ? set->tile_count : characters, "the map", &set->map);
}

/* Version 4 lets tiles give one character different attributes. Each variant gets a character. */
static bool read_cell_attributes(struct project *project)
{
    struct charset *const set = project->set;
    const uint8_t *const bytes = art_take(project->file, tile_cell_count(set), "the tiles' cells");
    bool is_used[MAX_CHARACTERS] = {false};
    for (size_t at = 0; bytes != NULL && at < tile_cell_count(set); ++at) {
        uint16_t *const number = &set->tile_cells[at];
        struct character wanted = set->characters[*number];
        set_attributes(project, &wanted, bytes[at]);
        if (!is_used[*number]) {
            set->characters[*number] = wanted;
        } else if (memcmp(&wanted, &set->characters[*number], sizeof wanted) != 0 &&
                   !charset_find_or_add(set, &wanted, number)) {
            return ART_FAIL(project->file, "it needs more than %d characters", MAX_CHARACTERS);
        }
        is_used[*number] = true;
    }
    return bytes != NULL;
}

/* What the editor's own Compress does, for an expanded set that no C64 could show. */
static void merge_equal_characters(struct charset *set)
{
    set->character_count = 0;
    for (size_t at = 0; at < tile_cell_count(set); ++at) {
        const struct character character = set->characters[at];
        charset_find_or_add(set, &character, &set->tile_cells[at]);
    }
}

/* The offsets are from the byte after the version. */
static bool read_version_4_or_5(struct project *project)
{
    const bool is_4 = project->version == 4;
    const uint8_t *const header = art_take(project->file, is_4 ? 20 : 16, "the header");
    if (header == NULL) {
        return false;
    }
    const uint8_t flags = header[5];
    const bool is_multicolour = is_4 ? flags != 0 : (flags & 4) != 0;
    const bool is_expanded = is_4 ? header[15] != 0 : (flags & 3) == 3;
    const uint8_t *const sizes = header + (is_4 ? 9 : 10); /* of a tile, and of the map */
    memcpy(project->set->backgrounds, header, 3);
    project->global.colour = header[3] & 15;
    const bool ok =
        set_modes(project, is_multicolour, header[4], is_4 || (flags & 1) != 0) &&
        read_characters(project, number_at(header + 6, 2) + 1) && read_attributes(project) &&
        (!project->has_tiles ||
         read_tiles(project, number_at(header + 8, is_4 ? 1 : 2) + 1, sizes, is_expanded)) &&
        (!is_4 || read_cell_attributes(project)) &&
        (project->colouring != COLOURING_BY_TILE || read_tile_colours(project)) &&
        read_map(project, sizes + 2);
    if (ok && is_expanded && project->set->character_count > 256) {
        merge_equal_characters(project->set);
    }
    return ok;
}

static bool is_marker(const uint8_t *bytes)
{
    return bytes[0] == 0xDA && (bytes[1] & 0xF0) == 0xB0;
}

/* Passes a block's marker, and gives the `size` bytes that follow it. */
static const uint8_t *begin_block(struct project *project, size_t size, const char *part)
{
    const uint8_t *const bytes = art_take(project->file, 2 + size, part);
    if (bytes != NULL && !is_marker(bytes)) {
        (void)ART_FAIL(project->file, "it is damaged: the block of %s is not at byte %zu", part,
                       (size_t)(bytes - project->file->bytes));
        return NULL;
    }
    return bytes != NULL ? bytes + 2 : NULL;
}

static bool read_header_6_or_7(struct project *project)
{
    const bool is_6 = project->version == 6;
    const uint8_t *const header = art_take(project->file, is_6 ? 6 : 8, "the header");
    if (header == NULL) {
        return false;
    }
    memcpy(project->set->backgrounds, header, is_6 ? 3 : 4);
    project->global.colour = header[is_6 ? 3 : 4] & 15;
    return is_6 ? set_modes(project, header[5] & 1, header[4], (header[5] & 2) != 0)
                : set_modes(project, header[6], header[5], (header[7] & 1) != 0);
}

/* The mode, the colouring and flags; in version 9 the editor's grid; and then seven colours. */
static bool read_header_8_or_9(struct project *project)
{
    struct art_file *const file = project->file;
    const size_t size = project->version == 9 ? 15 : 10;
    const uint8_t *const header = art_take(file, size, "the header");
    if (header == NULL || !set_modes(project, header[0], header[1], (header[2] & 1) != 0)) {
        return false;
    }
    const uint8_t *const colours = header + size - 7;
    memcpy(project->set->backgrounds, colours, 4);
    project->global.colour = colours[4] & 15;
    project->global.screen = (uint8_t)(colours[6] << 4 | (colours[5] & 15));
    project->is_beta =
        project->version == 8 && file->size >= file->at + 3 && is_marker(header + size + 1);
    if (project->is_beta) {
        project->global.colour = file->bytes[file->at++] & 15;
    }
    return !project->is_beta || project->set->mode < DISPLAY_BITMAP_HIRES ||
           ART_FAIL(file, "it is a bitmap from a beta of CharPad: save it with a later one");
}

static bool read_tags_and_names(struct project *project)
{
    struct charset *const set = project->set;
    const uint8_t *const tags = begin_block(project, set->tile_count, "the tiles' tags");
    if (tags == NULL || begin_block(project, 0, "the tiles' names") == NULL) {
        return false;
    }
    for (size_t at = 0; at < set->tile_count; ++at) {
        const char *const name = art_take_text(project->file, "the tiles' names");
        if (name == NULL) {
            return false;
        }
        set->tiles[at].tag = tags[at];
        if (isalnum((unsigned char)*name) && strcmp(name, "Untitled") != 0) {
            set->tiles[at].name = name;
        }
    }
    return true;
}

static bool read_tile_blocks(struct project *project)
{
    const uint8_t *const sizes = begin_block(project, 4, "the tiles");
    return sizes != NULL && read_tiles(project, number_at(sizes, 2) + 1, sizes + 2, false) &&
           (project->colouring != COLOURING_BY_TILE ||
            (begin_block(project, 0, "the tiles' colours") && read_tile_colours(project))) &&
           read_tags_and_names(project);
}

static bool read_blocks(struct project *project)
{
    const bool has_colours = project->version >= 8 && project->colouring == COLOURING_BY_CHARACTER;
    const uint8_t *const count = begin_block(project, 2, "the characters");
    const bool ok = count != NULL && read_characters(project, number_at(count, 2) + 1) &&
                    begin_block(project, 0, "the materials") && read_attributes(project) &&
                    (!has_colours ||
                     (begin_block(project, 0, "the colours") && read_character_colours(project))) &&
                    (!project->has_tiles || read_tile_blocks(project));
    const uint8_t *const size = ok ? begin_block(project, 4, "the map") : NULL;
    return size != NULL && read_map(project, size);
}

bool charpad_read(struct art_file *file, struct art *art)
{
    const int version = art_take_version(file, "CharPad");
    if (version < 0) {
        return false;
    }
    if (version < 4 || (version > 9 && version != 82)) {
        return ART_FAIL(file, "twin64 reads only versions 4 to 9%s",
                        version < 4 ? ": open it in a later CharPad and save it" : "");
    }
    struct project project = {
        .file = file, .set = memory_new(1, sizeof *project.set), .version = (uint8_t)version};
    const bool ok = version < 6
                        ? read_version_4_or_5(&project)
                        : (version < 8 ? read_header_6_or_7 : read_header_8_or_9)(&project) &&
                              read_blocks(&project);
    if (ok) {
        charset_export(project.set, art);
    }
    charset_free(project.set);
    return ok;
}
