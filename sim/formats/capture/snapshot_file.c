#include "formats/capture/snapshot_file.h"

#include "base/text.h"

static const char magic[] = "VICE Snapshot File\x1A";
static const char version_magic[] = "VICE Version\x1A";

enum {
    NAME_SIZE = 16,
    HEADER_MACHINE = sizeof magic - 1 + 2,
    HEADER_SIZE = HEADER_MACHINE + NAME_SIZE,
    VERSION_SIZE = sizeof version_magic - 1 + 8, /* follows the header, but for in old files */
    MODULE_LENGTH = NAME_SIZE + 2,               /* which counts the module's own header */
    MODULE_HEADER_SIZE = MODULE_LENGTH + 4,
    EXPANSION_REGISTERS = 4, /* after its size */
    EXPANSION_RAM = 20,
    MEMORY_RAM = 4 /* after the processor's port and the cartridge's lines */
};

bool snapshot_file_is_one(const uint8_t *bytes, size_t size)
{
    return text_begins(bytes, size, magic);
}

static bool fail_cut_off(const struct buffer *file, struct error *error)
{
    return FAIL(error, STATUS_BAD_INPUT, "the snapshot is cut off at byte %zu, or damaged",
                file->size);
}

/* It walks every module, so that a file that was cut off anywhere is refused. */
static bool find_module(const struct buffer *file, const char *name, size_t least_size,
                        const uint8_t **body, struct error *error)
{
    if (file->size < HEADER_SIZE + VERSION_SIZE) {
        return fail_cut_off(file, error);
    }
    const bool has_version =
        memcmp(file->bytes + HEADER_SIZE, version_magic, sizeof version_magic - 1) == 0;
    *body = NULL;
    for (size_t at = HEADER_SIZE + (has_version ? VERSION_SIZE : 0); at < file->size;) {
        const uint8_t *const module = file->bytes + at;
        const size_t left = file->size - at;
        const size_t length = left < MODULE_HEADER_SIZE ? 0 : number_at(module + MODULE_LENGTH, 4);
        if (length < MODULE_HEADER_SIZE || length > left) {
            return fail_cut_off(file, error);
        }
        if (strncmp((const char *)module, name, NAME_SIZE) == 0 &&
            length >= MODULE_HEADER_SIZE + least_size) {
            *body = module + MODULE_HEADER_SIZE;
        }
        at += length;
    }
    return *body != NULL ||
           FAIL(error, STATUS_BAD_INPUT, "this snapshot of the machine '%.*s' has no module %s",
                NAME_SIZE, (const char *)file->bytes + HEADER_MACHINE, name);
}

bool snapshot_file_read_memory(const struct buffer *file, struct dump *dump, struct error *error)
{
    const uint8_t *body = NULL;
    if (!find_module(file, "C64MEM", MEMORY_RAM + C64_MEMORY_SIZE, &body, error)) {
        return false;
    }
    dump_put(dump, 0, body + MEMORY_RAM, C64_MEMORY_SIZE);
    dump->lacks_chips = true;
    return true;
}

bool snapshot_file_find_memories(const struct buffer *file, size_t expansion_size,
                                 struct snapshot_memories *memories, struct error *error)
{
    const uint8_t *memory = NULL;
    const uint8_t *expansion = NULL;
    if (!find_module(file, "C64MEM", MEMORY_RAM + C64_MEMORY_SIZE, &memory, error) ||
        !find_module(file, "REU1764", EXPANSION_RAM + expansion_size, &expansion, error)) {
        return false;
    }
    *memories = (struct snapshot_memories){memory + MEMORY_RAM, expansion + EXPANSION_REGISTERS,
                                           expansion + EXPANSION_RAM};
    return true;
}

bool snapshot_file_read_clock(const struct buffer *file, uint32_t *clock, struct error *error)
{
    const uint8_t *body = NULL;
    /* VICE renamed the module after 3.10. */
    if (!find_module(file, "MAINC64CPU", 4, &body, error) &&
        !find_module(file, "MAINCPU", 4, &body, error)) {
        return false;
    }
    *clock = number_at(body, 4);
    return true;
}
