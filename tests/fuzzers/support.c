#include "fuzzers/support.h"

#include <string.h>

#include <cJSON.h>

#include "base/folder.h"
#include "base/random.h"
#include "subject/art_json.h"

static char *folder;

static void remove_folder(void)
{
    scratch_close(folder);
}

static void require(bool ok, const struct error *error)
{
    if (!ok) {
        fprintf(stderr, "%s\n", error->message);
        abort();
    }
}

const char *fuzz_file(const char *name, const uint8_t *bytes, size_t size)
{
    static char path[4096];
    struct error error;
    if (folder == NULL) {
        require((folder = scratch_open(&error)) != NULL, &error);
        atexit(remove_folder);
    }
    snprintf(path, sizeof path, "%s/%s", folder, name);
    remove(path);
    require(file_write(path, bytes, size, &error), &error);
    return path;
}

void fuzz_art(const char *name, const uint8_t *bytes, size_t size)
{
    struct error error;
    struct art art = {0};
    const char *const path = fuzz_file(name, bytes, size);
    char *const stem = path_with_extension(path, "");
    if (art_read(path, art_read_json, &art, &error)) {
        art_write_source(&art, stem, &error);
    }
    art_free(&art);
    free(stem);
}

struct game *fuzz_game(const char *name)
{
    static struct game games[16];
    struct game *game = games;
    while (game->name != NULL && strcmp(game->name, path_name(name)) != 0) {
        ++game;
    }
    if (game->name == NULL) {
        struct error error;
        char *const path = memory_printf(BUILD_FOLDER "/%s" MODULE_EXTENSION, name);
        require(game_open(game, path, NULL, &error), &error);
        free(path);
    }
    return game;
}

/* Walks down from the root, and stops somewhere. The root has a child. */
static cJSON *pick_item(cJSON *root, struct random *random, cJSON **parent)
{
    cJSON *item = root;
    do {
        *parent = item;
        item =
            cJSON_GetArrayItem(item, (int)random_below(random, (uint32_t)cJSON_GetArraySize(item)));
    } while (item->child != NULL && random_below(random, 5) != 0);
    return item;
}

static cJSON *make_other(cJSON *root, const cJSON *item, struct random *random)
{
    static const double numbers[] = {-129, -1,  0,   1,   2,     8,     16,   39, 40,
                                     127,  128, 255, 256, 65535, 65536, 1e10, 0.5};
    cJSON *parent = NULL;
    if (random_below(random, 3) == 0) {
        return cJSON_Duplicate(pick_item(root, random, &parent), true);
    }
    if (!cJSON_IsString(item)) {
        return cJSON_CreateNumber(numbers[random_below(random, COUNT_OF(numbers))]);
    }
    char text[1024];
    snprintf(text, sizeof text, "%s ", item->valuestring);
    text[LLVMFuzzerMutate((uint8_t *)text, strlen(text), sizeof text - 1)] = '\0';
    return cJSON_CreateString(text);
}

static void change_item(cJSON *root, struct random *random)
{
    cJSON *parent = NULL;
    cJSON *const item = pick_item(root, random, &parent);
    const uint32_t change = random_below(random, 5);
    if (change == 0) {
        cJSON_Delete(cJSON_DetachItemViaPointer(parent, item));
    } else if (change == 1 && cJSON_IsArray(parent)) {
        for (uint32_t copies = 1U << random_below(random, 8); copies > 0; --copies) {
            cJSON_AddItemToArray(parent, cJSON_Duplicate(item, true));
        }
    } else {
        cJSON *const other = make_other(root, item, random);
        cJSON_free(other->string);
        other->string = item->string;
        item->string = NULL;
        cJSON_ReplaceItemViaPointer(parent, item, other);
    }
}

size_t fuzz_change_json(uint8_t *bytes, size_t size, size_t max_size, unsigned seed)
{
    struct random random = {seed};
    cJSON *const root = cJSON_ParseWithLength((const char *)bytes, size);
    char *text = NULL;
    if (root != NULL && root->child != NULL && random_below(&random, 8) != 0) {
        change_item(root, &random);
        text = cJSON_PrintUnformatted(root);
    }
    if (text != NULL && strlen(text) <= max_size) {
        size = strlen(text);
        memcpy(bytes, text, size);
    } else {
        size = LLVMFuzzerMutate(bytes, size, max_size);
    }
    cJSON_free(text);
    cJSON_Delete(root);
    return size;
}
