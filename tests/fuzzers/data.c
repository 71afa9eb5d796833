/* Data files, through each bundled game's packer and the generic one. */
#include <string.h>

#include "base/folder.h"
#include "fuzzers/support.h"
#include "subject/generic_pack.h"

static void pack_game(struct pack *pack, const cJSON *root, void *context)
{
    const struct module *const module = ((const struct game *)context)->module;
    memset(module->game->data, 0, module->game->data_size);
    if (module->pack != NULL) {
        module->pack(pack, root);
    }
}

/* dot has no data, but its state has a field of every kind. */
static void pack_every_kind(struct pack *pack, const cJSON *root, void *context)
{
    const struct layout *const layout = &((const struct game *)context)->state;
    pack_generic(pack, root, layout, pack_memory(pack, layout->size, 1));
}

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    const char *const path = fuzz_file("data.json", bytes, size);
    char **const names = folder_list(SOURCE_FOLDER "/model/games");
    struct error error;
    for (char **name = names; *name != NULL; ++name) {
        char *const module = memory_printf("games/%s", *name);
        pack_file(path, pack_game, fuzz_game(module), NULL, &error);
        free(module);
    }
    folder_free_list(names);
    pack_file(path, pack_every_kind, fuzz_game("tests/games/dot"), NULL, &error);
    return 0;
}
