#include "formats/symbols/labels.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

bool labels_add(struct labels *labels, const char *scope, const char *name, int64_t value,
                uint64_t line, struct error *error)
{
    if (value < 0 || value > UINT16_MAX) {
        return true;
    }
    if (labels->count == LABELS_MAX_COUNT) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s:%" PRIu64 ": the file passes the limit of %d labels", labels->path, line,
                    LABELS_MAX_COUNT);
    }
    labels->items =
        memory_grow(labels->items, &labels->capacity, labels->count + 1, sizeof *labels->items);
    labels->items[labels->count++] =
        (struct label){memory_printf("%s%s", scope, name), (uint16_t)value, line};
    return true;
}

void labels_free(struct labels *labels)
{
    for (size_t at = 0; at < labels->count; ++at) {
        free(labels->items[at].name);
    }
    free(labels->items);
    free(labels->path);
    free(labels->unreadable);
    *labels = (struct labels){0};
}

enum match {
    MATCH_NONE,
    MATCH_ANY_CASE,
    MATCH_IN_SCOPE,
    MATCH_WITH_UNDERSCORE,
    MATCH_EXACT
};

static enum match match_of(const char *label, const char *name, size_t name_length)
{
    const size_t length = strlen(label);
    if (length < name_length || strcasecmp(label + length - name_length, name) != 0) {
        return MATCH_NONE;
    }
    const size_t before = length - name_length;
    const enum match match = before == 0                       ? MATCH_EXACT
                             : before == 1 && *label == '_'    ? MATCH_WITH_UNDERSCORE
                             : strchr(".:", label[before - 1]) ? MATCH_IN_SCOPE
                                                               : MATCH_NONE;
    return match == MATCH_NONE || strcmp(label + before, name) == 0 ? match : MATCH_ANY_CASE;
}

/* The best match, or NULL. `conflict` is an equally good one at another address, or NULL. */
static const struct label *look_up(const struct labels *labels, const char *name,
                                   const struct label **conflict)
{
    const size_t length = strlen(name);
    const struct label *found = NULL;
    enum match best = MATCH_NONE;
    *conflict = NULL;
    for (size_t at = 0; at < labels->count; ++at) {
        const struct label *const label = &labels->items[at];
        const enum match match = match_of(label->name, name, length);
        if (match > best) {
            best = match;
            found = label;
            *conflict = NULL;
        } else if (found != NULL && match == best && label->address != found->address) {
            *conflict = label;
        }
    }
    return found;
}

bool labels_has(const struct labels *labels, const char *name)
{
    const struct label *conflict = NULL;
    return look_up(labels, name, &conflict) != NULL;
}

bool labels_find(const struct labels *labels, const char *name, uint16_t *address,
                 struct error *error)
{
    const struct label *conflict = NULL;
    const struct label *const found = look_up(labels, name, &conflict);
    if (labels->unreadable != NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "cannot look up '%s': %s", name, labels->unreadable);
    }
    if (found == NULL) {
        return labels->path != NULL
                   ? FAIL(error, STATUS_BAD_INPUT, "%s: there is no label '%s'", labels->path, name)
                   : FAIL(error, STATUS_BAD_INPUT,
                          "'%s' is no address such as $0801, and a label needs --labels", name);
    }
    if (conflict != NULL) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s:%" PRIu64 ": '%s' is $%04X here, but '%s' is $%04X on line %" PRIu64,
                    labels->path, conflict->line, conflict->name, conflict->address, found->name,
                    found->address, found->line);
    }
    *address = found->address;
    return true;
}

static bool resolve_parts(const struct labels *labels, char *text, int64_t *sum,
                          struct error *error)
{
    char *const sign = strpbrk(text, "+-");
    int64_t offset = 0;
    if (sign != NULL && text_to_number(text_trim(sign + 1), &offset) &&
        llabs(offset) <= UINT16_MAX) {
        offset = *sign == '-' ? -offset : offset;
        *sign = '\0';
    }
    text = text_trim(text);
    if (!text_to_number(text, sum)) {
        uint16_t address = 0;
        if (!labels_find(labels, text + (*text == '.'), &address, error)) {
            return false;
        }
        *sum = address;
    }
    *sum = *sum >= 0 && *sum <= UINT16_MAX && llabs(offset) <= UINT16_MAX ? *sum + offset : -1;
    return true;
}

bool labels_resolve(const struct labels *labels, const char *place, uint16_t *address,
                    struct error *error)
{
    char *const text = memory_printf("%s", place);
    int64_t sum = 0;
    const bool ok = resolve_parts(labels, text, &sum, error) &&
                    ((sum >= 0 && sum <= UINT16_MAX) ||
                     FAIL(error, STATUS_BAD_INPUT, "'%s' is outside $0000-$FFFF", place));
    *address = (uint16_t)sum;
    free(text);
    return ok;
}

/* Not the linker's own, a local one, or cc65's L001E. */
static bool is_named(const char *name)
{
    const char *const dot = strrchr(name, '.');
    name = dot != NULL ? dot + 1 : name;
    return strncmp(name, "__", 2) != 0 && name[0] != '@' &&
           !(name[0] == 'L' && isdigit((unsigned char)name[1]));
}

static const struct label *nearest_below(const struct labels *labels, uint16_t address)
{
    enum {
        MAX_DISTANCE = 2048
    };
    const struct label *nearest = NULL;
    for (size_t at = 0; at < labels->count; ++at) {
        const struct label *const label = &labels->items[at];
        if (is_named(label->name) && label->address <= address &&
            (nearest == NULL || label->address > nearest->address)) {
            nearest = label;
        }
    }
    return nearest != NULL && address - nearest->address <= MAX_DISTANCE ? nearest : NULL;
}

uint16_t labels_routine(const struct labels *labels, uint16_t address)
{
    const struct label *const nearest = nearest_below(labels, address);
    return nearest != NULL ? nearest->address : 0;
}

void labels_describe(const struct labels *labels, uint16_t address, char *text, size_t size)
{
    const struct label *const nearest = nearest_below(labels, address);
    if (nearest == NULL) {
        snprintf(text, size, "$%04X", address);
    } else {
        snprintf(text, size, "$%04X (%s+%d)", address, nearest->name + (nearest->name[0] == '_'),
                 address - nearest->address);
    }
}
