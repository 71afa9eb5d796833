/* kernal.s: the KERNAL's calls for drive 8, each made with the ROM switched in for that call. */
#ifndef TWIN64_KERNAL_H
#define TWIN64_KERNAL_H

#include <stdint.h>

enum kernal_error {
    KERNAL_OK = 0,
    KERNAL_NO_DEVICE = 5
};

enum kernal_status {
    KERNAL_END_OF_FILE = 0x40,
    KERNAL_SILENT_DEVICE = 0x80
};

/* The name that the next open or save uses. */
extern char kernal_name[];

/* Around all the calls. In between there are no interrupts and no sprites, and the meter runs. */
void kernal_begin(void);
void kernal_end(void);

/* A channel is also the file's number. These return an enum kernal_error, or another error. */
uint8_t kernal_open(uint8_t channel);
uint8_t kernal_listen_to(uint8_t channel);
uint8_t kernal_save(uint16_t size); /* from DRIVE_LOAD_ADDRESS */

uint8_t kernal_read(void);
uint8_t kernal_status(void);
void kernal_stop_listening(void);
void kernal_close(uint8_t channel);

#endif
