#include "subject/layout.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"

struct builder {
    struct field_reader reader;
    struct layout *layout;
    struct field_declaration *declared; /* beside layout->fields */
    size_t field_capacity;
    size_t declared_capacity;
    size_t span_capacity;
};

static void add_field(struct field_reader *reader, const struct field_declaration *declared)
{
    struct builder *const builder = (struct builder *)reader;
    struct layout *const layout = builder->layout;
    const size_t at = layout->field_count++;
    layout->fields =
        memory_grow(layout->fields, &builder->field_capacity, at + 1, sizeof *layout->fields);
    builder->declared =
        memory_grow(builder->declared, &builder->declared_capacity, at + 1, sizeof *declared);
    builder->declared[at] = *declared;

    struct field *const field = &layout->fields[at];
    *field = (struct field){.kind = declared->kind,
                            .width = declared->width,
                            .is_signed = declared->is_signed,
                            .is_array = declared->is_array,
                            .count = declared->count,
                            .columns = declared->columns,
                            .shown = declared->count};
    snprintf(field->group, sizeof field->group, "%s", declared->name);
    snprintf(field->name, sizeof field->name, "%s%s%s", declared->name, declared->member ? "_" : "",
             declared->member ? declared->member : "");
}

static void show(struct field_reader *reader, const char *name, uint32_t count)
{
    struct layout *const layout = ((struct builder *)reader)->layout;
    bool is_known = false;
    for (size_t at = 0; at < layout->field_count; ++at) {
        struct field *const field = &layout->fields[at];
        if (strcmp(field->group, name) == 0) {
            is_known = true;
            const uint64_t used = (uint64_t)count * (field->columns != 0 ? field->columns : 1);
            field->shown = used < field->shown ? (uint32_t)used : field->shown;
        }
    }
    layout->unknown = is_known ? layout->unknown : name;
}

/* Lays out one list entry: a field, or all the members of an array of structs. */
static size_t place_entry(struct layout *layout, size_t first)
{
    size_t end = first;
    size_t item_size = 0;
    for (; end < layout->field_count &&
           strcmp(layout->fields[end].group, layout->fields[first].group) == 0;
         ++end) {
        layout->fields[end].offset = layout->size + item_size;
        item_size += layout->fields[end].width;
    }
    for (size_t at = first; at < end; ++at) {
        layout->fields[at].stride = layout->fields[at].kind == FIELD_SPLIT ? 1 : item_size;
    }
    layout->size += item_size * layout->fields[first].count;
    return end;
}

static void add_span(struct builder *builder, struct span span)
{
    struct layout *const layout = builder->layout;
    struct span *const last = layout->span_count ? &layout->spans[layout->span_count - 1] : NULL;
    if (last != NULL && !last->reversed && !span.reversed &&
        last->offset + last->size == span.offset &&
        last->host_offset + last->size == span.host_offset) {
        last->size += span.size;
        return;
    }
    layout->spans =
        memory_grow(layout->spans, &builder->span_capacity, layout->span_count + 1, sizeof span);
    layout->spans[layout->span_count++] = span;
}

/* In image order, so that neighbours merge and most games copy in one or two pieces. */
static void add_entry_spans(struct builder *builder, size_t first, size_t end)
{
    const struct field *const fields = builder->layout->fields;
    const struct field_declaration *const declared = builder->declared;
    if (fields[first].kind != FIELD_PLAIN) {
        /* A DIGITS is one run of bytes, and a SPLIT is two. */
        const bool is_split = fields[first].kind == FIELD_SPLIT;
        const size_t size = is_split ? fields[first].count : fields[first].width;
        for (size_t run = 0; run <= is_split; ++run) {
            add_span(builder,
                     (struct span){declared[first].host_offset + run * declared[first].host_stride,
                                   fields[first].offset + run * size, size, false});
        }
        return;
    }
    for (size_t index = 0; index < fields[first].count; ++index) {
        for (size_t at = first; at < end; ++at) {
            add_span(builder,
                     (struct span){declared[at].host_offset + index * declared[at].host_stride,
                                   fields[at].offset + index * fields[at].stride, fields[at].width,
                                   __BYTE_ORDER__ == __ORDER_BIG_ENDIAN__ && fields[at].width > 1});
        }
    }
}

void layout_read(struct layout *layout, void (*list)(struct field_reader *reader))
{
    *layout = (struct layout){0};
    struct builder builder = {.reader = {add_field, show}, .layout = layout};
    list(&builder.reader);
    for (size_t first = 0; first < layout->field_count;) {
        const size_t end = place_entry(layout, first);
        add_entry_spans(&builder, first, end);
        first = end;
    }
    free(builder.declared);
}

void layout_free(struct layout *layout)
{
    free(layout->fields);
    free(layout->spans);
    *layout = (struct layout){0};
}

#define SHORT_SPAN 32

static void copy_span(const struct span *span, uint8_t *to, const uint8_t *from)
{
    if (!span->reversed) {
        memcpy(to, from, span->size);
        return;
    }
    for (size_t at = 0; at < span->size; ++at) {
        to[at] = from[span->size - 1 - at];
    }
}

void layout_to_image(const struct layout *layout, const void *host, uint8_t *image)
{
    for (size_t at = 0; at < layout->span_count; ++at) {
        const struct span *const span = &layout->spans[at];
        const uint8_t *const from = (const uint8_t *)host + span->host_offset;
        /* A copy of fixed size needs no call. Later spans write over what it copies too many. */
        if (span->size <= SHORT_SPAN && span->offset + SHORT_SPAN <= layout->size &&
            !span->reversed) {
            memcpy(image + span->offset, from, SHORT_SPAN);
        } else {
            copy_span(span, image + span->offset, from);
        }
    }
}

void layout_from_image(const struct layout *layout, const uint8_t *image, void *host)
{
    for (size_t at = 0; at < layout->span_count; ++at) {
        const struct span *const span = &layout->spans[at];
        copy_span(span, (uint8_t *)host + span->host_offset, image + span->offset);
    }
}

size_t layout_host_offset(const struct layout *layout, size_t offset)
{
    const struct span *span = layout->spans;
    while (offset - span->offset >= span->size) {
        ++span;
    }
    const size_t within = offset - span->offset;
    return span->host_offset + (span->reversed ? span->size - 1 - within : within);
}

const struct field *layout_find(const struct layout *layout, const char *name)
{
    for (size_t at = 0; at < layout->field_count; ++at) {
        if (strcasecmp(layout->fields[at].name, name) == 0) {
            return &layout->fields[at];
        }
    }
    return NULL;
}

size_t field_byte_offset(const struct field *field, uint32_t index, uint8_t byte)
{
    const size_t byte_stride = field->kind == FIELD_SPLIT ? field->count : 1;
    return field->offset + index * field->stride + byte * byte_stride;
}

int64_t field_get(const struct field *field, uint32_t index, const uint8_t *image)
{
    int64_t value = 0;
    for (uint8_t byte = 0; byte < field->width; ++byte) {
        const int64_t part = image[field_byte_offset(field, index, byte)];
        value = field->kind == FIELD_DIGITS ? value * 10 + part : value | part << (8 * byte);
    }
    return field->is_signed && value > field_max(field) ? value + 2 * field_min(field) : value;
}

void field_set(const struct field *field, uint32_t index, int64_t value, uint8_t *image)
{
    const bool is_decimal = field->kind == FIELD_DIGITS;
    const uint64_t base = is_decimal ? 10 : 256;
    uint64_t rest = (uint64_t)value;
    for (uint8_t place = 0; place < field->width; ++place, rest /= base) {
        const uint8_t byte = is_decimal ? (uint8_t)(field->width - 1 - place) : place;
        image[field_byte_offset(field, index, byte)] = (uint8_t)(rest % base);
    }
}

int64_t field_min(const struct field *field)
{
    return field->is_signed ? -field_max(field) - 1 : 0;
}

int64_t field_max(const struct field *field)
{
    int64_t values = 1;
    for (uint8_t byte = 0; byte < field->width; ++byte) {
        values *= field->kind == FIELD_DIGITS ? 10 : 256;
    }
    return (field->is_signed ? values / 2 : values) - 1;
}

void field_element_name(const struct field *field, uint32_t index, char name[FIELD_NAME_SIZE])
{
    if (field->columns != 0) {
        snprintf(name, FIELD_NAME_SIZE, "%.70s_%" PRIu32 "_%" PRIu32, field->name,
                 index / field->columns, index % field->columns);
        return;
    }
    snprintf(name, FIELD_NAME_SIZE, field->is_array ? "%.80s_%" PRIu32 : "%.80s", field->name,
             index);
}
