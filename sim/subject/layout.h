/*
 * A game's fields, and where each lies on both machines.
 *
 * Every target hands its state over as an *image*: the struct as cc65 lays it out, with no padding
 * and low bytes first. Two images are equal exactly when all their fields are.
 */
#ifndef SIM_SUBJECT_LAYOUT_H
#define SIM_SUBJECT_LAYOUT_H

#include <twin64/module.h>

#define FIELD_NAME_SIZE 96

struct field {
    char name[FIELD_NAME_SIZE];  /* "x"; "bullet_x" for a member of an array of structs */
    char group[FIELD_NAME_SIZE]; /* the list entry: "x"; "bullet" */
    enum field_kind kind;
    uint8_t width; /* bytes in one number */
    bool is_signed;
    bool is_array;
    uint32_t count;
    uint32_t columns; /* in a row, if it has two dimensions; else 0 */
    uint32_t shown;   /* elements that traces show */
    size_t offset;    /* in the image */
    size_t stride;
};

/* Bytes that lie together on both machines. */
struct span {
    size_t host_offset;
    size_t offset;
    size_t size;
    bool reversed; /* one number, on a PC that puts high bytes first */
};

struct layout {
    struct field *fields;
    size_t field_count;
    struct span *spans;
    size_t span_count;
    size_t size;         /* of the image */
    const char *unknown; /* in the module: a name in HIDDEN or USED that is no entry's; or NULL */
};

void layout_read(struct layout *layout, void (*list)(struct field_reader *reader));
void layout_free(struct layout *layout);

void layout_to_image(const struct layout *layout, const void *host, uint8_t *image);
void layout_from_image(const struct layout *layout, const uint8_t *image, void *host);
size_t layout_host_offset(const struct layout *layout, size_t offset); /* of a byte of the image */

const struct field *layout_find(const struct layout *layout, const char *name); /* in any case */

/* Where one byte of an element lies in the image; `byte` is below the field's width. */
size_t field_byte_offset(const struct field *field, uint32_t index, uint8_t byte);

int64_t field_get(const struct field *field, uint32_t index, const uint8_t *image);
void field_set(const struct field *field, uint32_t index, int64_t value, uint8_t *image);
int64_t field_min(const struct field *field);
int64_t field_max(const struct field *field);

/* "x", "taken_3", or by row and column "map_2_7". */
void field_element_name(const struct field *field, uint32_t index, char name[FIELD_NAME_SIZE]);

#endif
