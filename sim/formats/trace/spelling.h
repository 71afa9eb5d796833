/* How the joystick and keys are spelt in scripts, traces and reports. */
#ifndef SIM_FORMATS_TRACE_SPELLING_H
#define SIM_FORMATS_TRACE_SPELLING_H

#include <stddef.h>

#include "base/error.h"
#include "formats/trace/sticks.h"

#define JOY_NAME_SIZE 64
#define KEY_SPELLING_SIZE 7 /* the longest: {right} */

/* "up+fire+left2", or "wait". Returns `name`. */
const char *joy_name(uint16_t sticks, char name[JOY_NAME_SIZE]);

/* Adds one word's bit to `sticks`. False if it is no such word. */
bool joy_from_word(const char *word, uint16_t *sticks);

static inline bool key_is_control(uint8_t key)
{
    return key >= KEY_CURSOR_UP && key <= KEY_F8;
}

/* The key for a character that someone typed: lower case becomes capitals. 0 if there is none. */
uint8_t key_from_character(uint32_t code_point);

/* The same for the next character of UTF-8, which it takes off the text. */
uint8_t key_take_character(const char **text);

/*
 * Turns text into keys in place, with a zero after them. \n is RETURN, \b is DEL, \\ is a backslash
 * and \xHH is that key. {up}, {down}, {left}, {right} and {f1} to {f8} are the control keys.
 */
bool keys_from_text(char *text, struct error *error);

/*
 * The reverse, with a zero after it. It spells out whatever a script or a spreadsheet would take
 * for more than text. Returns the length.
 */
size_t keys_to_text(const uint8_t *keys, size_t count, char *text);

#endif
