/* Seeded noise for all the art. */
#include "chaos.h"

#include "base/random.h"
#include "pack/pack.h"

static void fill(struct random *random, uint8_t *bytes, size_t count)
{
    for (size_t at = 0; at < count; ++at) {
        bytes[at] = (uint8_t)random_next(random);
    }
}

void game_pack(struct pack *pack, const cJSON *root)
{
    pack_object(pack, root, "seed tallest idle_loops");
    struct random random = {pack_byte(pack, root, "seed", 0, UINT8_MAX)};
    const uint8_t tallest = pack_byte(pack, root, "tallest", 1, VCS_LINES);
    fill(&random, data.rows, VCS_ROWS);
    fill(&random, data.look_colour, VCS_LOOKS);
    fill(&random, data.playfield_0 + VCS_SETUP, VCS_LINES);
    fill(&random, data.playfield_1 + VCS_SETUP, VCS_LINES);
    fill(&random, data.playfield_2 + VCS_SETUP, VCS_LINES);
    fill(&random, data.noise, sizeof data.noise);
    for (size_t at = 0; at < sizeof data.digits; ++at) {
        data.digits[at] = (uint8_t)(random_below(&random, 8) * 0x11);
    }
    for (size_t look = 0; look < VCS_LOOKS; ++look) {
        data.look_start[look] = (uint8_t)random_below(&random, VCS_ROWS + 1U - tallest);
        data.look_end[look] = (uint8_t)(data.look_start[look] + 1 + random_below(&random, tallest));
    }
    data.setup = VCS_SETUP;
    data.skip = VCS_SKIP;
    if (pack_optional(root, "idle_loops") != NULL) {
        data.idle_loops = pack_byte(pack, root, "idle_loops", 1, UINT8_MAX);
    }
}
