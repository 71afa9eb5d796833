#include "subject/game.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include <uv.h>

#include <twin64/chips.h>

#include "base/file.h"
#include "base/folder.h"
#include "base/guard.h"
#include "base/text.h"
#include "formats/deflate.h"
#include "pack/pack.h"
#include "subject/generic_pack.h"
#include "subject/music/player.h"
#include "subject/schema.h"

#define MAX_IMAGE_SIZE 65536
#define PACKER_PATIENCE 20000 /* milliseconds */

char **game_bundled_names(void)
{
    char *const folder = path_beside_program("games");
    char **const names = folder_list(folder);
    size_t count = 0;
    for (size_t at = 0; names[at] != NULL; ++at) {
        char *const name = names[at];
        names[at] = NULL;
        if (path_has_extension(name, MODULE_EXTENSION)) {
            names[count++] = path_with_extension(name, "");
        }
        free(name);
    }
    free(folder);
    return names;
}

static void explain_unknown_game(const char *which, struct error *error)
{
    struct buffer list = {0};
    char **const names = game_bundled_names();
    for (char **name = names; *name != NULL; ++name) {
        buffer_append(&list, *name, strlen(*name));
        buffer_append(&list, ", ", 2);
    }
    buffer_append(&list, "", 1);
    error_set(error, STATUS_BAD_INPUT, "no game '%s': name one of %sor a module's path", which,
              (const char *)list.bytes);
    folder_free_list(names);
    free(list.bytes);
}

/* Any of a game's files stands for its module. A path needs a slash, or dlopen would search. */
char *game_find_module(const char *which)
{
    const bool has_folder = path_name(which) != which;
    if (has_folder || strchr(which, '.') != NULL) {
        char *const path = memory_printf("%s%s", has_folder ? "" : "./", which);
        char *const module = path_with_extension(path, MODULE_EXTENSION);
        free(path);
        return module;
    }
    char *const name = memory_printf("games/%s" MODULE_EXTENSION, which);
    char *const module = path_beside_program(name);
    free(name);
    return module;
}

void game_unload(struct game *game)
{
    if (game->library != NULL) {
        uv_dlclose(game->library);
    }
    free(game->library);
    game->library = NULL;
    game->module = NULL;
}

/*
 * For a module that was built with AddressSanitizer, when twin64 was not. A game has no heap, so
 * the runtime need not come before the C library. In the module, this would keep it from being
 * unloaded.
 */
#ifdef TWIN64_LOADS_SANITIZER
/* NOLINTBEGIN(bugprone-reserved-identifier): the sanitizer chooses this name. */
__attribute__((visibility("default"))) const char *__asan_default_options(void);
const char *__asan_default_options(void)
{
    return "verify_asan_link_order=0:detect_leaks=0";
}
/* NOLINTEND(bugprone-reserved-identifier) */
#endif

static char source_folder[1024]; /* of the module that was loaded last */

static const char *below_folder(const char *folder, const char *path)
{
    const size_t length = strlen(folder);
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : path;
}

const char *game_source_path(const struct game *game, const char *path)
{
    return below_folder(game->module->source_folder, path);
}

/* The source line, if there is one, tells two faults of a kind apart. */
static void stop_module(int kind, const char *message, const char *file, uint32_t line)
{
    const char *const path = file != NULL ? below_folder(source_folder, file) : NULL;
    const struct fault fault = {(enum fault_kind)kind,
                                .site = text_hash(path != NULL ? path : message) + line};
    struct error error;
    error_set_fault(&error, fault, path != NULL ? "%s (%s:%" PRIu32 ")" : "%s", message, path,
                    line);
    guard_stop(&error);
}

static bool load(struct game *game, const char *path, struct error *error)
{
    void *symbol = NULL;
    if (!file_may_read(path, error)) {
        return false;
    }
    game->library = memory_new(1, sizeof(uv_lib_t));
    if (uv_dlopen(path, game->library) != 0 ||
        uv_dlsym(game->library, MODULE_SYMBOL, &symbol) != 0) {
        return FAIL(error, STATUS_BAD_INPUT, "%s is not a twin64 game: %s", path,
                    uv_dlerror(game->library));
    }
    game->module = symbol;
    if (game->module->version != MODULE_VERSION) {
        return FAIL(error, STATUS_BAD_INPUT, "%s was built for another twin64: build it again",
                    path);
    }
    game->module->hooks->stop = stop_module;
    game->module->hooks->call_tune = player_call;
    game->module->hooks->inflate = deflate_unpack;
    snprintf(source_folder, sizeof source_folder, "%s", game->module->source_folder);
    return true;
}

static bool read_default_data(struct game *game, struct error *error)
{
    char *const path = game_file(game, ".dat");
    struct buffer packed = {0};
    bool ok = file_exists(path)
                  ? file_read(path, MAX_IMAGE_SIZE, &packed, error)
                  : FAIL(error, STATUS_BAD_INPUT, "there is no %s: its last build failed", path);
    if (ok && packed.size != game->data.size) {
        ok =
            FAIL(error, STATUS_BAD_INPUT, "%s does not fit its module: build the game again", path);
    }
    if (ok) {
        memcpy(game->data_image, packed.bytes, packed.size);
    }
    free(packed.bytes);
    free(path);
    return ok;
}

static void pack_data(struct pack *pack, const cJSON *root, void *context)
{
    const struct game *const game = context;
    if (game->module->pack == NULL) {
        pack_generic(pack, root, &game->data, game->data_image);
        return;
    }
    game->module->pack(pack, root);
    layout_to_image(&game->data, game->module->game->data, game->data_image);
}

static size_t count_names(const char *const *names)
{
    size_t count = 0;
    while (names[count] != NULL) {
        ++count;
    }
    return count;
}

/* A trace has columns of its own, so a game's `frame` becomes `game_frame`. */
static void name_column(const struct game *game, struct column *column, const char *name)
{
    static const char *const taken[] = {"frame", "joy", "typed", "command"};
    bool is_taken = game_has_joy2(game) && strcasecmp(name, "joy2") == 0;
    for (size_t at = 0; at < COUNT_OF(taken); ++at) {
        is_taken |= strcasecmp(name, taken[at]) == 0;
    }
    snprintf(column->name, sizeof column->name, "%s%.90s", is_taken ? "game_" : "", name);
}

static void list_columns(struct game *game)
{
    const char *const *const derived = game->module->game->derived_names;
    game->derived_count = count_names(derived);
    game->columns = memory_new(game->state.size + game->derived_count, sizeof *game->columns);
    for (size_t at = 0; at < game->state.field_count; ++at) {
        const struct field *const field = &game->state.fields[at];
        for (uint32_t index = 0; index < field->shown; ++index) {
            struct column *const column = &game->columns[game->column_count++];
            *column = (struct column){.field = field, .index = index};
            char name[FIELD_NAME_SIZE];
            field_element_name(field, index, name);
            name_column(game, column, name);
        }
    }
    for (size_t at = 0; at < game->derived_count; ++at) {
        game->columns[game->column_count].index = (uint32_t)at;
        name_column(game, &game->columns[game->column_count++], derived[at]);
    }
}

static int by_name(const void *one, const void *other)
{
    return strcasecmp(*(const char *const *)one, *(const char *const *)other);
}

/* A trace's columns match in any case. */
static bool check_names(const struct game *game, struct error *error)
{
    const size_t count = game->column_count;
    const char **const names = memory_new(count + 1, sizeof *names);
    for (size_t at = 0; at < count; ++at) {
        names[at] = game->columns[at].name;
    }
    qsort((void *)names, count, sizeof *names, by_name);
    bool ok =
        game->state.unknown == NULL ||
        FAIL(error, STATUS_BAD_INPUT, "%s: HIDDEN or USED names '%s', which is no earlier field",
             game->name, game->state.unknown);
    for (size_t at = 1; ok && at < count; ++at) {
        ok = strcasecmp(names[at - 1], names[at]) != 0 ||
             FAIL(error, STATUS_BAD_INPUT,
                  "%s: a trace would have two columns named '%s': rename one", game->name,
                  names[at]);
    }
    free((void *)names);
    return ok;
}

static bool describe(struct game *game, const char *data_path, struct error *error)
{
    const struct module_game *const described = game->module->game;
    if (count_names(described->verdict_names) > GRADE_MAX_VALUES) {
        return FAIL(error, STATUS_BAD_INPUT, "%s has more than %d verdict values", game->name,
                    GRADE_MAX_VALUES);
    }
    game->kind = game->module->machine == MACHINE_C64 ? SUBJECT_C64_GAME : SUBJECT_VCS_GAME;
    game->summary = memory_printf("%s", described->summary);
    game->spare_state = memory_new(described->state_size, 1);
    layout_read(&game->data, described->list_data);
    game->data_image = memory_new(game->data.size, 1);
    if (!(data_path != NULL ? pack_file(data_path, pack_data, game, &game->packing, error)
                            : read_default_data(game, error))) {
        return false;
    }
    /* The data comes first, since it decides how much of an array is shown. */
    layout_from_image(&game->data, game->data_image, described->data);
    layout_read(&game->state, described->list_state);
    list_columns(game);
    return check_names(game, error);
}

/* A module that is half written crashes the loader, and a game's own packer may crash or hang. */
static bool load_and_describe(struct game *game, const char *data_path, struct error *error)
{
    guard_arm();
    guard_set_timeout(PACKER_PATIENCE);
    if (GUARD_SETJMP() != 0) {
        guard_explain(error);
        error_prefix(
            error, game->module == NULL ? "%s is cut short, and loading it " : "the packer in %s ",
            game->path);
        error->status = STATUS_BAD_INPUT;
        return false;
    }
    guard_enter();
    const bool ok = load(game, game->path, error) && describe(game, data_path, error);
    guard_leave();
    guard_set_timeout(GUARD_TIMEOUT);
    return ok;
}

bool game_open(struct game *game, const char *which, const char *data_path, struct error *error)
{
    *game = (struct game){.path = game_find_module(which), .has_data_file = data_path != NULL};
    game->name = path_with_extension(path_name(game->path), "");
    game->failure = memory_new(1, sizeof *game->failure);
    if (!file_exists(game->path) && path_name(which) != which) {
        error_set(error, STATUS_BAD_INPUT, "no game '%s': there is no module %s", which,
                  game->path);
    } else if (!file_exists(game->path)) {
        explain_unknown_game(which, error);
    } else if (load_and_describe(game, data_path, error)) {
        return true;
    }
    game_close(game);
    return false;
}

void game_close(struct game *game)
{
    game_unload(game);
    layout_free(&game->state);
    layout_free(&game->data);
    free(game->failure);
    free(game->name);
    free(game->path);
    free(game->summary);
    free(game->data_image);
    free(game->packing.files.bytes);
    free(game->packing.warnings.bytes);
    free(game->columns);
    free(game->spare_state);
    *game = (struct game){0};
}

bool game_restart(struct game *game, bool is_traced, struct error *error)
{
    const size_t state_size = game->module->game->state_size;
    const size_t data_size = game->module->game->data_size;
    game_unload(game);
    char *const path = game_file(game, is_traced ? TRACED_EXTENSION : MODULE_EXTENSION);
    const bool ok = load(game, path, error);
    free(path);
    if (!ok) {
        return false;
    }
    if (game->module->game->state_size != state_size ||
        game->module->game->data_size != data_size) {
        return FAIL(error, STATUS_BAD_INPUT, "%s changed while it was in use", game->path);
    }
    layout_from_image(&game->data, game->data_image, game->module->game->data);
    return true;
}

char *game_file(const struct game *game, const char *extension)
{
    return path_with_extension(game->path, extension);
}

/* The game's own expressions read its global state, so another target's state is lent to it. */
static void lend_state(const struct game *game, const uint8_t *state)
{
    const struct module_game *const described = game->module->game;
    memcpy(game->spare_state, described->state, described->state_size);
    layout_from_image(&game->state, state, described->state);
}

static void take_state_back(const struct game *game)
{
    memcpy(game->module->game->state, game->spare_state, game->module->game->state_size);
}

static bool call_guarded(void (*expressions)(int64_t *), int64_t *values, struct error *error)
{
    if (GUARD_SETJMP() != 0) {
        return guard_explain(error);
    }
    guard_enter();
    expressions(values);
    guard_leave();
    return true;
}

static bool evaluate(const struct game *game, const uint8_t *state, bool is_verdict,
                     int64_t *values, struct error *error)
{
    const struct module_game *const described = game->module->game;
    const char *const *const names =
        is_verdict ? described->verdict_names : described->derived_names;
    for (size_t at = 0; names[at] != NULL; ++at) {
        values[at] = NO_VALUE;
    }
    if (state != NULL) {
        lend_state(game, state);
    }
    const bool ok =
        call_guarded(is_verdict ? described->verdict : described->derive, values, error);
    if (state != NULL) {
        take_state_back(game);
    }
    for (size_t at = 0; !ok && names[at] != NULL; ++at) {
        if (values[at] == NO_VALUE) {
            error_prefix(error, "the expression for %s in %s's %s ", names[at], game->name,
                         is_verdict ? "GAME_VERDICT" : "GAME_DERIVED");
            break;
        }
    }
    return ok;
}

bool game_derive(const struct game *game, const uint8_t *state, int64_t *derived,
                 struct error *error)
{
    return game->derived_count == 0 || evaluate(game, state, false, derived, error);
}

bool game_column_values(const struct game *game, const uint8_t *state, int64_t *values,
                        struct error *error)
{
    const size_t stored = game->column_count - game->derived_count;
    for (size_t at = 0; at < stored; ++at) {
        values[at] = field_get(game->columns[at].field, game->columns[at].index, state);
    }
    return game_derive(game, state, values + stored, error);
}

bool game_printed_line(const struct game *game, const uint8_t *state, uint8_t *codes)
{
    lend_state(game, state);
    const uint8_t *const line = game->module->game->printed();
    if (line != NULL) {
        memcpy(codes, line, SCREEN_COLUMNS);
    }
    take_state_back(game);
    return line != NULL;
}

bool game_verdict_values(const struct game *game, const uint8_t *state,
                         struct verdict_values *verdict, struct error *error)
{
    verdict->count = count_names(game->module->game->verdict_names);
    for (size_t at = 0; at < verdict->count; ++at) {
        snprintf(verdict->names[at], FIELD_NAME_SIZE, "%s", game->module->game->verdict_names[at]);
    }
    return evaluate(game, state, true, verdict->values, error);
}
