/* The PC's half of <twin64/define.h>: describes a game's lists to twin64. */
#ifndef TWIN64_DESCRIBE_H
#define TWIN64_DESCRIBE_H

#include <twin64/module.h>

#define DESCRIBE(...) DESCRIBE_ROWS(0, __VA_ARGS__)
#define DESCRIBE_ROWS(columns, name, member, kind, type, width, is_array, count, first, stride) \
    reader->field(reader,                                                                       \
                  &(const struct field_declaration){                                            \
                      name, member, kind, width, (type)-1 < 1, is_array, count,                 \
                      (size_t)((const char *)&(first) - (const char *)all), stride, columns});
#define FIELD(type, name) \
    DESCRIBE(#name, NULL, FIELD_PLAIN, type, sizeof(type), false, 1, all->name, 0)
#define ARRAY(type, name, count) \
    DESCRIBE(#name, NULL, FIELD_PLAIN, type, sizeof(type), true, count, all->name, sizeof(type))
#define ARRAY_2D(type, name, rows, columns)                                                        \
    DESCRIBE_ROWS(columns, #name, NULL, FIELD_PLAIN, type, sizeof(type), true, (rows) * (columns), \
                  all->name, sizeof(type))
#define SPLIT(name, count)                                                      \
    DESCRIBE(#name, NULL, FIELD_SPLIT, uint8_t, 2, true, count, all->name##_lo, \
             (size_t)(all->name##_hi - all->name##_lo))
#define DIGITS(name, count)                                           \
    _Static_assert((count) <= 9, #name " may have 9 digits at most"); \
    DESCRIBE(#name, NULL, FIELD_DIGITS, uint8_t, count, false, 1, all->name, 0)
#define STRUCTS(name, count, members)                     \
    {                                                     \
        const char *const array_name = #name;             \
        const uint32_t array_count = count;               \
        const struct name##_item *const item = all->name; \
        members                                           \
    }
#define MEMBER(type, name)                                                                      \
    DESCRIBE(array_name, #name, FIELD_PLAIN, type, sizeof(type), true, array_count, item->name, \
             sizeof *item)
#define HIDDEN(name) reader->show(reader, #name, 0);
#define USED(name, count) reader->show(reader, #name, (uint32_t)(count));

static void describe_state(struct field_reader *reader)
{
    const struct game_state *const all = &game;
    GAME_STATE
}

static void describe_data(struct field_reader *reader)
{
    const struct game_data *const all = &data;
    GAME_DATA
}

#undef DESCRIBE
#undef DESCRIBE_ROWS
#include <twin64/unlist.h>

/* Volatile, so that after a crash the values stored so far tell which expression it was. */
static void describe_derived(int64_t *first)
{
    volatile int64_t *values = first;
    (void)values;
#define VALUE(name, expression) *values++ = (expression);
    GAME_DERIVED
#undef VALUE
}

static void describe_verdict(int64_t *first)
{
    volatile int64_t *values = first;
    (void)values;
#define EXPECT(name, expression) *values++ = (expression);
    GAME_VERDICT
#undef EXPECT
#ifdef GAME_FOLD
    *values = (uint16_t)(GAME_FOLD);
#endif
}

static inline bool describe_are_digits(const uint8_t *digits, size_t count)
{
    while (count > 0 && digits[count - 1] <= 9) {
        --count;
    }
    return count == 0;
}

static const char *describe_broken_invariant(void)
{
#define FIELD(type, name)
#define ARRAY(type, name, count)
#define ARRAY_2D(type, name, rows, columns)
#define SPLIT(name, count)
#define STRUCTS(name, count, members)
#define HIDDEN(name)
#define USED(name, count)
#define DIGITS(name, count)                         \
    if (!describe_are_digits(game.name, count)) {   \
        return "each digit of " #name " is 0 to 9"; \
    }
    GAME_STATE
#include <twin64/unlist.h>
#define HOLDS(condition)   \
    if (!(condition)) {    \
        return #condition; \
    }
    GAME_INVARIANTS
#undef HOLDS
    return NULL;
}

/* Never called. Its parameter makes `lives = 3`, where `lives == 3` was meant, fail to build. */
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wshadow"
#ifdef __clang__
#pragma GCC diagnostic ignored "-Wincompatible-pointer-types-discards-qualifiers"
#else
#pragma GCC diagnostic ignored "-Wdiscarded-qualifiers"
#endif
__attribute__((unused)) static void expressions_may_not_change(const struct game_state game)
{
    (void)game;
#define VALUE(name, expression) (void)(expression);
#define EXPECT(name, expression) (void)(expression);
#define HOLDS(condition) (void)(condition);
    GAME_DERIVED GAME_VERDICT GAME_INVARIANTS
#undef VALUE
#undef EXPECT
#undef HOLDS
}
#pragma GCC diagnostic pop

#define VALUE(name, expression) #name,
#define EXPECT(name, expression) #name,
static const char *const describe_derived_names[] = {GAME_DERIVED NULL};
#ifdef GAME_FOLD
static const char *const describe_verdict_names[] = {GAME_VERDICT "fold", NULL};
#else
static const char *const describe_verdict_names[] = {GAME_VERDICT NULL};
#endif
#undef VALUE
#undef EXPECT

#define MOVE(script) script,
#define PART(name) #name,
static const char *const describe_moves[] = {GAME_MOVES NULL};
static const char *const describe_position[] = {GAME_POSITION NULL};
#undef MOVE
#undef PART

#ifdef GAME_PROMPT
static uint8_t describe_prompt(void)
{
    return (uint8_t)(GAME_PROMPT);
}
#endif

#ifdef GAME_GIVES_UP
static uint8_t describe_gives_up(void)
{
    return (GAME_GIVES_UP) != 0;
}
#endif

#ifdef GAME_PRINTED
static const uint8_t *describe_printed(void)
{
    return GAME_PRINTED;
}
#endif

_Static_assert(sizeof game <= UINT16_MAX && sizeof data <= UINT16_MAX, "a 6502 has 64 KiB");

static struct game_state describe_spare_state;

const struct module_game module_game = {
    .summary = GAME_SUMMARY,
    .state = &game,
    .spare_state = &describe_spare_state,
    .data = &data,
    .state_size = sizeof game,
    .data_size = sizeof data,
    .has_redzones = TWIN64_HAS_REDZONES,
    .list_state = describe_state,
    .list_data = describe_data,
    .derived_names = describe_derived_names,
    .verdict_names = describe_verdict_names,
    .derive = describe_derived,
    .verdict = describe_verdict,
    .broken_invariant = describe_broken_invariant,
    .joystick_port = GAME_JOYSTICK,
    .inputs = TWIN64_INPUTS,
    .timing = &game_timing,
#ifdef GAME_PROMPT
    .prompt = describe_prompt,
#endif
#ifdef GAME_PRINTED
    .printed = describe_printed,
#endif
#ifdef GAME_WORDS
    .words = GAME_WORDS,
#endif
#ifdef GAME_GIVES_UP
    .gives_up = describe_gives_up,
#endif
    .moves = describe_moves,
    .position = describe_position,
};

#endif
