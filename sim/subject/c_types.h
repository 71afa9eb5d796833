/* A foreign program's C types, and the variables that have them. */
#ifndef SIM_SUBJECT_C_TYPES_H
#define SIM_SUBJECT_C_TYPES_H

#include "subject/map.h"

#define TYPE_UNKNOWN SIZE_MAX

struct c_type {
    enum c_kind {
        C_OTHER, /* such as a pointer, whose value is another in each build */
        C_NUMBER,
        C_ARRAY,
        C_STRUCT
    } kind;
    uint32_t size; /* 0 for an array whose length is not known */
    bool is_signed;
    size_t element;      /* an array's type */
    size_t first_member; /* a struct's members are consecutive */
    size_t member_count;
};

struct c_member {
    char name[FIELD_NAME_SIZE];
    uint32_t offset;
    size_t type;
};

/* Start it zeroed. Types refer to each other by their place in it. */
struct c_types {
    struct c_type *items;
    size_t count;
    size_t capacity;
    struct c_member *members;
    size_t member_count;
    size_t member_capacity;
};

size_t c_types_add(struct c_types *types, struct c_type type);
void c_types_add_member(struct c_types *types, const char *name, uint32_t offset, size_t type);
void c_types_free(struct c_types *types);

/* A variable with a fixed address. */
struct c_object {
    char name[FIELD_NAME_SIZE];
    uint16_t first;
    uint16_t size;
    bool is_array;
};

/* Adds each number within the object to the map, with names such as enemies_2.x. */
void c_object_add_numbers(const struct c_object *object, const struct c_types *types, size_t type,
                          struct map *map);

#endif
