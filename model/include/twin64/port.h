/* What the C64's port and the PC's stand-in for it share. Games do not include this. */
#ifndef TWIN64_PORT_H
#define TWIN64_PORT_H

#include <stdint.h>

#include <twin64/c64.h>

/* Gives the machine the state that c64.h promises at power on. */
void port_reset(void);

/* Copies 64 glyphs to the character set from `code` on, and in reverse REVERSE further on. */
void font_install(uint8_t code, const uint8_t *glyphs);

/* What text_print leaves of a character from 96 on: a capital's screen code, or all of it. */
extern uint8_t text_lower_case_mask;

enum figure_width {
    FIGURE_CYCLES_WIDTH = 5,
    FIGURE_VERDICT_WIDTH = 2,
    FIGURE_STORAGE_WIDTH = 8
};

/* Writes a figure's screen codes to its place, if the game gave it one. */
void figure_show(uint8_t figure, const uint8_t *codes);

/* Each port has its own of these. */

/* On the PC, stops the run with this sentence unless the condition holds. On a C64 it is nothing.
 */
#ifdef __CC65__
#define port_check(condition, sentence)
#define port_check_request(name)
#define port_check_record(bytes, size)
#else
#define port_check(condition, sentence) ((condition) ? (void)0 : port_fault(sentence))
void port_fault(const char *sentence);
/* The same, for the rules of storage.h. */
void port_check_request(const char *name);
void port_check_record(const void *bytes, uint8_t size);
#endif

/* If set, the port calls it before the next frame, and clears it. */
extern void (*port_service)(void);

/* Makes a recorded reply, which need hold no more than its `size` bytes, the current one. */
struct storage_reply;
void storage_take(const struct storage_reply *recorded);

enum drive_outcome {
    DRIVE_OK,
    DRIVE_NO_FILE,
    DRIVE_ABSENT,
    DRIVE_ERROR /* drive_reply says which */
};

enum drive_limits {
    DRIVE_MAX_SIZE = 254, /* a longer file reads as its first so many bytes */
    DRIVE_REPLY_SIZE = 41,
    DRIVE_LOAD_ADDRESS = 0x0400 /* what every saved file begins with; the port leaves it free */
};

#define DRIVE_NOT_READY "74,DRIVE NOT READY" /* the reply when there is no disk */

/* Whole files, between drive_begin and drive_end. Neither bytes nor size has the load address. */
extern char drive_reply[DRIVE_REPLY_SIZE];
void drive_begin(void);
uint8_t drive_read(const char *name, uint8_t *bytes, uint16_t *size);
uint8_t drive_write(const char *name, const uint8_t *bytes, uint16_t size);
void drive_end(uint8_t figure);

/* Has the newest raster list played, from this scan if there is time. */
#ifdef __CC65__
void port_take_list(void);
#else
#define port_take_list()
#endif

/* Told of every cell that is set aside. */
void port_own_cell(uint16_t cell);

/* Lets the old raster list play out, then sets the border and undoes fine scroll and blanking. */
void port_show_grade(uint8_t border);

/* The control registers under a grade: the game's mode, with all of the screen in its place. */
#define GRADED_CONTROL_X(now) (((now)&CONTROL_X_MULTICOLOUR) | CONTROL_X_NORMAL)
#define GRADED_CONTROL_Y(now) (((now) & (CONTROL_Y_BITMAP | CONTROL_Y_EXTENDED)) | CONTROL_Y_NORMAL)

#endif
