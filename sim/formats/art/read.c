/* Tells the formats apart, and says what a file seems to be if it is none of them. */
#include <stdlib.h>
#include <string.h>

#include "base/file.h"
#include "base/text.h"
#include "formats/art/readers.h"

#define MAX_FILE_SIZE (16 << 20)

typedef bool reader(struct art_file *file, struct art *art);

const uint8_t *art_take(struct art_file *file, size_t size, const char *part)
{
    if (size > file->size - file->at) {
        (void)ART_FAIL(file, "it is cut off: it ends in %s, after %zu bytes", part, file->size);
        return NULL;
    }
    file->at += size;
    return file->bytes + file->at - size;
}

const char *art_take_text(struct art_file *file, const char *part)
{
    const size_t length = strnlen((const char *)file->bytes + file->at, file->size - file->at);
    return (const char *)art_take(file, length + 1, part);
}

int art_take_version(struct art_file *file, const char *editor)
{
    snprintf(file->kind, sizeof file->kind, "a %s file", editor);
    const uint8_t *const start = art_take(file, 4, "the header");
    if (start == NULL) {
        return -1;
    }
    snprintf(file->kind, sizeof file->kind, "a %s file of version %d", editor, start[3]);
    return start[3];
}

static bool starts_with(const struct art_file *file, const char *signature)
{
    return text_begins(file->bytes, file->size, signature);
}

/* A format that ART does not take, or NULL. */
static const char *foreign_kind(const struct art_file *file)
{
    static const char *const signatures[][2] = {
        {"GIF8", "a GIF"},
        {"\xFF\xD8\xFF", "a JPEG"},
        {"8BPS", "a Photoshop file"},
        {"gimp xcf", "a GIMP file"},
        {"RIFF", "a WebP picture or a WAV sound"},
        {"VChar", "a VChar64 project"},
        {"PK\3\4", "a ZIP archive"},
        {"\x1F\x8B", "a gzip archive"},
        {"PSID", "a SID tune, which belongs under MUSIC"},
        {"RSID", "a SID tune, which belongs under MUSIC"},
        {"version https://git-lfs", "a Git LFS pointer, and not the file that it stands for"},
        {"<!DOCTYPE", "a web page"},
        {"<!doctype", "a web page"},
        {"<html", "a web page"},
        {"<?xml", "XML"},
    };
    for (size_t at = 0; at < COUNT_OF(signatures); ++at) {
        if (starts_with(file, signatures[at][0])) {
            return signatures[at][1];
        }
    }
    if (file->size >= 6 && starts_with(file, "BM") && number_at(file->bytes + 2, 4) == file->size) {
        return "a BMP picture";
    }
    if (file->size >= 6 && number_at(file->bytes, 4) == file->size &&
        number_at(file->bytes + 4, 2) == 0xA5E0) {
        return "an Aseprite file";
    }
    return file->size == 0 ? "empty" : NULL;
}

/* The last resort, for a file with neither a signature nor an extension that we know. */
static const char *kind_by_contents(const struct art_file *file)
{
    if (file->size == 9009 || file->size == 10018) {
        return "an Art Studio picture";
    }
    if (file->size == 174848) {
        return "a disk image";
    }
    size_t printable = 0;
    for (size_t at = 0; at < file->size; ++at) {
        printable += file->bytes[at] >= '\t' && file->bytes[at] <= '~';
    }
    return printable == file->size ? "text" : "raw data, which belongs under ASSETS";
}

/* A signature counts for more than the name does. Koala and the first SpritePad have none. */
static reader *find_reader(const struct art_file *file)
{
    const char *const path = file->path;
    if (starts_with(file, "CTM")) {
        return charpad_read;
    }
    if (starts_with(file, "SPD")) {
        return spritepad_read;
    }
    if (starts_with(file, "\x89PNG")) {
        return png_art_read;
    }
    if (foreign_kind(file) != NULL) {
        return NULL;
    }
    if (path_has_extension(path, ".spd") || path_has_extension(path, ".spr")) {
        return spritepad_read_headerless;
    }
    const bool is_koala = path_has_extension(path, ".kla") || path_has_extension(path, ".koa") ||
                          path_has_extension(path, ".koala") || file->size == 10003;
    return is_koala ? koala_read : NULL;
}

static bool check_sizes(struct art_file *file, const struct art *art)
{
    for (size_t at = 0; at < art->array_count; ++at) {
        const struct art_array *const array = &art->arrays[at];
        const size_t size = array->count * (array->is_wide ? 2 : 1);
        if (size > ART_MAX_ARRAY_SIZE) {
            return ART_FAIL(file, "its %s would take %zu bytes, which is more than a C64 has",
                            array->name, size);
        }
    }
    return true;
}

/* JSON, as people type it, may begin with a byte order mark or a comment. */
static bool is_json(const struct art_file *file)
{
    const char *const text = (const char *)file->bytes;
    const char first = text[strspn(text, " \t\r\n\xEF\xBB\xBF")];
    return path_has_extension(file->path, ".json") || first == '{' || first == '/';
}

bool art_read(const char *path, art_json_reader *read_json, struct art *art, struct error *error)
{
    struct buffer contents;
    if (!file_read(path, MAX_FILE_SIZE, &contents, error)) {
        return false;
    }
    struct art_file file = {
        .path = path, .bytes = contents.bytes, .size = contents.size, .error = error};
    reader *const read = find_reader(&file);
    const char *const foreign = foreign_kind(&file);
    bool ok = false;
    if (read != NULL) {
        ok = read(&file, art) && check_sizes(&file, art);
    } else if (foreign == NULL && path_has_extension(path, ".spm")) {
        ok = spritemate_read(path, art, error);
    } else if (foreign == NULL && is_json(&file)) {
        ok = read_json(path, art, error);
    } else {
        error_set(error, STATUS_BAD_INPUT,
                  "%s seems to be %s. ART takes CharPad (.ctm), SpritePad (.spd), Spritemate "
                  "(.spm), Koala (.kla), PNG and JSON files",
                  path, foreign != NULL ? foreign : kind_by_contents(&file));
    }
    free(contents.bytes);
    return ok;
}
