/*
 * A subject is what is run: a twin64 game (game.h), another program's PRG (foreign.h), or a file
 * that recorded a run. Targets, commands and options each say which kinds they apply to, so that
 * no other code needs to ask which machine it is.
 */
#ifndef SIM_SUBJECT_SUBJECT_H
#define SIM_SUBJECT_SUBJECT_H

#include "base/error.h"

/* Bits, so that several make a set. */
enum subject_kind {
    SUBJECT_C64_GAME = 1,
    SUBJECT_VCS_GAME = 2,
    SUBJECT_FOREIGN = 4,
    SUBJECT_TRACE = 8,
    SUBJECT_DUMP = 16,

    SUBJECT_GAMES = SUBJECT_C64_GAME | SUBJECT_VCS_GAME,
    SUBJECT_C64_PROGRAMS = SUBJECT_C64_GAME | SUBJECT_FOREIGN,
    SUBJECT_PROGRAMS = SUBJECT_GAMES | SUBJECT_FOREIGN,
    SUBJECT_FILES = SUBJECT_TRACE | SUBJECT_DUMP
};

/*
 * Fails unless `kind` is in the set `allowed`, with "--disk does not apply to swarm, an Atari 2600
 * game: it goes with a C64 game". If `kind` is a set too, one of its kinds is enough.
 */
bool subject_check(const char *what, unsigned allowed, const char *name, unsigned kind,
                   struct error *error);

#endif
