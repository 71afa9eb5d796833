#include "formats/art/import.h"

#include "base/file.h"
#include "subject/art_json.h"

static struct art art;
static struct error error;

void save(const char *path, const struct buffer *file)
{
    FILE *const stream = fopen(path, "wb");
    ck_assert(stream != NULL && fwrite(file->bytes, 1, file->size, stream) == file->size);
    fclose(stream);
}

void import(const char *path)
{
    art_free(&art);
    ck_assert_msg(art_read(path, art_read_json, &art, &error), "%s", error.message);
}

const char *refusal(const char *path)
{
    art_free(&art);
    ck_assert_msg(!art_read(path, art_read_json, &art, &error), "%s was read", path);
    ck_assert_int_eq(error.status, STATUS_BAD_INPUT);
    assert_contains(error.message, path);
    return error.message;
}

void assert_every_cut_is_named(const char *path, const struct buffer *file, size_t shortest,
                               const char *kind)
{
    for (size_t size = shortest; size < file->size; ++size) {
        save(path, &(struct buffer){.bytes = file->bytes, .size = size});
        const char *const message = refusal(path);
        assert_contains(message, kind);
        assert_contains(message, "cut off");
    }
}

static const struct art_array *find(const char *name)
{
    for (size_t at = 0; at < art.array_count; ++at) {
        if (strcmp(art.arrays[at].name, name) == 0) {
            return &art.arrays[at];
        }
    }
    return NULL;
}

const uint16_t *values(const char *array)
{
    ck_assert_msg(find(array) != NULL, "there is no array %s", array);
    return find(array)->values;
}

const char *listed(const char *array)
{
    static struct buffer text;
    const struct art_array *const found = find(array);
    text.size = 0;
    for (size_t at = 0; found != NULL && at < found->count; ++at) {
        buffer_list(&text, "%d", found->values[at]);
    }
    return found != NULL ? (const char *)text.bytes : "none";
}

long constant(const char *name)
{
    for (size_t at = 0; at < art.constant_count; ++at) {
        if (strcmp(art.constants[at].name, name) == 0) {
            return art.constants[at].value;
        }
    }
    ck_abort_msg("there is no constant %s", name);
}
