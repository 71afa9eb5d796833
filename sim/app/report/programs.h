/* Words for what is found in foreign programs. */
#ifndef SIM_APP_REPORT_PROGRAMS_H
#define SIM_APP_REPORT_PROGRAMS_H

#include "analysis/blame/programs.h"

/* "game.c:41 in move", or with no source "$0A3F (move+12)". */
void program_place_print(const struct foreign *foreign, uint16_t pc, struct buffer *text);

void program_blame_print(const struct program_blame *blame, const struct comparison *comparison,
                         struct buffer *text);

/* An array of the files and lines that it names. */
cJSON *program_blame_to_json(const struct program_blame *blame);

/* "each frame is a scan of the screen" */
const char *stepping_in_words(enum stepping stepping);

#endif
