/* The table of actions, occurrences and dead ends. */

#include "base/memory.h"
#include "packer.h"

enum {
    MAX_ROW_SIZE = 255,
    /* The echo, or a name and a colon for ALL; an ending's three; and the notes. */
    SAID_AROUND_A_ROW = 5 + NOTE_COUNT
};

struct row {
    struct world *world;
    uint8_t verb;
    uint8_t noun;
    uint16_t offset;
    size_t said; /* texts, at most */
    size_t size;
    uint8_t codes[MAX_ROW_SIZE];
};

/* In the order of enum operation. */
static const char *const conditions[] = {"at",  "carried", "here", "in_reach",
                                         "set", "clear",   "dark"};
static const char *const commands[] = {"say", "go", "set", "give", "destroy", "score", "swap"};

/* Two for each thing in a list, a full stop for each list, the room and its exits. */
static size_t texts_in_look(void)
{
    size_t said = 3;
    for (size_t thing = 0; thing < data.thing_count; ++thing) {
        said += data.thing_kind[thing] != KIND_SCENERY ? 2 : 0;
        said += data.thing_kind[thing] == KIND_CONTAINER;
    }
    return said;
}

static void put(struct row *row, const cJSON *item, uint8_t code)
{
    if (row->size == MAX_ROW_SIZE) {
        pack_fail(row->world->pack, item, "an action may have %d conditions and commands at most",
                  MAX_ROW_SIZE / 2);
    }
    row->codes[row->size++] = code;
}

static uint8_t read_operand(struct world *world, enum operation operation, const cJSON *item)
{
    switch (operation) {
    case IF_AT:
    case DO_GO:
        return names_find(world, &world->rooms, item);
    case IF_SET:
    case IF_CLEAR:
    case DO_SET:
        return names_find(world, &world->flags, item);
    case IF_DARK:
        return pack_boolean(world->pack, item);
    case DO_SAY:
        return prose_read(world, item, PROSE_PARAGRAPH);
    case DO_SCORE:
        return (uint8_t)pack_number(world->pack, item, 1, MAX_SCORE);
    default:
        return names_find(world, &world->things, item);
    }
}

static void put_operation(struct row *row, enum operation operation, const cJSON *operand)
{
    const uint8_t value = read_operand(row->world, operation, operand);
    if (operation == DO_GIVE && data.thing_kind[value] == KIND_CONTAINER) {
        pack_fail(row->world->pack, operand, "a container is fixed, and cannot be given");
    }
    put(row, operand, (uint8_t)operation);
    put(row, operand, value);
}

static void put_places(struct row *row, const cJSON *places)
{
    struct world *const world = row->world;
    if (!cJSON_IsObject(places)) {
        pack_fail(world->pack, places, "expected an object, with a room for each thing");
    }
    for (const cJSON *item = places->child; item != NULL; item = item->next) {
        uint8_t thing = 0;
        if (!names_has(&world->things, item->string, &thing)) {
            pack_fail(world->pack, item, "there is no thing '%s' in \"things\"", item->string);
        }
        put(row, item, IF_LIES);
        put(row, item, thing);
        put(row, item, names_find(world, &world->rooms, item));
    }
}

static void put_conditions(struct row *row, const cJSON *object)
{
    pack_object(row->world->pack, object, "at carried here in_reach set clear dark lies");
    for (size_t at = 0; at < COUNT_OF(conditions); ++at) {
        const cJSON *const given = pack_optional(object, conditions[at]);
        if (cJSON_IsArray(given) && at != IF_AT) {
            for (const cJSON *item = first_of(given); item != NULL; item = item->next) {
                put_operation(row, (enum operation)at, item);
            }
        } else if (given != NULL) {
            put_operation(row, (enum operation)at, given);
        }
    }
    if (pack_optional(object, "lies") != NULL) {
        put_places(row, pack_optional(object, "lies"));
    }
}

/* {"say": "..."} and the like, or the string "look" or "win". */
static void put_command(struct row *row, const cJSON *item)
{
    struct pack *const pack = row->world->pack;
    if (cJSON_IsString(item)) {
        const size_t operation = DO_LOOK + pack_choice(pack, item, "look win");
        row->said += operation == DO_LOOK ? texts_in_look() : 0;
        put(row, item, (uint8_t)operation);
        return;
    }
    pack_object(pack, item, "say go set give destroy score swap");
    const size_t size = row->size;
    for (size_t operation = DO_SAY; operation < DO_LOOK; ++operation) {
        const cJSON *const operand = pack_optional(item, commands[operation - DO_SAY]);
        if (operand != NULL && row->size != size) {
            pack_fail(pack, item, "two commands: give each an object of its own, in their order");
        } else if (operand != NULL && operation == DO_SWAP) {
            pack_array(pack, operand, 2, 2, "things");
            put_operation(row, DO_SWAP, operand->child);
            put(row, operand, read_operand(row->world, DO_SWAP, operand->child->next));
        } else if (operand != NULL) {
            row->said += operation == DO_SAY;
            put_operation(row, (enum operation)operation, operand);
        }
    }
    if (row->size == size) {
        pack_fail(pack, item, "expected a command, such as {\"say\": \"Done.\"}");
    }
}

static uint8_t read_verb(struct world *world, const cJSON *item)
{
    const uint8_t verb = names_find(world, &world->verbs, item);
    if (verb >= VERB_SAVE && verb <= VERB_AGAIN) {
        pack_fail(world->pack, item, "'%s' is no turn, so it never comes to the table",
                  item->valuestring);
    }
    return verb;
}

/* Any noun if it is absent, and none if it is empty. */
static uint8_t read_noun(struct world *world, const cJSON *item)
{
    if (item == NULL) {
        return ANY_NOUN;
    }
    const uint8_t noun =
        *pack_string(world->pack, item) != '\0' ? names_find(world, &world->nouns, item) : NO_NOUN;
    if (noun == NOUN_IT || noun == NOUN_ALL) {
        pack_fail(world->pack, item, "'%s' stands for other nouns, so it never comes to the table",
                  world->nouns.names[noun]);
    }
    return noun;
}

static void put_rewording(struct row *row, const cJSON *item, const cJSON *as)
{
    struct world *const world = row->world;
    if (pack_optional(item, "do") != NULL) {
        pack_fail(world->pack, item, "an action has \"do\" or \"as\", but not both");
    }
    pack_array(world->pack, as, 1, 2, "words");
    put(row, as, DO_AS);
    put(row, as, read_verb(world, as->child));
    put(row, as, read_noun(world, as->child->next));
}

static void put_commands(struct row *row, const cJSON *list)
{
    pack_array(row->world->pack, list, 1, SIZE_MAX, "commands");
    for (const cJSON *command = first_of(list); command != NULL; command = command->next) {
        put_command(row, command);
    }
}

/* The three lists of a world's file. */
struct list {
    const char *key;
    const char *row_keys;
    uint8_t verb; /* that its rows are filed under, unless they have their own */
    bool is_of_actions;
};

static const struct list lists[] = {{"actions", "verb noun if do as", NO_VERB, true},
                                    {"occurrences", "if do", OCCURRENCES, false},
                                    {"dead_ends", "if text", DEAD_ENDS, false}};

static void read_row(struct row *row, const cJSON *item, const struct list *list)
{
    struct pack *const pack = row->world->pack;
    pack_object(pack, item, list->row_keys);
    row->verb = list->verb;
    if (list->is_of_actions) {
        row->verb = read_verb(row->world, pack_member(pack, item, "verb"));
        row->noun = read_noun(row->world, pack_optional(item, "noun"));
    }
    if (pack_optional(item, "if") != NULL || row->verb == DEAD_ENDS) {
        put_conditions(row, pack_member(pack, item, "if"));
    }
    if (pack_optional(item, "as") != NULL) {
        put_rewording(row, item, pack_optional(item, "as"));
    } else if (row->verb == DEAD_ENDS) {
        row->said = 1;
        put_operation(row, DO_SAY, pack_member(pack, item, "text"));
    } else {
        put_commands(row, pack_member(pack, item, "do"));
    }
    put(row, item, END_OF_ACTION);
    row->offset = store_append(row->world, item, row->codes, row->size);
}

struct table {
    struct row rows[MAX_ACTIONS];
    size_t count;
    size_t said_by_action; /* the one that says most */
    size_t said_by_occurrences;
};

static void read_rows(struct world *world, struct table *table, const struct list *kind)
{
    const char *const key = kind->key;
    const cJSON *const list = pack_optional(world->root, key);
    if (list != NULL) {
        pack_array(world->pack, list, 0, SIZE_MAX, key);
    }
    for (const cJSON *item = first_of(list); item != NULL; item = item->next) {
        if (table->count == MAX_ACTIONS) {
            pack_fail(world->pack, item, "a world may have %d actions and occurrences at most",
                      MAX_ACTIONS);
        }
        struct row *const row = &table->rows[table->count++];
        row->world = world;
        read_row(row, item, kind);
        if (!kind->is_of_actions) {
            table->said_by_occurrences += row->said;
        } else if (row->said > table->said_by_action) {
            table->said_by_action = row->said;
        }
        if (SAID_AROUND_A_ROW + table->said_by_action + table->said_by_occurrences > QUEUE_SIZE) {
            pack_fail(world->pack, item,
                      "with this, one turn could say more than %d texts (a look counts as %zu)",
                      QUEUE_SIZE - NOTE_COUNT, texts_in_look());
        }
    }
}

void pack_actions(struct world *world)
{
    _Static_assert(SAID_AROUND_A_ROW + 1 + 3 + 3 * MAX_THINGS <= QUEUE_SIZE, "a look must fit");
    struct table *const table = pack_memory(world->pack, 1, sizeof *table);
    table->said_by_action = 1 + texts_in_look(); /* no built-in verb says more */
    for (size_t at = 0; at < COUNT_OF(lists); ++at) {
        read_rows(world, table, &lists[at]);
    }
    uint8_t count = 0;
    for (size_t verb = 0; verb < MAX_VERBS; ++verb) {
        for (const struct row *row = table->rows; row < table->rows + table->count; ++row) {
            if (row->verb == verb) {
                data.action_noun[count] = row->noun;
                data.action_at[count++] = row->offset;
            }
        }
        data.first_action[verb + 1] = count;
    }
}

bool actions_can_look_at(uint8_t room, uint8_t noun)
{
    for (size_t row = data.first_action[VERB_LOOK]; row < data.first_action[VERB_LOOK + 1]; ++row) {
        /* A row's room, if it has one, is its first condition. */
        const uint8_t *const first = data.store + data.action_at[row];
        if (data.action_noun[row] == noun &&
            (room == NOWHERE || first[0] != IF_AT || first[1] == room)) {
            return true;
        }
    }
    return false;
}
