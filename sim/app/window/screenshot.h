/* Screenshots, which never take another file's place. */
#ifndef SIM_APP_WINDOW_SCREENSHOT_H
#define SIM_APP_WINDOW_SCREENSHOT_H

#include "app/window/protocol.h"

/* Saves NAME-FRAME.png, or NAME-FRAME-2.png and so on. Returns the path, to be freed, or NULL. */
char *screenshot_save(const char *name, const struct rendered_frame *rendered, struct error *error);

#endif
