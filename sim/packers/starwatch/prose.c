/* From an author's text to the font's screen codes. */
#include <ctype.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include <twin64/text.h>

#include "base/memory.h"
#include "packer.h"

enum {
    MAX_TEXT_LENGTH = 4000,
    MAX_INSERTS = 16
};

struct conversion {
    struct world *world;
    const cJSON *item;
    uint8_t *letters;
    size_t length;
    size_t word_length;
    size_t insert_count;
};

/* What word processors put in place of the typewriter's characters. */
static const char *const plainer[][2] = {
    {"\t", " "},      {"\r", ""},        {"`", "'"},       {"\u00A0", " "},  {"\u00AB", "\""},
    {"\u00AD", ""},   {"\u00B4", "'"},   {"\u00BB", "\""}, {"\u2009", " "},  {"\u2010", "-"},
    {"\u2011", "-"},  {"\u2012", "-"},   {"\u2013", "-"},  {"\u2014", "-"},  {"\u2015", "-"},
    {"\u2018", "'"},  {"\u2019", "'"},   {"\u201A", "'"},  {"\u201C", "\""}, {"\u201D", "\""},
    {"\u201E", "\""}, {"\u2026", "..."}, {"\u202F", " "},  {"\u2032", "'"},  {"\u2033", "\""},
    {"\u2212", "-"}};

static void put_characters(struct conversion *to, const char *characters)
{
    for (; *characters != '\0'; ++characters) {
        to->word_length = *characters == ' ' ? 0 : to->word_length + 1;
        to->letters[to->length++] = SCREEN_CODE(toupper((unsigned char)*characters));
    }
}

static void end_line(struct conversion *to, enum code code)
{
    while (to->length > 0 && to->letters[to->length - 1] == ' ') {
        --to->length;
    }
    to->letters[to->length++] = (uint8_t)code;
    to->word_length = 0;
}

/* Each of these returns how many bytes of the string it took. */

static size_t put_insert(struct conversion *to, const char *string)
{
    static const char *const inserts[] = {"{command}", "{word}", "{score}",
                                          "{turns}",   "{s}",    "{drive}"};
    if (strncasecmp(string, "{max}", strlen("{max}")) == 0) {
        char digits[NUMBER_WIDTH + 1];
        snprintf(digits, sizeof digits, "%d", to->world->max_score);
        put_characters(to, digits);
        return strlen("{max}");
    }
    if (++to->insert_count > MAX_INSERTS) {
        pack_fail(to->world->pack, to->item, "a text may have %d inserts at most", MAX_INSERTS);
    }
    for (size_t at = 0; at < COUNT_OF(inserts); ++at) {
        if (strncasecmp(string, inserts[at], strlen(inserts[at])) == 0) {
            to->letters[to->length++] = (uint8_t)(CODE_COMMAND + at);
            return strlen(inserts[at]);
        }
    }
    pack_fail(to->world->pack, to->item,
              "the font has no '{', and '%.12s' begins none of {word}, {command}, {score}, {max}, "
              "{turns}, {s} and {drive}",
              string);
}

static size_t put_unusual(struct conversion *to, const char *string)
{
    for (size_t at = 0; at < COUNT_OF(plainer); ++at) {
        if (strncmp(string, plainer[at][0], strlen(plainer[at][0])) == 0) {
            put_characters(to, plainer[at][1]);
            return strlen(plainer[at][0]);
        }
    }
    if (iscntrl((unsigned char)*string)) {
        pack_fail(to->world->pack, to->item, "the font has no control character %d", *string);
    }
    int size = 1;
    while (size < 4 && (string[size] & 0xC0) == 0x80) {
        ++size;
    }
    pack_fail(to->world->pack, to->item, "the font has no '%.*s'", size, string);
}

static size_t put_next(struct conversion *to, const char *string)
{
    const int capital = toupper((unsigned char)*string);
    if (*string == '\n') {
        end_line(to, CODE_BREAK);
    } else if (*string == '{') {
        return put_insert(to, string);
    } else if (capital >= ' ' && capital < ' ' + FONT_SIZE) {
        put_characters(to, (const char[]){*string, '\0'});
    } else {
        return put_unusual(to, string);
    }
    return 1;
}

static void check_heading(const struct conversion *to)
{
    for (size_t at = 0; at < to->length; ++at) {
        if (to->letters[at] >= FONT_SIZE) {
            pack_fail(to->world->pack, to->item, "this may have no line break and no insert");
        }
    }
    if (to->length > HEADING_WIDTH) {
        pack_fail(to->world->pack, to->item, "%zu characters, but there is room for %d", to->length,
                  HEADING_WIDTH);
    }
}

struct text prose_convert(struct world *world, const cJSON *item, enum prose_form form,
                          const char *string)
{
    const size_t size = strlen(string);
    if (size > MAX_TEXT_LENGTH) {
        pack_fail(world->pack, item, "a text may have %d characters at most", MAX_TEXT_LENGTH);
    }
    struct conversion to = {world, item, pack_memory(world->pack, size + 1, 1), 0, 0, 0};
    for (const char *word = string; *string != '\0';) {
        word = to.word_length == 0 ? string : word;
        string += put_next(&to, string);
        if (to.word_length > SCREEN_COLUMNS) {
            pack_fail(world->pack, item, "the word '%.*s' is wider than the screen's %d columns",
                      (int)strcspn(word, " \n"), word, SCREEN_COLUMNS);
        }
    }
    if (form == PROSE_HEADING) {
        check_heading(&to);
    }
    if (form == PROSE_PARAGRAPH) {
        end_line(&to, CODE_END);
    } else {
        to.letters[to.length++] = CODE_RUN_ON;
    }
    return (struct text){item, to.letters, to.length};
}

static uint8_t prose_add(struct world *world, struct text text)
{
    for (size_t at = 0; at < world->text_count; ++at) {
        if (world->texts[at].length == text.length &&
            memcmp(world->texts[at].letters, text.letters, text.length) == 0) {
            return (uint8_t)at;
        }
    }
    if (world->text_count == MAX_TEXTS) {
        pack_fail(world->pack, text.item,
                  "a world may have %d different texts at most, the engine's %d included",
                  MAX_TEXTS, REPLY_COUNT);
    }
    world->texts[world->text_count] = text;
    return (uint8_t)world->text_count++;
}

const char *prose_format(struct world *world, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *const string = pack_memory(world->pack, size, 1);
    va_start(arguments, format);
    vsnprintf(string, size, format, arguments);
    va_end(arguments);
    return string;
}

const char *prose_of(struct world *world, const cJSON *item)
{
    if (!cJSON_IsArray(item)) {
        return pack_string(world->pack, item);
    }
    size_t size = 1;
    for (const cJSON *line = item->child; line != NULL; line = line->next) {
        size += strlen(pack_string(world->pack, line)) + 1;
    }
    char *const string = pack_memory(world->pack, size, 1);
    size_t length = 0;
    for (const cJSON *line = item->child; line != NULL; line = line->next) {
        length += (size_t)snprintf(string + length, size - length, "%s%s", line->valuestring,
                                   line->next != NULL ? "\n" : "");
    }
    return string;
}

uint8_t prose_make(struct world *world, const cJSON *item, enum prose_form form, const char *string)
{
    return prose_add(world, prose_convert(world, item, form, string));
}

uint8_t prose_read(struct world *world, const cJSON *item, enum prose_form form)
{
    return prose_make(world, item, form, prose_of(world, item));
}
