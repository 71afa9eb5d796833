/* How the joystick and keys are spelt in scripts, traces and reports. */
#ifndef SIM_FORMATS_TRACE_SPELLING_H
#define SIM_FORMATS_TRACE_SPELLING_H

#include <stddef.h>

#include <twin64/game.h>

#include "base/error.h"

#define JOY_NAME_SIZE 32
#define KEY_SPELLING_SIZE 4 /* the longest, as in \x3D */

/* "up+fire", or "wait". Returns `name`. */
const char *joy_name(uint8_t joy, char name[JOY_NAME_SIZE]);

/* Adds one word's bit to `joy`. False if it is no such word. */
bool joy_from_word(const char *word, uint8_t *joy);

/* The key for a character that someone typed: lower case becomes capitals. 0 if there is none. */
uint8_t key_from_character(uint32_t code_point);

/*
 * Turns text into keys in place, with a zero after them. \n is RETURN, \b is DEL, \\ is a backslash
 * and \xHH is that key.
 */
bool keys_from_text(char *text, struct error *error);

/*
 * The reverse, with a zero after it. It spells out whatever a script or a spreadsheet would take
 * for more than text. Returns the length.
 */
size_t keys_to_text(const uint8_t *keys, size_t count, char *text);

#endif
