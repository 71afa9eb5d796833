#include "analysis/solve/goal.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/lines.h"

#define LARGEST_NUMBER ((int64_t)1 << 40)
#define WIDEST_FIELD 9 /* bytes, of a DIGITS */

static const char blanks[] = " \t\r\n\xC2\xA0";

static bool take(const char **rest, const char *token)
{
    *rest += strspn(*rest, blanks);
    const bool is_next = strncmp(*rest, token, strlen(token)) == 0;
    *rest += is_next ? strlen(token) : 0;
    return is_next;
}

static bool expected(const char *what, const char *rest, struct error *error)
{
    return *rest == '\0' ? FAIL(error, STATUS_BAD_INPUT, "expected %s at the end", what)
                         : FAIL(error, STATUS_BAD_INPUT, "expected %s before '%.40s'", what, rest);
}

static bool explain_unknown_name(const struct game *game, const char *name, struct error *error)
{
    struct buffer names = {0};
    for (size_t at = 0; at < game->state.field_count; ++at) {
        const struct field *const field = &game->state.fields[at];
        buffer_print(&names, ", %s", field->name);
        if (field->is_array) {
            char last[FIELD_NAME_SIZE];
            field_element_name(field, field->count - 1, last);
            buffer_print(&names, "%s to %s", field->columns != 0 ? "_0_0" : "_0",
                         last + strlen(field->name));
        }
    }
    for (size_t at = 0; at < game->derived_count; ++at) {
        buffer_print(&names, ", %s", game->module->game->derived_names[at]);
    }
    error_set(error, STATUS_BAD_INPUT, "%s has no '%s'; it has %s", game->name, name,
              (const char *)names.bytes + 2);
    free(names.bytes);
    return false;
}

static bool find_name(const struct game *game, const char *name, struct term *term,
                      struct error *error)
{
    for (size_t at = 0; at < game->derived_count; ++at) {
        if (strcasecmp(name, game->module->game->derived_names[at]) == 0) {
            *term = (struct term){TERM_DERIVED, NULL, (int64_t)at};
            return true;
        }
    }
    for (size_t at = 0; at < game->state.field_count; ++at) {
        const struct field *const field = &game->state.fields[at];
        for (uint32_t index = 0; index < field->count; ++index) {
            char element[FIELD_NAME_SIZE];
            field_element_name(field, index, element);
            if (strcasecmp(name, element) == 0) {
                *term = (struct term){TERM_FIELD, field, index};
                return true;
            }
        }
    }
    return explain_unknown_name(game, name, error);
}

static bool parse_term(const struct game *game, const char **rest, struct term *term,
                       struct error *error)
{
    *rest += strspn(*rest, blanks);
    const char *const word = *rest;
    *rest += **rest == '-' || **rest == '+';
    while (isalnum((uint8_t) * *rest) || (**rest != '\0' && strchr("_$.[]", **rest) != NULL)) {
        ++*rest;
    }
    if (*rest == word) {
        return expected("a field or a number", word, error);
    }
    char text[FIELD_NAME_SIZE];
    snprintf(text, sizeof text, "%.*s", (int)(*rest - word), word);
    if (!isalpha((uint8_t)*text) && *text != '_') {
        *term = (struct term){.kind = TERM_NUMBER};
        return (text_to_number(text, &term->number) && term->number > -LARGEST_NUMBER &&
                term->number < LARGEST_NUMBER) ||
               FAIL(error, STATUS_BAD_INPUT, "'%s' is no number that a field can hold", text);
    }
    /* taken[3] is taken_3, and map[2][7] is map_2_7. */
    for (char *open = strchr(text, '['); open != NULL && strchr(open, ']') != NULL;
         open = strchr(open, '[')) {
        char *const close = strchr(open, ']');
        *open = '_';
        memmove(close, close + 1, strlen(close));
    }
    return find_name(game, text, term, error);
}

static bool parse_operator(const char **rest, uint8_t *allowed, struct error *error)
{
    static const struct {
        const char *token;
        uint8_t allowed;
    } operators[] = {{"==", ORDER_EQUAL},
                     {"!=", ORDER_LESS | ORDER_GREATER},
                     {"<=", ORDER_LESS | ORDER_EQUAL},
                     {">=", ORDER_GREATER | ORDER_EQUAL},
                     {"<", ORDER_LESS},
                     {">", ORDER_GREATER},
                     {"=", ORDER_EQUAL}};
    for (size_t at = 0; at < COUNT_OF(operators); ++at) {
        if (take(rest, operators[at].token)) {
            *allowed = operators[at].allowed;
            return true;
        }
    }
    return expected("==, !=, <, <=, > or >=", *rest, error);
}

static void add_bytes(struct goal *goal, const struct term *term)
{
    for (uint8_t byte = 0; term->kind == TERM_FIELD && byte < term->field->width; ++byte) {
        const size_t offset = field_byte_offset(term->field, (uint32_t)term->number, byte);
        goal->bytes[goal->byte_count++] =
            (struct goal_byte){offset, layout_host_offset(&goal->game->state, offset)};
    }
}

static bool parse_comparison(struct goal *goal, const char **rest, struct error *error)
{
    if (goal->count == GOAL_MAX_COMPARISONS) {
        return FAIL(error, STATUS_BAD_INPUT, "it may have %d comparisons at most",
                    GOAL_MAX_COMPARISONS);
    }
    struct goal_comparison *const comparison = &goal->comparisons[goal->count++];
    struct term *const terms = comparison->terms;
    if (!parse_term(goal->game, rest, &terms[0], error) ||
        !parse_operator(rest, &comparison->allowed, error) ||
        !parse_term(goal->game, rest, &terms[1], error)) {
        return false;
    }
    add_bytes(goal, &terms[0]);
    add_bytes(goal, &terms[1]);
    goal->has_derived |= terms[0].kind == TERM_DERIVED || terms[1].kind == TERM_DERIVED;
    return terms[0].kind != TERM_NUMBER || terms[1].kind != TERM_NUMBER ||
           FAIL(error, STATUS_BAD_INPUT, "a comparison of two numbers says nothing of the game");
}

bool goal_parse(struct goal *goal, const struct game *game, const char *text, struct error *error)
{
    *goal = (struct goal){
        .game = game,
        .image = memory_new(game->state.size, 1),
        .bytes = memory_new((size_t)2 * GOAL_MAX_COMPARISONS * WIDEST_FIELD, sizeof *goal->bytes),
        .derived = memory_new(game->derived_count, sizeof *goal->derived)};
    const char *rest = text;
    bool ok = true;
    do {
        ok = parse_comparison(goal, &rest, error);
    } while (ok && take(&rest, "&&"));
    if (!ok || (*rest != '\0' && !expected("&& or the end", rest, error))) {
        error_prefix(error, "the goal '%.200s': ", text);
        return false;
    }
    return true;
}

void goal_free(struct goal *goal)
{
    free(goal->image);
    free(goal->bytes);
    free(goal->derived);
}

static int64_t value_of(const struct goal *goal, const struct term *term)
{
    if (term->kind == TERM_FIELD) {
        return field_get(term->field, (uint32_t)term->number, goal->image);
    }
    return term->kind == TERM_DERIVED ? goal->derived[term->number] : term->number;
}

uint64_t goal_distance(const struct goal *goal)
{
    const uint8_t *const running = goal->game->module->game->state;
    for (size_t at = 0; at < goal->byte_count; ++at) {
        goal->image[goal->bytes[at].offset] = running[goal->bytes[at].host_offset];
    }
    if (goal->has_derived && !game_derive(goal->game, NULL, goal->derived, goal->game->failure)) {
        return 0; /* which ends the search, and solver_run then fails */
    }
    uint64_t distance = 0;
    for (size_t at = 0; at < goal->count; ++at) {
        const struct goal_comparison *const comparison = &goal->comparisons[at];
        const int64_t gap =
            value_of(goal, &comparison->terms[0]) - value_of(goal, &comparison->terms[1]);
        const enum order order = gap < 0 ? ORDER_LESS : gap == 0 ? ORDER_EQUAL : ORDER_GREATER;
        if ((comparison->allowed & order) == 0) {
            distance += (uint64_t)llabs(gap) + ((comparison->allowed & ORDER_EQUAL) == 0);
        }
    }
    return distance;
}

bool goal_open_mask(const struct goal *goal, struct position_mask *mask, struct error *error)
{
    const bool ok = position_mask_open(mask, goal->game, error);
    for (size_t at = 0; at < 2 * goal->count; ++at) {
        const struct term *const term = &goal->comparisons[at / 2].terms[at % 2];
        if (term->kind == TERM_FIELD) {
            position_mask_add(mask, term->field);
        }
    }
    return ok;
}
