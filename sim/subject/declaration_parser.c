/* Parses C declarations into a `struct declarations`. */
#include <ctype.h>
#include <stdlib.h>

#include "subject/declarations.h"
#include "subject/source_text.h"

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

struct declarator {
    char name[FIELD_NAME_SIZE];
    size_t type;      /* a function's is that of its result */
    bool is_array;    /* even if its type is not known */
    bool is_function; /* and the parser stands at its parameters */
    bool is_cdecl;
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

static bool is_at_word(const struct parser *parser)
{
    return source_word_length(parser->token) > 0;
}

static void skip_qualifiers(struct parser *parser)
{
    while (take(parser, "const") || take(parser, "volatile") || take(parser, "register")) {
    }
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

/* The stars and words up to the name. Any other word there, such as a macro, hides the type. */
static void read_name(struct parser *parser, struct declarator *declarator)
{
    for (skip_qualifiers(parser); is_at_word(parser) || *parser->token == '*';
         skip_qualifiers(parser)) {
        const char *const last = declarator->name;
        const bool is_cdecl = strstr(last, "cdecl") != NULL || strstr(last, "CDECL") != NULL;
        const bool is_fastcall =
            strstr(last, "fastcall") != NULL || strstr(last, "FASTCALL") != NULL;
        declarator->is_cdecl |= is_cdecl;
        if (*parser->token == '*') {
            declarator->type = add_type(parser, (struct c_type){C_OTHER, .size = POINTER_SIZE});
            *declarator->name = '\0';
        } else {
            declarator->type =
                *last == '\0' || is_cdecl || is_fastcall ? declarator->type : TYPE_UNKNOWN;
            memcpy(declarator->name, parser->token, FIELD_NAME_SIZE);
        }
        advance(parser);
    }
}

static struct declarator read_declarator(struct parser *parser, size_t base)
{
    struct declarator declarator = {.type = base};
    read_name(parser, &declarator);
    if (*declarator.name == '\0' && take(parser, "(")) {
        /* Only a pointer, as to a function, is known within brackets. */
        declarator.type = TYPE_UNKNOWN;
        read_name(parser, &declarator);
        declarator.type = *parser->token == ')' ? declarator.type : TYPE_UNKNOWN;
        while (*parser->token != '\0' && !take(parser, ")")) {
            skip(parser);
        }
        while (strspn(parser->token, "([") > 0) {
            skip(parser);
        }
    }
    declarator.is_array = *parser->token == '[';
    declarator.is_function = *parser->token == '(';
    declarator.type = read_dimensions(parser, declarator.type);
    return declarator;
}

/* Stops before a comma, a semicolon or a body. Returns whether it passed no more than a value. */
static bool end_declarator(struct parser *parser)
{
    const bool has_value = *parser->token == '=';
    bool is_plain = true;
    while (*parser->token != '\0' && strspn(parser->token, has_value ? ",;)}" : ",;)}{") == 0) {
        is_plain = has_value;
        skip(parser);
    }
    return is_plain;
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
            const struct declarator member = read_declarator(parser, base);
            const size_t type = end_declarator(parser) ? member.type : TYPE_UNKNOWN;
            c_types_add_member(&members, member.name, size, type);
            is_known &= size_of(parser, type) != 0 && size <= UINT16_MAX;
            size += size_of(parser, type);
        } while (take(parser, ","));
        if (*parser->token != '}') {
            skip(parser);
        }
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
    size_t type = TYPE_UNKNOWN;
    if (is_at_word(parser)) {
        memcpy(tag, parser->token, sizeof tag);
        advance(parser);
    }
    if (parser->depth == MAX_NESTING || !take(parser, "{")) {
        declarations_look_up(parser->declarations, NAME_TAG, tag, &type);
        return type;
    }
    ++parser->depth;
    type = read_members(parser);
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
    } words[] = {{"char", 1, 0}, {"short", 2, 0},  {"long", 4, 0},
                 {"int", 0, 0},  {"signed", 0, 1}, {"unsigned", 0, -1}};
    *type = (struct c_type){C_OTHER, .size = 2};
    int sign = 0;
    for (size_t at = 0; at < COUNT_OF(words);) {
        if (take(parser, words[at].word)) {
            type->kind = C_NUMBER;
            type->size = words[at].size != 0 ? words[at].size : type->size;
            sign = words[at].sign != 0 ? words[at].sign : sign;
            skip_qualifiers(parser);
            at = 0;
        } else {
            ++at;
        }
    }
    type->is_signed = sign != 0 ? sign > 0 : type->size > 1;
    return type->kind == C_NUMBER;
}

/* A program's own typedef comes first, since many have their own `bool`. */
static size_t find_typedef(const struct parser *parser)
{
    static const struct {
        const char *name;
        uint8_t size;
        bool is_signed;
    } standard[] = {{"int8_t", 1, true},    {"uint8_t", 1, false}, {"int16_t", 2, true},
                    {"uint16_t", 2, false}, {"int32_t", 4, true},  {"uint32_t", 4, false},
                    {"bool", 1, false},     {"size_t", 2, false},  {"clock_t", 4, false}};
    size_t type = TYPE_UNKNOWN;
    const bool is_declared =
        declarations_look_up(parser->declarations, NAME_TYPEDEF, parser->token, &type);
    for (size_t at = 0; !is_declared && at < COUNT_OF(standard); ++at) {
        if (strcmp(parser->token, standard[at].name) == 0) {
            type = add_type(parser, (struct c_type){C_NUMBER, standard[at].size,
                                                    .is_signed = standard[at].is_signed});
        }
    }
    return type;
}

static size_t read_type(struct parser *parser)
{
    skip_qualifiers(parser);
    struct c_type number;
    if (read_number_type(parser, &number)) {
        return add_type(parser, number);
    }
    if (take(parser, "struct")) {
        return read_struct(parser);
    }
    /* An enum's size depends on the compiler's version, so it is not known either. */
    const bool has_tag = take(parser, "union") || take(parser, "enum");
    const size_t type = has_tag ? TYPE_UNKNOWN : find_typedef(parser);
    if (is_at_word(parser)) {
        advance(parser);
    }
    if (has_tag && *parser->token == '{') {
        skip(parser);
    }
    return type;
}

/* In bytes; 0 if it is not known, as for a struct that is passed by value. */
static int read_parameter(struct parser *parser)
{
    const struct declarator parameter = read_declarator(parser, read_type(parser));
    const struct c_type *const type =
        parameter.type != TYPE_UNKNOWN ? &parser->declarations->types.items[parameter.type] : NULL;
    end_declarator(parser);
    if (parameter.is_array || parameter.is_function || (type != NULL && type->kind == C_ARRAY)) {
        return POINTER_SIZE;
    }
    return type != NULL && type->kind != C_STRUCT ? (int)type->size : 0;
}

/* The last argument goes in registers, unless the function is cdecl. */
static int read_pushed_bytes(struct parser parser, bool is_cdecl)
{
    int pushed = 0;
    advance(&parser);
    if (*parser.token == ')') {
        return PUSHED_UNKNOWN;
    }
    do {
        if (*parser.token == '.') {
            return PUSHED_IN_Y;
        }
        const bool is_void = strcmp(parser.token, "void") == 0;
        const int size = read_parameter(&parser);
        if (*parser.token == ')' && (!is_cdecl || (is_void && size == 0))) {
            return pushed;
        }
        pushed = size == 0 || pushed < 0 || pushed > UINT8_MAX ? PUSHED_UNKNOWN : pushed + size;
    } while (take(&parser, ","));
    return *parser.token == ')' ? pushed : PUSHED_UNKNOWN;
}

static void add_function(const struct parser *parser, const struct declarator *function)
{
    struct declarations *const known = parser->declarations;
    const bool returns_byte =
        size_of(parser, function->type) == 1 && known->types.items[function->type].kind == C_NUMBER;
    const struct prototype prototype = {
        read_pushed_bytes(*parser, function->is_cdecl), returns_byte,
        returns_byte && known->types.items[function->type].is_signed};
    c_types_add_member(&known->names, function->name, NAME_FUNCTION,
                       known->prototypes.size / sizeof prototype);
    buffer_append(&known->prototypes, &prototype, sizeof prototype);
}

static void read_declaration(struct parser *parser)
{
    const bool is_extern = take(parser, "extern");
    const enum name_kind kind = take(parser, "typedef") ? NAME_TYPEDEF : NAME_VARIABLE;
    skip_qualifiers(parser);
    const bool is_static = take(parser, "static");
    const size_t base = read_type(parser);
    do {
        const struct declarator declarator = read_declarator(parser, base);
        if (declarator.is_function && kind == NAME_VARIABLE && !is_static) {
            add_function(parser, &declarator);
        }
        const size_t type = end_declarator(parser) ? declarator.type : TYPE_UNKNOWN;
        if (!is_extern) {
            c_types_add_member(&parser->declarations->names, declarator.name, kind, type);
        }
    } while (take(parser, ","));
}

/* Within a function, only what is extern counts. */
void declarations_read(struct declarations *declarations, const char *text)
{
    struct parser parser = {declarations, .rest = text};
    advance(&parser);
    for (size_t depth = 0; *parser.token != '\0'; advance(&parser)) {
        if (depth == 0 || strcmp(parser.token, "extern") == 0) {
            read_declaration(&parser);
        }
        depth += *parser.token == '{';
        depth -= *parser.token == '}' && depth > 0;
    }
}
