/* The packer of starwatch's worlds: the whole file, and its rooms, things, flags and ranks. */
#include <string.h>

#include "packer.h"

static uint8_t read_picture_name(struct world *world, const cJSON *object, const char *key)
{
    const cJSON *const name = pack_optional(object, key);
    return name != NULL ? names_find(world, &world->pictures, name) : 0;
}

static void read_exits(struct world *world, const cJSON *item, uint8_t room)
{
    const cJSON *const exits = pack_optional(item, "exits");
    if (exits != NULL) {
        pack_object(world->pack, exits, "north south east west up down");
    }
    const char *listed = "";
    for (size_t side = 0; side < DIRECTION_COUNT; ++side) {
        const char *const direction = world->nouns.names[NOUN_NORTH + side];
        const cJSON *const to = pack_optional(exits, direction);
        if (to != NULL) {
            data.exits[room * DIRECTION_COUNT + side] = names_find(world, &world->rooms, to);
            listed = prose_format(world, "%s %.1s", listed, direction);
        }
    }
    if (*listed != '\0') {
        listed = prose_format(world, "%s%s.", reply_label(world, "exits", "Exits:"), listed);
        data.room_exits_text[room] = prose_make(world, item, PROSE_PARAGRAPH, listed);
    }
}

/* Its "name", or else its key. */
static uint8_t read_name(struct world *world, const cJSON *item, enum prose_form form)
{
    const cJSON *const name = pack_optional(item, "name");
    return name != NULL ? prose_read(world, name, form)
                        : prose_make(world, item, form, item->string);
}

static void read_room(struct world *world, const cJSON *item, uint8_t room)
{
    pack_object(world->pack, item, "name text exits dark picture scenery");
    data.room_heading[room] = read_name(world, item, PROSE_HEADING);
    data.room_text[room] =
        prose_read(world, pack_member(world->pack, item, "text"), PROSE_PARAGRAPH);
    data.room_is_dark[room] = pack_flag(world->pack, item, "dark");
    data.room_picture[room] = read_picture_name(world, item, "picture");
    read_exits(world, item, room);
}

static uint8_t read_kind(struct world *world, const cJSON *item)
{
    pack_object(world->pack, item, "name noun kind text holds parts light room inside carried");
    const cJSON *const kind = pack_optional(item, "kind");
    return kind != NULL
               ? (uint8_t)pack_choice(world->pack, kind, "portable container fixed scenery")
               : KIND_PORTABLE;
}

static void read_thing(struct world *world, const cJSON *item, uint8_t thing)
{
    struct pack *const pack = world->pack;
    const cJSON *const noun = pack_member(pack, item, "noun");
    const cJSON *const text = pack_optional(item, "text");
    const cJSON *const holds = pack_optional(item, "holds");
    data.thing_noun[thing] = names_find(world, &world->nouns, noun);
    if (data.thing_noun[thing] < FIRST_OWN_NOUN) {
        pack_fail(pack, noun, "'%s' is the engine's own, and can name no thing", noun->valuestring);
    }
    data.thing_kind[thing] = read_kind(world, item);
    if (data.thing_kind[thing] != KIND_SCENERY) {
        data.thing_name[thing] = read_name(world, item, PROSE_PIECE);
    } else {
        data.thing_name[thing] = prose_make(world, noun, PROSE_PIECE, noun->valuestring);
    }
    data.thing_text[thing] = text ? prose_read(world, text, PROSE_PARAGRAPH) : SAY_NOTHING_SPECIAL;
    if (pack_flag(world->pack, item, "light")) {
        data.lights[data.light_count++] = thing;
    }
    if (data.thing_kind[thing] == KIND_CONTAINER) {
        const char *const opening = holds != NULL
                                        ? prose_format(world, "%s ", prose_of(world, holds))
                                        : prose_format(world, "The %s holds ", noun->valuestring);
        data.thing_holds_text[thing] =
            prose_make(world, holds ? holds : noun, PROSE_PIECE, opening);
    } else if (holds != NULL) {
        pack_fail(pack, holds, "only a container holds things");
    }
}

static uint8_t read_start(struct world *world, const cJSON *item, uint8_t thing)
{
    const cJSON *const room = pack_optional(item, "room");
    const cJSON *const inside = pack_optional(item, "inside");
    const bool is_carried = pack_flag(world->pack, item, "carried");
    if ((room != NULL) + (inside != NULL) + is_carried > 1) {
        pack_fail(world->pack, item,
                  "a thing starts in one place: \"room\", \"inside\" or \"carried\"");
    }
    if (room != NULL) {
        return names_find(world, &world->rooms, room);
    }
    if (inside == NULL) {
        return is_carried ? CARRIED : NOWHERE;
    }
    const uint8_t container = names_find(world, &world->things, inside);
    if (data.thing_kind[container] != KIND_CONTAINER) {
        pack_fail(world->pack, inside, "'%s' is not a container", inside->valuestring);
    }
    if (data.thing_kind[thing] == KIND_CONTAINER) {
        pack_fail(world->pack, inside, "a container cannot start inside one");
    }
    return INSIDE | container;
}

static void read_rooms(struct world *world)
{
    pack_member(world->pack, world->root, "rooms");
    const cJSON *const rooms = names_section(world, "rooms");
    /* All the names first, since an exit may lead to a later room. */
    for (const cJSON *item = rooms->child; item != NULL; item = item->next) {
        names_add(world, &world->rooms, item, item->string);
    }
    for (const cJSON *item = rooms->child; item != NULL; item = item->next) {
        read_room(world, item, ++data.room_count);
    }
}

static void read_things(struct world *world)
{
    const cJSON *const things = names_section(world, "things");
    const cJSON *items[MAX_THINGS] = {0};
    /* The containers get the first numbers. */
    for (int pass = 0; pass < 2; ++pass) {
        data.container_count = data.thing_count;
        for (const cJSON *item = first_of(things); item != NULL; item = item->next) {
            if ((read_kind(world, item) == KIND_CONTAINER) == (pass == 0)) {
                read_thing(world, item, names_add(world, &world->things, item, item->string));
                items[data.thing_count++] = item;
            }
        }
    }
    for (uint8_t thing = 0; thing < data.thing_count; ++thing) {
        data.thing_start[thing] = read_start(world, items[thing], thing);
    }
}

static void read_flags(struct world *world)
{
    const cJSON *const flags = pack_optional(world->root, "flags");
    if (flags != NULL) {
        data.flag_count = (uint8_t)pack_array(world->pack, flags, 0, MAX_FLAGS, "flags");
    }
    for (const cJSON *item = first_of(flags); item != NULL; item = item->next) {
        names_add(world, &world->flags, item, pack_string(world->pack, item));
    }
}

/* The file lists them from the lowest, and the engine from the highest. */
static void read_ranks(struct world *world)
{
    struct pack *const pack = world->pack;
    const cJSON *const ranks = pack_member(pack, world->root, "ranks");
    size_t rank = pack_array(pack, ranks, 1, MAX_RANKS, "ranks");
    int lowest = 0;
    for (const cJSON *item = ranks->child; item != NULL; item = item->next) {
        const cJSON *const name = pack_member(pack, pack_object(pack, item, "score name"), "name");
        const uint8_t score = pack_byte(pack, item, "score", 0, world->max_score);
        if (score < lowest || (item == ranks->child && score != 0)) {
            pack_fail(pack, item, "the ranks' scores must begin at 0 and rise");
        }
        lowest = score + 1;
        data.rank_score[--rank] = score;
        data.rank_text[rank] =
            prose_make(world, name, PROSE_PARAGRAPH,
                       prose_format(world, "%s %s.", reply_label(world, "rank", "Rank:"),
                                    prose_of(world, name)));
    }
}

static uint32_t hash_bytes(uint32_t hash, const uint8_t *bytes, size_t count)
{
    for (size_t at = 0; at < count; ++at) {
        hash = hash_byte(hash, bytes[at]);
    }
    return hash;
}

/* Of all that gives a saved position its meaning. Prose, pictures and words are free to change. */
static void store_hash(const struct world *world)
{
    uint32_t hash = names_hash(&world->rooms, HASH_START);
    hash = names_hash(&world->things, hash);
    hash = names_hash(&world->flags, hash);
    hash = hash_bytes(hash, data.exits, (data.room_count + 1U) * DIRECTION_COUNT);
    hash = hash_bytes(hash, data.thing_kind, data.thing_count);
    hash = hash_bytes(hash, data.thing_start, data.thing_count);
    for (size_t at = 0; at < HASH_SIZE; ++at) {
        data.hash[at] = (uint8_t)(hash >> 8 * at);
    }
}

static void read_settings(struct world *world)
{
    struct pack *const pack = world->pack;
    const cJSON *const root = world->root;
    data.start_room = names_find(world, &world->rooms, pack_member(pack, root, "start"));
    data.carry_limit = pack_byte_or(pack, root, "carry_limit", 1, MAX_THINGS, MAX_THINGS);
    data.room_heading[NOWHERE] = prose_read(world, pack_member(pack, root, "name"), PROSE_HEADING);
    data.room_picture[NOWHERE] = read_picture_name(world, root, "title_picture");
    data.dark_picture = read_picture_name(world, root, "dark_picture");
    data.splits_frames = pack_flag(world->pack, root, "split_frames");
    pack_save_name(pack, pack_member(pack, root, "save_name"), data.save_name);
}

void game_pack(struct pack *pack, const cJSON *root)
{
    pack_object(pack, root,
                "name save_name start max_score carry_limit split_frames title_picture "
                "dark_picture replies verbs nouns skipped separators adjectives figurative flags "
                "rooms things scenery actions occurrences dead_ends ranks sounds pictures");
    struct world *const world = pack_memory(pack, 1, sizeof *world);
    *world = (struct world){.pack = pack,
                            .root = root,
                            .rooms = {"room", .first = 1, .count = 1, .limit = MAX_ROOMS},
                            .things = {"thing", .limit = MAX_THINGS},
                            .flags = {"flag", .limit = MAX_FLAGS},
                            .verbs = {"verb", .first = 1, .count = 1, .limit = MAX_VERBS - 1},
                            .nouns = {"noun", .first = 1, .count = 1, .limit = MAX_NOUNS},
                            .pictures = {"picture", .first = 1, .count = 1, .limit = MAX_PICTURES},
                            .max_score = pack_byte(pack, root, "max_score", 0, MAX_SCORE),
                            .store_size = 1};
    pack_replies(world);
    pack_words(world);
    pack_pictures(world);
    read_flags(world);
    read_rooms(world);
    read_things(world);
    read_ranks(world);
    read_settings(world);
    pack_scenery(world);
    pack_word_table(world);
    pack_notes(world);
    pack_actions(world);
    pack_sounds(world);
    pack_pairs(world);
    store_hash(world);
    warn_of_unknown_nouns(world);
}
