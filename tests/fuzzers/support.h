/* What the harnesses share. Each gives its bytes to one parser; an error is a fine answer. */
#ifndef TESTS_FUZZERS_SUPPORT_H
#define TESTS_FUZZERS_SUPPORT_H

#include <stdlib.h>

#include "base/file.h"
#include "base/lines.h"
#include "subject/game.h"

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t size);

/* Writes the bytes to a file of this name in a scratch folder. The path lasts until the next call.
 */
const char *fuzz_file(const char *name, const uint8_t *bytes, size_t size);

/* Imports the bytes as an ART file of this name, and writes its C. */
void fuzz_art(const char *name, const uint8_t *bytes, size_t size);

/* A game's module, from the build folder, such as "games/rooms". It is opened once, and stays. */
struct game *fuzz_game(const char *name);

/*
 * Changing bytes of JSON mostly breaks its syntax. A harness that reads JSON gives libFuzzer this
 * as its LLVMFuzzerCustomMutator, which mostly changes one item.
 */
size_t fuzz_change_json(uint8_t *bytes, size_t size, size_t max_size, unsigned seed);

size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed);
size_t LLVMFuzzerMutate(uint8_t *bytes, size_t size, size_t max_size);

#define FUZZ_AS_JSON                                                                            \
    size_t LLVMFuzzerCustomMutator(uint8_t *bytes, size_t size, size_t max_size, unsigned seed) \
    {                                                                                           \
        return fuzz_change_json(bytes, size, max_size, seed);                                   \
    }

#endif
