/* What descriptions name and the rules do not track: a room's scenery, and a thing's parts. */
#include <string.h>

#include "packer.h"

struct list {
    struct world *world;
    size_t size;
    uint8_t bytes[(MAX_NOUNS + MAX_THINGS) * SCENERY_SIZE + 1];
};

/* One entry for each of the words, which spaces separate. */
static void add_entries(struct list *list, const cJSON *item, const char *words, uint8_t text,
                        uint8_t way)
{
    struct world *const world = list->world;
    while (*(words += strspn(words, " ")) != '\0') {
        const int length = (int)strcspn(words, " ");
        const uint8_t noun =
            words_add_noun(world, item, prose_format(world, "%.*s", length, words));
        if (list->size + SCENERY_SIZE >= sizeof list->bytes) {
            pack_fail(world->pack, item, "one list of scenery may have %zu words at most",
                      sizeof list->bytes / SCENERY_SIZE);
        }
        const uint8_t entry[SCENERY_SIZE] = {noun, text, way};
        memcpy(list->bytes + list->size, entry, sizeof entry);
        list->size += SCENERY_SIZE;
        words += length;
    }
}

static uint8_t read_way(struct world *world, const cJSON *item, uint8_t room)
{
    const size_t side = pack_choice(world->pack, item, "north south east west up down");
    if (data.exits[room * DIRECTION_COUNT + side] == NOWHERE) {
        pack_fail(world->pack, item, "there is no exit that way");
    }
    return (uint8_t)(NOUN_NORTH + side);
}

/* Each key is some words, and its value a text, or an object with a text and a way. */
static void add_scenery(struct list *list, const cJSON *scenery, uint8_t room, uint8_t usual_way)
{
    struct world *const world = list->world;
    if (scenery != NULL && !cJSON_IsObject(scenery)) {
        pack_fail(world->pack, scenery, "expected an object, with a text for each key's words");
    }
    for (const cJSON *item = first_of(scenery); item != NULL; item = item->next) {
        const cJSON *text = item;
        uint8_t way = usual_way;
        if (cJSON_IsObject(item) && room != NOWHERE) {
            text = pack_optional(pack_object(world->pack, item, "text way"), "text");
            way = read_way(world, pack_member(world->pack, item, "way"), room);
        }
        add_entries(list, item, item->string,
                    text != NULL ? prose_read(world, text, PROSE_PARAGRAPH) : SAY_NOTHING_SPECIAL,
                    way);
    }
}

/* The store's first byte is 0, and so an empty list. */
static void store_list(struct list *list, const cJSON *item, uint8_t room)
{
    if (list->size != 0) {
        list->bytes[list->size++] = NO_NOUN;
        data.scenery_at[room] = store_append(list->world, item, list->bytes, list->size);
    }
    list->size = 0;
}

/* LOOK at a part describes the thing. */
static void add_parts(struct list *list, const cJSON *item)
{
    const cJSON *const parts = pack_optional(item, "parts");
    uint8_t thing = 0;
    if (parts != NULL && names_has(&list->world->things, item->string, &thing)) {
        if (cJSON_IsString(parts)) {
            add_entries(list, parts, parts->valuestring, data.thing_text[thing], PART_OF | thing);
        } else {
            add_scenery(list, parts, NOWHERE, PART_OF | thing);
        }
    }
}

void pack_scenery(struct world *world)
{
    struct list list = {.world = world};
    uint8_t room = NOWHERE;
    for (const cJSON *item = first_of(pack_optional(world->root, "rooms")); item != NULL;
         item = item->next) {
        add_scenery(&list, pack_optional(item, "scenery"), ++room, NO_NOUN);
        store_list(&list, item, room);
    }
    for (const cJSON *item = first_of(pack_optional(world->root, "things")); item != NULL;
         item = item->next) {
        add_parts(&list, item);
    }
    add_scenery(&list, pack_optional(world->root, "scenery"), NOWHERE, NO_NOUN);
    store_list(&list, world->root, NOWHERE);
}

static bool list_has(uint8_t room, uint8_t noun)
{
    const uint8_t *entry = data.store + data.scenery_at[room];
    while (entry[SCENERY_NOUN] != NO_NOUN && entry[SCENERY_NOUN] != noun) {
        entry += SCENERY_SIZE;
    }
    return entry[SCENERY_NOUN] != NO_NOUN;
}

bool scenery_has(uint8_t room, uint8_t noun)
{
    for (uint8_t each = NOWHERE; each <= data.room_count; ++each) {
        if ((each == NOWHERE || each == room || room == NOWHERE) && list_has(each, noun)) {
            return true;
        }
    }
    return false;
}
