/* Map files, with a game that has every kind of field and with none. */
#include "subject/map.h"
#include "fuzzers/support.h"

FUZZ_AS_JSON

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size)
{
    struct error error;
    const char *const path = fuzz_file("map.json", bytes, size);
    const struct json_file file = {path, json_read(path, &error)};
    const struct labels labels = {"labels", NULL,
                                  (struct label[]){{"px_lo", 2, 1},
                                                   {"px_hi", 4, 2},
                                                   {"py", 5, 3},
                                                   {"dx", 6, 4},
                                                   {"points", 8, 5},
                                                   {"crumbs", 0xFFFC, 6}},
                                  6, 6};
    for (int has_game = 0; file.root != NULL && has_game < 2; ++has_game) {
        struct map map;
        struct dump *const dump = dump_new();
        if (map_make(&map, &file, &labels, has_game ? fuzz_game("tests/games/dot") : NULL,
                     &error)) {
            map_cover(&map, dump);
            memset(dump->memory, 0xFF, sizeof dump->memory);
            for (size_t at = 0; at < map.count; ++at) {
                variable_read(&map.variables[at], dump);
            }
        }
        dump_free(dump);
        map_free(&map);
    }
    cJSON_Delete(file.root);
    return 0;
}
