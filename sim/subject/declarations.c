#include "subject/declarations.h"

#include <ctype.h>
#include <stdlib.h>

#include "subject/source_text.h"

enum name_kind {
    NAME_VARIABLE,
    NAME_TYPEDEF,
    NAME_TAG
};

enum {
    POINTER_SIZE = 2,
    MAX_DIMENSIONS = 4,
    MAX_NESTING = 8
};

struct parser {
    struct declarations *declarations;
    const char *rest;
    char token[FIELD_NAME_SIZE]; /* empty at the end */
    int depth;
};

static void advance(struct parser *parser)
{
    while (isspace((unsigned char)*parser->rest)) {
        ++parser->rest;
    }
    const int word = source_word_length(parser->rest);
    const int length = word > 0 ? word : *parser->rest != '\0';
    snprintf(parser->token, sizeof parser->token, "%.*s", length, parser->rest);
    parser->rest += length;
}

static bool take(struct parser *parser, const char *token)
{
    const bool is_there = strcmp(parser->token, token) == 0;
    if (is_there) {
        advance(parser);
    }
    return is_there;
}

/* Passes one token, or all up to the bracket that closes it. */
static void skip(struct parser *parser)
{
    int depth = 0;
    do {
        depth += strspn(parser->token, "([{") > 0;
        depth -= strspn(parser->token, ")]}") > 0;
        advance(parser);
    } while (depth > 0 && *parser->token != '\0');
}

/* A name that has two meanings, as in two files or two arms of an #if, has none. */
static size_t find(const struct declarations *declarations, enum name_kind kind, const char *name)
{
    size_t type = TYPE_UNKNOWN;
    size_t count = 0;
    for (size_t at = 0; at < declarations->names.member_count; ++at) {
        const struct c_member *const each = &declarations->names.members[at];
        if (each->offset == kind && strcmp(each->name, name) == 0) {
            type = each->type;
            ++count;
        }
    }
    return count == 1 ? type : TYPE_UNKNOWN;
}

static size_t add_type(const struct parser *parser, struct c_type type)
{
    return c_types_add(&parser->declarations->types, type);
}

static uint32_t size_of(const struct parser *parser, size_t type)
{
    return type != TYPE_UNKNOWN ? parser->declarations->types.items[type].size : 0;
}

static size_t read_dimensions(struct parser *parser, size_t type)
{
    uint32_t lengths[MAX_DIMENSIONS];
    size_t count = 0;
    while (*parser->token == '[' && count < MAX_DIMENSIONS) {
        char *end = NULL;
        const unsigned long length = strtoul(parser->rest, &end, 0);
        lengths[count++] = *end == ']' && length <= UINT16_MAX ? (uint32_t)length : 0;
        skip(parser);
    }
    /* Rows of unknown length are taken as one long row. */
    while (count-- > 0 && type != TYPE_UNKNOWN) {
        const uint64_t size = (uint64_t)lengths[count] * size_of(parser, type);
        if (size_of(parser, type) != 0) {
            type =
                add_type(parser, (struct c_type){C_ARRAY, size <= UINT16_MAX ? (uint32_t)size : 0,
                                                 .element = type});
        }
    }
    return type;
}

/* It stops before the comma or semicolon, or after a function's body. */
static size_t read_declarator(struct parser *parser, size_t type, char name[FIELD_NAME_SIZE])
{
    while (take(parser, "*")) {
        type = add_type(parser, (struct c_type){C_OTHER, .size = POINTER_SIZE});
        while (take(parser, "const") || take(parser, "volatile")) {
        }
    }
    *name = '\0';
    if (source_word_length(parser->token) > 0) {
        memcpy(name, parser->token, FIELD_NAME_SIZE);
        advance(parser);
    }
    type = read_dimensions(parser, type);
    const bool has_value = *parser->token == '=';
    while (*parser->token != '\0' && strspn(parser->token, ",;}") == 0) {
        const bool is_body = !has_value && *parser->token == '{';
        type = has_value ? type : TYPE_UNKNOWN;
        skip(parser);
        if (is_body) {
            break;
        }
    }
    return type;
}

static size_t read_type(struct parser *parser);

static size_t read_members(struct parser *parser)
{
    struct c_types *const types = &parser->declarations->types;
    struct c_types members = {0};
    uint32_t size = 0;
    bool is_known = true;
    while (*parser->token != '\0' && !take(parser, "}")) {
        const size_t base = read_type(parser);
        do {
            char name[FIELD_NAME_SIZE];
            const size_t type = read_declarator(parser, base, name);
            c_types_add_member(&members, name, size, type);
            is_known &= size_of(parser, type) != 0 && size <= UINT16_MAX;
            size += size_of(parser, type);
        } while (take(parser, ","));
        take(parser, ";");
    }
    const struct c_type type = {C_STRUCT, size, .first_member = types->member_count,
                                .member_count = members.member_count};
    for (size_t at = 0; at < members.member_count; ++at) {
        const struct c_member *const member = &members.members[at];
        c_types_add_member(types, member->name, member->offset, member->type);
    }
    c_types_free(&members);
    return is_known ? add_type(parser, type) : TYPE_UNKNOWN;
}

static size_t read_struct(struct parser *parser)
{
    char tag[FIELD_NAME_SIZE] = "";
    if (source_word_length(parser->token) > 0) {
        memcpy(tag, parser->token, sizeof tag);
        advance(parser);
    }
    if (parser->depth == MAX_NESTING || !take(parser, "{")) {
        return find(parser->declarations, NAME_TAG, tag);
    }
    ++parser->depth;
    const size_t type = read_members(parser);
    --parser->depth;
    c_types_add_member(&parser->declarations->names, tag, NAME_TAG, type);
    return type;
}

/* The words of a number's type, in any order. A plain char is unsigned in cc65. */
static bool read_number_type(struct parser *parser, struct c_type *type)
{
    static const struct {
        const char *word;
        uint8_t size; /* 0 leaves it */
        int8_t sign;  /* likewise */
    } words[] = {{"char", 1, 0},    {"short", 2, 0},     {"long", 4, 0},    {"int", 0, 0},
                 {"signed", 0, 1},  {"unsigned", 0, -1}, {"int8_t", 1, 1},  {"uint8_t", 1, -1},
                 {"int16_t", 2, 1}, {"uint16_t", 2, -1}, {"int32_t", 4, 1}, {"uint32_t", 4, -1},
                 {"bool", 1, -1},   {"size_t", 2, -1},   {"clock_t", 4, -1}};
    *type = (struct c_type){C_OTHER, .size = 2};
    int sign = 0;
    for (size_t at = 0; at < COUNT_OF(words);) {
        if (take(parser, words[at].word)) {
            type->kind = C_NUMBER;
            type->size = words[at].size != 0 ? words[at].size : type->size;
            sign = words[at].sign != 0 ? words[at].sign : sign;
            at = 0;
        } else {
            ++at;
        }
    }
    type->is_signed = sign != 0 ? sign > 0 : type->size > 1;
    return type->kind == C_NUMBER;
}

static size_t read_type(struct parser *parser)
{
    while (take(parser, "static") || take(parser, "const") || take(parser, "volatile")) {
    }
    struct c_type number;
    if (read_number_type(parser, &number)) {
        return add_type(parser, number);
    }
    if (take(parser, "struct")) {
        return read_struct(parser);
    }
    /* An enum's size depends on the compiler's version, so it is not known either. */
    const bool has_tag = take(parser, "union") || take(parser, "enum");
    const size_t type =
        has_tag ? TYPE_UNKNOWN : find(parser->declarations, NAME_TYPEDEF, parser->token);
    if (source_word_length(parser->token) > 0) {
        advance(parser);
    }
    if (has_tag && *parser->token == '{') {
        skip(parser);
    }
    return type;
}

void declarations_read(struct declarations *declarations, const char *text)
{
    struct parser parser = {declarations, .rest = text};
    advance(&parser);
    while (*parser.token != '\0') {
        const bool is_extern = take(&parser, "extern");
        const enum name_kind kind = take(&parser, "typedef") ? NAME_TYPEDEF : NAME_VARIABLE;
        const size_t base = read_type(&parser);
        do {
            char name[FIELD_NAME_SIZE];
            const size_t type = read_declarator(&parser, base, name);
            if (!is_extern) {
                c_types_add_member(&declarations->names, name, kind, type);
            }
        } while (take(&parser, ","));
        while (take(&parser, ";") || take(&parser, "}")) {
        }
    }
}

void declarations_free(struct declarations *declarations)
{
    c_types_free(&declarations->types);
    c_types_free(&declarations->names);
}

size_t declarations_find(const struct declarations *declarations, const char *name)
{
    return find(declarations, NAME_VARIABLE, name);
}
