#include "formats/trace/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/memory.h"
#include "base/text.h"

static const char *const joy_words[] = {"up",  "down",  "left",  "right",  "fire",
                                        "up2", "down2", "left2", "right2", "fire2"};
static const char *const control_words[] = {"{up}", "{down}", "{left}", "{right}", "{f1}", "{f2}",
                                            "{f3}", "{f4}",   "{f5}",   "{f6}",    "{f7}", "{f8}"};

const char *joy_name(uint16_t sticks, char name[JOY_NAME_SIZE])
{
    size_t length = 0;
    snprintf(name, JOY_NAME_SIZE, "wait");
    for (size_t bit = 0; bit < COUNT_OF(joy_words); ++bit) {
        if (sticks >> bit & 1) {
            length += (size_t)snprintf(name + length, JOY_NAME_SIZE - length, "%s%s",
                                       length > 0 ? "+" : "", joy_words[bit]);
        }
    }
    return name;
}

bool joy_from_word(const char *word, uint16_t *sticks)
{
    for (size_t bit = 0; bit < COUNT_OF(joy_words); ++bit) {
        if (strcasecmp(word, joy_words[bit]) == 0) {
            *sticks |= (uint16_t)(1U << bit);
            return true;
        }
    }
    return strcasecmp(word, "wait") == 0;
}

uint8_t key_from_character(uint32_t code_point)
{
    switch (code_point) {
    case '\t':
    case 0xA0: /* no-break space */
        return ' ';
    case 0x2018:
    case 0x2019:
        return '\'';
    case 0x201C:
    case 0x201D:
        return '"';
    case 0x2013:
    case 0x2014:
        return '-';
    default:
        if (code_point >= 'a' && code_point <= 'z') {
            return (uint8_t)(code_point - 'a' + 'A');
        }
        return code_point >= ' ' && code_point <= '_' ? (uint8_t)code_point : 0;
    }
}

uint8_t key_take_character(const char **text)
{
    uint32_t code_point = 0;
    const size_t length = text_decode(*text, strnlen(*text, 4), &code_point);
    *text += length > 0 ? length : 1;
    return length > 0 ? key_from_character(code_point) : 0;
}

static uint8_t take_escape(const char **text)
{
    const char *const rest = *text + 1;
    if (*rest == 'x' && isxdigit((uint8_t)rest[1]) && isxdigit((uint8_t)rest[2])) {
        *text = rest + 3;
        return key_from_character(16 * text_digit(rest[1]) + text_digit(rest[2]));
    }
    *text = rest + (*rest != '\0');
    switch (tolower((uint8_t)*rest)) {
    case 'n':
        return KEY_RETURN;
    case 'b':
        return KEY_DELETE;
    default:
        return *rest == '\\' ? '\\' : 0;
    }
}

static uint8_t take_control_key(const char **text)
{
    const char *const word = *text;
    const size_t name_length = strcspn(word, "} ");
    const size_t length = name_length + (word[name_length] == '}');
    *text += length;
    for (size_t at = 0; at < COUNT_OF(control_words); ++at) {
        if (length == strlen(control_words[at]) &&
            strncasecmp(word, control_words[at], length) == 0) {
            return (uint8_t)(KEY_CURSOR_UP + at);
        }
    }
    return 0;
}

bool keys_from_text(char *text, struct error *error)
{
    char *to = text;
    for (const char *from = text; *from != '\0';) {
        const char *const first = from;
        const uint8_t key = *from == '\\'  ? take_escape(&from)
                            : *from == '{' ? take_control_key(&from)
                                           : key_take_character(&from);
        if (key == 0) {
            return FAIL(error, STATUS_BAD_INPUT, "'%.*s' is no key of a C64", (int)(from - first),
                        first);
        }
        *to++ = (char)key;
    }
    *to = '\0';
    return true;
}

size_t keys_to_text(const uint8_t *keys, size_t count, char *text)
{
    size_t length = 0;
    for (size_t at = 0; at < count; ++at) {
        const uint8_t key = keys[at];
        const bool is_special = strchr("#,;|\"\\", key) != NULL ||
                                (at == 0 && strchr("=+-@' ", key) != NULL) ||
                                (at == count - 1 && key == ' ');
        if (key == KEY_RETURN || key == KEY_DELETE) {
            text[length++] = '\\';
            text[length++] = key == KEY_RETURN ? 'n' : 'b';
        } else if (key_is_control(key)) {
            length += (size_t)snprintf(text + length, KEY_SPELLING_SIZE + 1, "%s",
                                       control_words[key - KEY_CURSOR_UP]);
        } else if (is_special) {
            length += (size_t)snprintf(text + length, KEY_SPELLING_SIZE + 1, "\\x%02X", key);
        } else {
            text[length++] = (char)key;
        }
    }
    text[length] = '\0';
    return length;
}
