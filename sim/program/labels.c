#include "program/labels.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

static bool parse_line(struct labels *labels, const struct lines *lines, struct error *error)
{
    char *const text = text_trim(lines->text);
    if (*text == '\0') {
        return true;
    }
    char *name = text;
    const unsigned long address = strncmp(text, "al ", 3) == 0 ? strtoul(text + 3, &name, 16) : 0;
    if (name == text || strncmp(name, " .", 2) != 0 || address > UINT16_MAX) {
        return LINES_FAIL(lines, error, "not a label, such as 'al 00090D ._x'");
    }
    labels->items =
        memory_grow(labels->items, &labels->capacity, labels->count + 1, sizeof *labels->items);
    labels->items[labels->count++] =
        (struct label){memory_printf("%s", name + 2), (uint16_t)address, lines->number};
    return true;
}

bool labels_read(struct labels *labels, const char *path, struct error *error)
{
    *labels = (struct labels){0};
    struct lines lines;
    if (!lines_open(&lines, path, error)) {
        return false;
    }
    labels->path = memory_printf("%s", path);
    bool ok = true;
    while (ok && lines_next(&lines, error)) {
        ok = parse_line(labels, &lines, error);
    }
    lines_close(&lines);
    if (!ok || lines.failed) {
        labels_free(labels);
        return false;
    }
    return true;
}

void labels_free(struct labels *labels)
{
    for (size_t at = 0; at < labels->count; ++at) {
        free(labels->items[at].name);
    }
    free(labels->items);
    free(labels->path);
    *labels = (struct labels){0};
}

bool labels_find(const struct labels *labels, const char *name, uint16_t *address,
                 struct error *error)
{
    const struct label *found = NULL;
    for (size_t at = 0; at < labels->count; ++at) {
        const struct label *const label = &labels->items[at];
        if (strcmp(label->name, name) != 0) {
            continue;
        }
        if (found != NULL && found->address != label->address) {
            return FAIL(error, STATUS_BAD_INPUT,
                        "%s:%" PRIu64 ": '%s' is $%04X here, but $%04X on line %" PRIu64,
                        labels->path, label->line, name, label->address, found->address,
                        found->line);
        }
        found = label;
    }
    if (found == NULL) {
        return FAIL(error, STATUS_BAD_INPUT, "%s: there is no label '%s'", labels->path, name);
    }
    *address = found->address;
    return true;
}

/* Not the linker's own, a local one, or cc65's L001E. */
static bool is_named(const char *name)
{
    return strncmp(name, "__", 2) != 0 && name[0] != '@' &&
           !(name[0] == 'L' && isdigit((unsigned char)name[1]));
}

void labels_describe(const struct labels *labels, uint16_t address, char *text, size_t size)
{
    enum {
        FURTHEST = 2048
    };
    const struct label *nearest = NULL;
    for (size_t at = 0; at < labels->count; ++at) {
        const struct label *const label = &labels->items[at];
        if (is_named(label->name) && label->address <= address &&
            (nearest == NULL || label->address > nearest->address)) {
            nearest = label;
        }
    }
    if (nearest == NULL || address - nearest->address > FURTHEST) {
        snprintf(text, size, "$%04X", address);
    } else {
        snprintf(text, size, "$%04X (%s+%d)", address, nearest->name + (nearest->name[0] == '_'),
                 address - nearest->address);
    }
}
