/* The variables of two builds, which are paired by name. */
#include <stdlib.h>
#include <string.h>

#include "analysis/compare/builds.h"

/* It looks from `start` on, since two builds mostly list them in one order. */
static size_t find_column(const struct schema *schema, const char *name, size_t start)
{
    for (size_t tried = 0, at = start; tried < schema->count; ++tried, ++at) {
        at = at < schema->count ? at : 0;
        if (strcmp(schema->columns[at].name, name) == 0) {
            return at;
        }
    }
    return SIZE_MAX;
}

struct builds *builds_new(struct target *const sides[2], const struct foreign *ours,
                          const struct foreign *theirs)
{
    struct builds *const builds = memory_new(1, sizeof *builds);
    const struct schema *const schemas = builds->schemas;
    builds->foreigns[0] = ours;
    builds->foreigns[1] = theirs;
    builds->schemas[0] = sides[0]->schema;
    builds->schemas[1] = sides[1]->schema;
    builds->runs = memory_new(schemas[1].count + 1, sizeof *builds->runs);
    builds->holds_address = memory_new(schemas[0].count + 1, sizeof *builds->holds_address);
    struct variable_run *run = builds->runs;
    for (uint32_t at = 0; at < schemas[1].count; ++at) {
        const size_t next = run->firsts[0] + run->count;
        const size_t place = find_column(&schemas[0], schemas[1].columns[at].name, next);
        if (place == SIZE_MAX) {
            continue;
        }
        if (run->count == 0 || place != next || at != run->firsts[1] + run->count) {
            run = &builds->runs[builds->run_count++];
            *run = (struct variable_run){{(uint32_t)place, at}, 0};
        }
        ++run->count;
        ++builds->paired_count;
    }
    return builds;
}

void builds_free(struct builds *builds)
{
    if (builds != NULL) {
        free(builds->runs);
        free(builds->holds_address);
        free(builds);
    }
}

/* The second build's address for the same label, or the same byte of a variable; or -1. */
static int32_t find_twin(const struct builds *builds, uint16_t address)
{
    const struct foreign *const ours = builds->foreigns[0];
    const struct foreign *const theirs = builds->foreigns[1];
    const struct c_object *const object = debug_info_object_at(&ours->debug, address);
    for (size_t at = 0; object != NULL && at < theirs->debug.object_count; ++at) {
        if (strcmp(theirs->debug.objects[at].name, object->name) == 0) {
            return theirs->debug.objects[at].first + address - object->first;
        }
    }
    for (size_t at = 0; at < ours->labels.count; ++at) {
        uint16_t twin = 0;
        struct error none;
        if (ours->labels.items[at].address == address &&
            labels_find(&theirs->labels, ours->labels.items[at].name, &twin, &none)) {
            return twin;
        }
    }
    return -1;
}

/* Nothing below BASIC's start counts, so that no small number is taken for an address. */
static bool are_twins(struct builds *builds, int64_t ours, int64_t theirs)
{
    enum {
        LOWEST = 0x0801
    };
    if (ours < LOWEST || ours > UINT16_MAX || theirs < LOWEST) {
        return false;
    }
    if (builds->twins[ours] == 0) {
        builds->twins[ours] = find_twin(builds, (uint16_t)ours);
    }
    return builds->twins[ours] == theirs;
}

/* Whether this column and the next are bytes, which together are one address in both builds. */
static bool begins_address(struct builds *builds, const struct snapshot *const sides[2],
                           const struct variable_run *run, uint32_t at)
{
    if (at >= run->count - 1) {
        return false;
    }
    int64_t words[2];
    for (size_t side = 0; side < 2; ++side) {
        const struct column *const columns = builds->schemas[side].columns + run->firsts[side] + at;
        const int64_t *const values = sides[side]->values + run->firsts[side] + at;
        if (columns[1].address != columns[0].address + 1 || values[1] > UINT8_MAX) {
            return false;
        }
        words[side] = (uint8_t)values[0] + 256 * (uint8_t)values[1];
    }
    return are_twins(builds, words[0], words[1]);
}

static void compare_run(struct builds *builds, const struct snapshot *const sides[2],
                        const struct variable_run *run, struct differences *found)
{
    const int64_t *const ours = sides[0]->values + run->firsts[0];
    const int64_t *const theirs = sides[1]->values + run->firsts[1];
    if (memcmp(ours, theirs, run->count * sizeof *ours) == 0) {
        return;
    }
    for (uint32_t at = 0; at < run->count; ++at) {
        if (ours[at] == theirs[at] || ours[at] == NO_VALUE || theirs[at] == NO_VALUE) {
            continue;
        }
        const struct column *const one = &builds->schemas[0].columns[run->firsts[0] + at];
        const struct column *const other = &builds->schemas[1].columns[run->firsts[1] + at];
        if (are_twins(builds, ours[at], theirs[at]) || begins_address(builds, sides, run, at) ||
            (at > 0 && begins_address(builds, sides, run, at - 1))) {
            builds->holds_address[run->firsts[0] + at] = true;
        } else if (is_by_interrupt(sides[0], one->address) ||
                   is_by_interrupt(sides[1], other->address)) {
            builds->has_left_out = true;
        } else {
            struct difference *const added =
                differences_add(found, PART_STATE, 0, ours[at], theirs[at], "%s", one->name);
            if (added != NULL) {
                added->array = UINT16_MAX + one->index;
                added->address = added->addresses[1] = other->address;
                added->addresses[0] = one->address;
                added->is_widened = other->is_widened;
            }
        }
    }
}

void builds_compare_variables(struct builds *builds, const struct snapshot *const sides[2],
                              struct differences *found)
{
    for (size_t at = 0; at < builds->run_count; ++at) {
        compare_run(builds, sides, &builds->runs[at], found);
    }
}
