/* The command `play`, which twin64 and the window's own program both parse. */
#ifndef SIM_APP_CLI_PLAY_H
#define SIM_APP_CLI_PLAY_H

#include "app/cli/session.h"

struct options {
    const char *on;
    const char *against;
    const char *record;
    bool full_screen;
    struct number_option scale;
    struct number_option pause_at;
    struct number_option quit_at;
};

extern const struct command play_command;

#endif
