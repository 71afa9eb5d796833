/* lanes' packer: the kinds of fighter, and the waves that they come in. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include <twin64/text.h>

#include "art.h"
#include "packer.h"

enum {
    LOOK_SHAPES = ART_PEOPLE_PUNK - ART_PEOPLE_HERO,
    MAX_RISES = 7
};

uint8_t lanes_find_named(struct pack *pack, const cJSON *root, const char *list, const cJSON *name)
{
    const char *const text = pack_string(pack, name);
    const cJSON *const elements = pack_optional(root, list);
    uint8_t place = 0;
    const cJSON *element = NULL;
    cJSON_ArrayForEach(element, elements)
    {
        if (strcasecmp(pack_string(pack, pack_member(pack, element, "name")), text) == 0) {
            return place;
        }
        ++place;
    }
    pack_fail(pack, name, "none of the %s is named '%s'", list, text);
}

void lanes_check_name(struct pack *pack, const cJSON *root, const char *list, const cJSON *element,
                      uint8_t place)
{
    const cJSON *const name = pack_member(pack, element, "name");
    if (lanes_find_named(pack, root, list, name) != place) {
        pack_fail(pack, name, "another of the %s has that name", list);
    }
}

/* Set to the right, against the health bar. */
static void read_name(struct pack *pack, const cJSON *item, uint8_t *codes)
{
    const char *const name = pack_string(pack, item);
    const size_t length = strlen(name);
    if (length == 0 || length > NAME_SIZE) {
        pack_fail(pack, item, "a name has 1 to %d plain ASCII characters", NAME_SIZE);
    }
    memset(codes, ' ', NAME_SIZE);
    for (size_t at = 0; at < length; ++at) {
        const int character = toupper((unsigned char)name[at]);
        if (character < ' ' || character > '_') {
            pack_fail(pack, item, "the font lacks character %zu of this name", at + 1);
        }
        codes[NAME_SIZE - length + at] = SCREEN_CODE(character);
    }
}

static void read_fighter(struct pack *pack, const cJSON *item, uint8_t kind)
{
    read_name(pack, pack_member(pack, item, "name"), data.kind_name + (size_t)kind * NAME_SIZE);
    const size_t look = pack_choice(pack, pack_member(pack, item, "look"), "hero punk ninja brute");
    data.kind_look[kind] = (uint8_t)(look * LOOK_SHAPES);
    data.kind_shirt[kind] = pack_colour(pack, pack_member(pack, item, "shirt"));
    data.kind_trousers[kind] = pack_colour(pack, pack_member(pack, item, "trousers"));
    data.kind_health[kind] = pack_byte(pack, item, "health", 1, MAX_HEALTH);
    data.kind_damage[kind] = pack_byte(pack, item, "damage", 0, MAX_HEALTH);
    data.kind_reel[kind] = pack_byte_or(pack, item, "reel", 0, UINT8_MAX, 20);
    data.kind_speed[kind] = pack_byte_or(pack, item, "speed", 1, MAX_SPEED, 4);
    data.kind_wind_up[kind] = pack_byte_or(pack, item, "wind_up", 0, UINT8_MAX, 20);
    data.kind_cunning[kind] = (uint8_t)(pack_byte_or(pack, item, "cunning", 0, 100, 0) * 255 / 100);
    data.kind_rises[kind] = pack_byte_or(pack, item, "rises", 0, MAX_RISES, 0);

    const int64_t points = pack_number_or(pack, item, "points", 0, 1000, 0);
    if (points % 100 != 0) {
        pack_fail(pack, pack_member(pack, item, "points"), "points come in hundreds");
    }
    data.kind_hundreds[kind] = (uint8_t)(points / 100);
}

void lanes_pack_fighters(struct pack *pack, const cJSON *root)
{
    const cJSON *const fighters = pack_member(pack, root, "fighters");
    pack_array(pack, fighters, 1, MAX_KINDS, "fighters");
    uint8_t kind = 0;
    for (const cJSON *item = fighters->child; item != NULL; item = item->next, ++kind) {
        pack_object(
            pack, item,
            "name look shirt trousers health damage reel speed wind_up cunning points rises");
        read_fighter(pack, item, kind);
        lanes_check_name(pack, root, "fighters", item, kind);
    }
}

void lanes_pack_waves(struct pack *pack, const cJSON *root, uint8_t enemy_actors)
{
    const cJSON *const waves = pack_member(pack, root, "waves");
    data.wave_count = (uint8_t)pack_array(pack, waves, 1, MAX_WAVES, "waves");
    uint8_t wave = 0;
    uint8_t listed = 0;
    for (const cJSON *item = waves->child; item != NULL; item = item->next, ++wave) {
        pack_object(pack, item, "street at_once enemies");
        data.wave_street[wave] =
            lanes_find_named(pack, root, "streets", pack_member(pack, item, "street"));
        data.wave_at_once[wave] = pack_byte_or(pack, item, "at_once", 1, UINT8_MAX, enemy_actors);
        if (data.wave_at_once[wave] > enemy_actors) {
            pack_fail(pack, pack_member(pack, item, "at_once"),
                      "too many enemies at once: %d of the actors are enemies", enemy_actors);
        }
        const cJSON *const enemies = pack_member(pack, item, "enemies");
        if (listed + pack_array(pack, enemies, 1, SIZE_MAX, "enemies") > MAX_ROSTER) {
            pack_fail(pack, enemies, "too many enemies: the waves may have %d in all", MAX_ROSTER);
        }
        for (const cJSON *enemy = enemies->child; enemy != NULL; enemy = enemy->next) {
            const uint8_t kind = lanes_find_named(pack, root, "fighters", enemy);
            data.roster[listed++] = kind;
            data.wave_has_boss[wave] |= data.kind_rises[kind] != 0;
        }
        data.wave_end[wave] = listed;
    }
}
