#include "subject/music/memory_map.h"

#include <stdlib.h>
#include <string.h>

#include <twin64/chips.h>
#include <twin64/port.h>

enum {
    PAGE = 256,
    PRG_START = 0x0801,
    VECTORS = 0xFFFA,
    METER_SIZE = 0x0A00,
    LEAST_PROGRAM = 0x2000, /* the port and the smallest of games */
    AMPLE_PROGRAM = 0x6000, /* enough not to look for a better bank */
    LEAST_ZERO_PAGE = 48    /* cc65's and the port's */
};

static const char *const symbol_names[MAP_SYMBOL_COUNT] = {[MAP_BANK] = "__BANK__",
                                                           [MAP_MUSIC] = "__MUSIC__",
                                                           [MAP_PROGRAM] = "__PROGRAM__",
                                                           [MAP_PROGRAM_END] = "__PROGRAM_END__",
                                                           [MAP_METER] = "__METER__",
                                                           [MAP_HIGH_END] = "__HIGH_END__",
                                                           [MAP_STACK_SIZE] = "__STACKSIZE__",
                                                           [MAP_STACK_END] = "__STACKSTART__",
                                                           [MAP_ZERO_PAGE] = "__ZERO_PAGE__",
                                                           [MAP_ZERO_PAGE_END] =
                                                               "__ZERO_PAGE_END__"};

struct span {
    uint32_t first;
    uint32_t end;
    const char *name;
};

/* What is taken so far. */
struct spans {
    struct span items[12];
    size_t count;
};

static bool overlap(struct span one, struct span other)
{
    return one.first < other.end && other.first < one.end;
}

static const struct span *find_overlap(const struct spans *taken, struct span wanted)
{
    for (size_t at = 0; at < taken->count; ++at) {
        if (overlap(taken->items[at], wanted)) {
            return &taken->items[at];
        }
    }
    return NULL;
}

/* The text that follows the symbol's name and `mark`, or NULL. */
static const char *find_symbol(const char *text, enum map_symbol symbol, char mark)
{
    char *const wanted = memory_printf("%s%c", symbol_names[symbol], mark);
    const char *const found = strstr(text, wanted);
    const size_t length = strlen(wanted);
    free(wanted);
    return found != NULL ? found + length : NULL;
}

static bool read_config(struct memory_map *map, const char *config, struct error *error)
{
    for (enum map_symbol symbol = 0; symbol < MAP_SYMBOL_COUNT; ++symbol) {
        const char *const entry = find_symbol(config, symbol, ':');
        const char *const value = entry != NULL ? strpbrk(entry, "$;") : NULL;
        if (value == NULL || (*value != '$' && symbol != MAP_MUSIC)) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "cannot be placed: the game's CONFIG lacks the weak symbol %s, with a "
                        "value in hex. Start from a new copy of c64.cfg",
                        symbol_names[symbol]);
        }
        map->at[symbol] = (uint32_t)strtoul(value + 1, NULL, 16);
    }
    return true;
}

static void apply_choice(struct memory_map *map, const char *options)
{
    for (enum map_symbol symbol = 0; symbol < MAP_SYMBOL_COUNT; ++symbol) {
        const char *const value = find_symbol(options, symbol, '=');
        if (value != NULL) {
            map->at[symbol] = (uint32_t)strtoul(value, NULL, 0);
        }
    }
}

/* The linker needs the game's zero page in one piece, so it gets the widest gap. */
static bool place_zero_page(struct memory_map *map, const struct tune_usage *usage,
                            struct error *error)
{
    const uint32_t limit = map->at[MAP_ZERO_PAGE_END];
    struct span widest = {0};
    uint32_t first = map->at[MAP_ZERO_PAGE];
    for (size_t at = 0; at <= usage->low_count && first < limit; ++at) {
        const uint32_t end =
            at < usage->low_count && usage->low[at] < limit ? usage->low[at] : limit;
        if (end > first && end - first > widest.end - widest.first) {
            widest = (struct span){first, end, NULL};
        }
        first = end < first ? first : end + 1;
    }
    map->at[MAP_ZERO_PAGE] = widest.first;
    map->at[MAP_ZERO_PAGE_END] = widest.end;
    return widest.end - widest.first >= LEAST_ZERO_PAGE ||
           FAIL(error, STATUS_BAD_INPUT,
                "leaves only %u bytes in a row of the zero page below $%02X, and a game needs at "
                "least %d",
                (unsigned)(widest.end - widest.first), (unsigned)limit, LEAST_ZERO_PAGE);
}

/* With a bitmap, the program lies on both sides of the bank. */
static bool has_bitmap(const struct memory_map *map)
{
    return map->at[MAP_PROGRAM] < map->at[MAP_BANK] &&
           map->at[MAP_PROGRAM_END] > map->at[MAP_BANK] + BANK_SIZE;
}

/* The program keeps the larger side of a tune that lies within it. */
static void place_program(struct memory_map *map, struct span tune)
{
    uint32_t *const first = &map->at[MAP_PROGRAM];
    uint32_t *const end = &map->at[MAP_PROGRAM_END];
    if (overlap(tune, (struct span){*first, *end, NULL})) {
        const bool goes_above = has_bitmap(map) ? tune.first < map->at[MAP_BANK]
                                                : tune.first + tune.end < *first + *end;
        *(goes_above ? first : end) = goes_above ? tune.end : tune.first;
    }
    map->copies_tune = tune.first < PRG_START || tune.end > *first;
    map->at[MAP_MUSIC] = map->copies_tune ? *first : tune.first;
}

/* Leaves `wanted` if it is clear, or finds room for it below `limit`, at worst from the program. */
static struct span place_span(struct memory_map *map, struct spans *taken, struct span wanted,
                              uint32_t limit)
{
    const uint32_t size = wanted.end - wanted.first;
    const struct span program = {map->at[MAP_PROGRAM], map->at[MAP_PROGRAM_END], NULL};
    for (uint32_t end = limit; find_overlap(taken, wanted) != NULL || overlap(program, wanted);
         end -= PAGE) {
        if (end < size + PAGE) {
            map->at[MAP_PROGRAM_END] = program.end > size ? program.end - size : 0;
            wanted = (struct span){map->at[MAP_PROGRAM_END], program.end, wanted.name};
            break;
        }
        wanted = (struct span){end - size, end, wanted.name};
    }
    return taken->items[taken->count++] = wanted;
}

static bool place_tune(struct memory_map *map, struct span tune, uint32_t startup_end,
                       struct error *error)
{
    uint32_t *const at = map->at;
    const uint32_t video = at[MAP_BANK] + (uint32_t)BANK_FIRST_OF(has_bitmap(map));
    struct spans taken = {{{0, DRIVE_LOAD_ADDRESS + PAGE, "the system's low memory"},
                           {PRG_START - 1, startup_end, "the start-up code"},
                           {C64_VIC, C64_IO_END, "the chips"},
                           {VECTORS, C64_MEMORY_SIZE, "the interrupt vectors"},
                           {video, at[MAP_BANK] + BANK_SIZE, "the video memory"}},
                          5};
    const struct span *const clash = find_overlap(&taken, tune);
    if (clash != NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "over %s at $%04X-$%04X", clash->name,
                    (unsigned)clash->first, (unsigned)clash->end - 1);
    }
    const uint32_t least = has_bitmap(map) ? BANK_SIZE + LEAST_PROGRAM : LEAST_PROGRAM;
    taken.items[taken.count++] = tune;
    place_program(map, tune);
    const struct span stack = {at[MAP_STACK_END] - at[MAP_STACK_SIZE], at[MAP_STACK_END], "stack"};
    at[MAP_STACK_END] = place_span(map, &taken, stack, C64_VIC).end;
    const struct span meter = {at[MAP_METER], at[MAP_METER] + METER_SIZE, "meter"};
    at[MAP_METER] = place_span(map, &taken, meter, C64_MEMORY_SIZE).first;
    /* UNDER_ROM has what follows the meter, up to the tune. */
    if (at[MAP_METER] != meter.first) {
        at[MAP_HIGH_END] = at[MAP_METER] + METER_SIZE;
    } else if (overlap(tune, (struct span){meter.end, at[MAP_HIGH_END], NULL})) {
        at[MAP_HIGH_END] = tune.first;
    }
    return at[MAP_PROGRAM_END] >= at[MAP_PROGRAM] + least ||
           FAIL(error, STATUS_BAD_INPUT, "which leaves the game no room in one piece");
}

static uint32_t program_room(const struct memory_map *map)
{
    return map->at[MAP_PROGRAM_END] - map->at[MAP_PROGRAM];
}

bool memory_map_plan(struct memory_map *map, const struct tune_usage *usage, const char *config,
                     char *const *choices, size_t choice_count, struct error *error)
{
    struct memory_map defaults = {0};
    if (!read_config(&defaults, config, error) || !place_zero_page(&defaults, usage, error)) {
        return false;
    }
    const struct span tune = {usage->first, usage->end, "the tune"};
    struct error later;
    *map = (struct memory_map){0};
    for (size_t at = 0; at < choice_count && program_room(map) < AMPLE_PROGRAM; ++at) {
        struct memory_map tried = defaults;
        apply_choice(&tried, choices[at]);
        if (place_tune(&tried, tune, defaults.at[MAP_PROGRAM], at == 0 ? error : &later) &&
            program_room(&tried) > program_room(map)) {
            *map = tried;
        }
    }
    if (program_room(map) > 0) {
        return true;
    }
    char *const reason = memory_printf("%s", error->message);
    error_set(error, STATUS_BAD_INPUT,
              "needs $%04X-$%04X, %s. Export it for another address, such as $1000",
              (unsigned)tune.first, (unsigned)tune.end - 1, reason);
    free(reason);
    return false;
}

void memory_map_write(const struct memory_map *map, struct buffer *text)
{
    for (enum map_symbol symbol = 0; symbol < MAP_SYMBOL_COUNT; ++symbol) {
        buffer_print(text, "-D%s=0x%04X\n", symbol_names[symbol], (unsigned)map->at[symbol]);
    }
}
