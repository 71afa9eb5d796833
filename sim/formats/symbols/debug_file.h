/* ld65's debug file as records, such as: line id=4,file=2,line=150,type=1,span=32+33 */
#ifndef SIM_FORMATS_SYMBOLS_DEBUG_FILE_H
#define SIM_FORMATS_SYMBOLS_DEBUG_FILE_H

#include "base/memory.h"

#define DEBUG_FILE_MAX_SIZE (64 << 20)

enum debug_kind {
    DEBUG_FILE,
    DEBUG_LINE,
    DEBUG_MODULE,
    DEBUG_SCOPE,
    DEBUG_SEGMENT,
    DEBUG_SPAN,
    DEBUG_SYMBOL,
    DEBUG_KIND_COUNT
};

/* The records of one kind, by id. Each is the text after its kind. */
struct debug_records {
    const char **items;
    size_t count;
    size_t capacity;
    size_t first_line;
};

struct debug_file {
    struct buffer text;
    struct debug_records records[DEBUG_KIND_COUNT];
};

/* Free it either way. The second takes a zeroed file whose `text` has been read already. */
bool debug_file_read(struct debug_file *file, const char *path, struct error *error);
bool debug_file_parse(struct debug_file *file, const char *path, struct error *error);
void debug_file_free(struct debug_file *file);

/* An empty record if there is no such one. */
const char *debug_record(const struct debug_file *file, enum debug_kind kind, uint32_t id);

#define DEBUG_NONE UINT32_MAX

/* What follows `key=`, up to the record's end; or NULL. */
const char *debug_value(const char *record, const char *key);
uint32_t debug_number(const char *record, const char *key); /* the first of a list; or DEBUG_NONE */
char *debug_name(const char *record);                       /* without its quotes; to be freed */

/* Takes the next number of a list such as 32+33. DEBUG_NONE at its end. */
uint32_t debug_next_number(const char **list);

#endif
