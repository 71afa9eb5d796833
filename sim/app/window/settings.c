#include "app/window/settings.h"

#include <string.h>

#include "base/file.h"
#include "base/json.h"

#define MAX_SIZE 32767

static const char *const size_names[] = {"size", "twin_size"};

void settings_reset(struct settings *settings)
{
    *settings = (struct settings){.volume = FULL_VOLUME};
    for (size_t action = 0; action < ACTION_COUNT; ++action) {
        settings->bindings[action] = action_specs[action].binding;
    }
}

static bool read_size(const struct json_file *file, const cJSON *item, struct size *size,
                      struct error *error)
{
    int64_t width = 0;
    int64_t height = 0;
    if (!cJSON_IsArray(item) || cJSON_GetArraySize(item) != 2) {
        return JSON_FAIL(file, item, error, "a size is [width, height]");
    }
    const bool ok = json_get_number(file, item->child, 1, MAX_SIZE, &width, error) &&
                    json_get_number(file, item->child->next, 1, MAX_SIZE, &height, error);
    *size = (struct size){(int)width, (int)height};
    return ok;
}

static bool read_keys(const struct json_file *file, const cJSON *list, struct binding *bindings,
                      enum action action, struct error *error)
{
    if (cJSON_GetArraySize(list) > KEYS_PER_ACTION) {
        return JSON_FAIL(file, list, error, "an action has %d keys at most", KEYS_PER_ACTION);
    }
    memset(bindings[action].keys, 0, sizeof bindings->keys);
    size_t place = 0;
    for (const cJSON *item = list->child; item != NULL; item = item->next, ++place) {
        const char *const name = cJSON_GetStringValue(item);
        const SDL_Scancode key = SDL_GetScancodeFromName(name);
        if (name == NULL || (key == SDL_SCANCODE_UNKNOWN && *name != '\0')) {
            return JSON_FAIL(file, item, error, "this is no key's name");
        }
        bindings_set_key(bindings, action, place, key);
    }
    return true;
}

static bool read_buttons(const struct json_file *file, const cJSON *list, struct binding *bindings,
                         enum action action, struct error *error)
{
    uint32_t buttons = 0;
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        const int button = SDL_GameControllerGetButtonFromString(cJSON_GetStringValue(item));
        if (button == SDL_CONTROLLER_BUTTON_INVALID) {
            return JSON_FAIL(file, item, error, "this is no pad button's name");
        }
        buttons |= 1U << button;
    }
    bindings_set_buttons(bindings, action, buttons);
    return true;
}

static bool read_bindings(const struct json_file *file, const cJSON *object, bool are_keys,
                          struct binding *bindings, struct error *error)
{
    bool ok = cJSON_IsObject(object) || JSON_FAIL(file, object, error, "this must be an object");
    for (const cJSON *list = object->child; ok && list != NULL; list = list->next) {
        enum action action = 0;
        while (action < ACTION_COUNT && strcmp(action_specs[action].name, list->string) != 0) {
            ++action;
        }
        ok = (action < ACTION_COUNT || JSON_FAIL(file, list, error, "there is no such action")) &&
             (cJSON_IsArray(list) || JSON_FAIL(file, list, error, "this must be a list")) &&
             (are_keys ? read_keys : read_buttons)(file, list, bindings, action, error);
    }
    return ok;
}

static bool read_setting(const struct json_file *file, const cJSON *item, struct settings *settings,
                         struct error *error)
{
    const char *const name = item->string;
    for (size_t at = 0; at < COUNT_OF(size_names); ++at) {
        if (strcmp(name, size_names[at]) == 0) {
            return read_size(file, item, &settings->sizes[at], error);
        }
    }
    if (strcmp(name, "keys") == 0 || strcmp(name, "pad") == 0) {
        return read_bindings(file, item, *name == 'k', settings->bindings, error);
    }
    if (strcmp(name, "fill") == 0) {
        settings->fills = cJSON_IsTrue(item);
        return cJSON_IsBool(item) || JSON_FAIL(file, item, error, "this must be true or false");
    }
    int64_t volume = 0;
    const bool ok = strcmp(name, "volume") == 0
                        ? json_get_number(file, item, 0, FULL_VOLUME, &volume, error)
                        : JSON_FAIL(file, item, error, "there is no such setting");
    settings->volume = (int)volume;
    return ok;
}

bool settings_read(struct settings *settings, const char *path, struct error *error)
{
    settings_reset(settings);
    if (!file_exists(path)) {
        return true;
    }
    const struct json_file file = {path, json_read(path, error)};
    bool ok = file.root != NULL && (cJSON_IsObject(file.root) ||
                                    JSON_FAIL(&file, file.root, error, "this must be an object"));
    for (const cJSON *item = ok ? file.root->child : NULL; ok && item != NULL; item = item->next) {
        ok = read_setting(&file, item, settings, error);
    }
    cJSON_Delete(file.root);
    if (!ok) {
        settings_reset(settings);
    }
    return ok;
}

static void add_binding(cJSON *keys, cJSON *pad, const struct binding *binding,
                        const struct action_spec *spec)
{
    if (memcmp(binding->keys, spec->binding.keys, sizeof binding->keys) != 0) {
        cJSON *const list = cJSON_AddArrayToObject(keys, spec->name);
        for (size_t at = 0; at < KEYS_PER_ACTION; ++at) {
            cJSON_AddItemToArray(list, cJSON_CreateString(SDL_GetScancodeName(binding->keys[at])));
        }
    }
    if (binding->buttons != spec->binding.buttons) {
        cJSON *const list = cJSON_AddArrayToObject(pad, spec->name);
        for (SDL_GameControllerButton at = 0; at < SDL_CONTROLLER_BUTTON_MAX; ++at) {
            if (binding->buttons >> at & 1) {
                cJSON_AddItemToArray(list,
                                     cJSON_CreateString(SDL_GameControllerGetStringForButton(at)));
            }
        }
    }
}

char *settings_text(const struct settings *settings)
{
    cJSON *const root = cJSON_CreateObject();
    cJSON_AddNumberToObject(root, "volume", settings->volume);
    cJSON_AddBoolToObject(root, "fill", settings->fills);
    for (size_t at = 0; at < COUNT_OF(size_names); ++at) {
        const int size[] = {settings->sizes[at].width, settings->sizes[at].height};
        if (size[0] > 0) {
            cJSON_AddItemToObject(root, size_names[at], cJSON_CreateIntArray(size, 2));
        }
    }
    cJSON *const keys = cJSON_AddObjectToObject(root, "keys");
    cJSON *const pad = cJSON_AddObjectToObject(root, "pad");
    for (size_t action = 0; action < ACTION_COUNT; ++action) {
        add_binding(keys, pad, &settings->bindings[action], &action_specs[action]);
    }
    char *const printed = cJSON_Print(root);
    char *const text = memory_printf("%s\n", printed);
    cJSON_free(printed);
    cJSON_Delete(root);
    return text;
}
