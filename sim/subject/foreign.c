#include "subject/foreign.h"

#include <stdlib.h>
#include <string.h>

#include <twin64/chips.h>

#include "base/file.h"
#include "formats/disk/disk.h"
#include "hardware/c64/autostart.h"
#include "hardware/cpu/instruction.h"
#include "subject/program.h"

/* A file that only happens to lie there may be anything, and is an error once a label is needed. */
static void read_labels_beside(struct labels *labels, const char *prg_path)
{
    static const char *const extensions[] = {".lbl", ".vs", ".sym", ".labels", ".dbg", ".dbj"};
    struct error first = {.status = STATUS_OK};
    for (size_t at = 0; labels->path == NULL && at < COUNT_OF(extensions); ++at) {
        char *const path = path_with_extension(prg_path, extensions[at]);
        struct error later;
        if (file_exists(path)) {
            labels_read(labels, path, first.status == STATUS_OK ? &first : &later);
        }
        free(path);
    }
    if (labels->path == NULL && first.status != STATUS_OK) {
        labels->unreadable = memory_printf("%s", first.message);
    }
}

bool foreign_open(struct foreign *foreign, const char *labels_path, const char *map_path,
                  const char *prg_path, struct error *error)
{
    *foreign =
        (struct foreign){.map.path = map_path, .last_row = SCREEN_ROWS - 1, .joystick_port = 2};
    if (labels_path == NULL) {
        read_labels_beside(&foreign->labels, prg_path);
    }
    return (labels_path == NULL || labels_read(&foreign->labels, labels_path, error)) &&
           (map_path == NULL || (foreign->map.root = json_read(map_path, error)) != NULL);
}

void foreign_close(struct foreign *foreign)
{
    labels_free(&foreign->labels);
    cJSON_Delete(foreign->map.root);
    free(foreign->prg.bytes);
    debug_info_free(&foreign->debug);
    *foreign = (struct foreign){0};
}

/* Whether RUN could start it. One that loads below BASIC may start itself, through a vector. */
static bool check_startable(const char *path, const struct buffer *prg, struct error *error)
{
    static const char cartridge[] = "C64 CARTRIDGE";
    const uint32_t first = number_at(prg->bytes, 2);
    if (prg->size > sizeof cartridge && memcmp(prg->bytes, cartridge, strlen(cartridge)) == 0) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is a cartridge, and twin64 runs only PRGs: run it in VICE", path);
    }
    if (first + prg->size - 2 > C64_MEMORY_SIZE) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is no PRG: its %zu bytes from $%04X would pass the end of memory", path,
                    prg->size - 2, (unsigned)first);
    }
    if (first > BASIC_START) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s is no program that RUN can start: it loads at $%04X, and BASIC at $%04X",
                    path, (unsigned)first, BASIC_START);
    }
    return first < BASIC_START || (prg->size > 6 && prg->bytes[3] != 0) ||
           FAIL(error, STATUS_BAD_INPUT,
                "%s is no program that RUN can start: it has no line of BASIC, such as SYS 2061",
                path);
}

/* As LOAD"*",8,1 does. */
static bool read_first_program(const char *path, struct buffer *prg, struct error *error)
{
    struct disk disk = {0};
    bool ok = (file_exists(path) || FAIL(error, STATUS_BAD_INPUT, "there is no disk %s", path)) &&
              disk_open(&disk, path, error);
    char name[D64_NAME_SIZE] = "";
    for (size_t n = 0;
         ok && disk.image.size > 0 && prg->size == 0 && d64_name(&disk.image, n, name); ++n) {
        if (*name != '\0' && d64_matches(&disk.image, n, name) &&
            d64_type_of(&disk.image, name) == D64_PRG) {
            d64_read(&disk.image, name, prg);
        }
    }
    disk_close(&disk);
    return ok && (prg->size >= 3 || FAIL(error, STATUS_BAD_INPUT, "%s holds no program", path));
}

/*
 * Where the program goes on after a loop at this address that only reads and waits; or the address
 * itself. cc65's waitvsync is two such loops, and its label is in the first.
 */
static uint16_t past_wait(const struct buffer *prg, uint16_t address)
{
    enum {
        LONGEST_LOOP = 12
    };
    const uint32_t first = number_at(prg->bytes, 2);
    for (uint32_t at = address;
         at >= first && at - first + 4 <= prg->size && at < address + (uint32_t)LONGEST_LOOP;) {
        const uint8_t *const code = prg->bytes + 2 + at - first;
        const struct instruction *const instruction = instruction_of(code[0]);
        const bool reads_port = instruction->mode == MODE_ABS && at - first + 5 <= prg->size &&
                                code[2] == 0xDC && code[1] <= 1;
        at += mode_size(instruction->mode);
        if (instruction->mode == MODE_REL) {
            const int before = address - ((int)at + (int8_t)code[1]);
            return before == 0 ? past_wait(prg, (uint16_t)at) : address;
        }
        if (reads_port || (instruction->access != ACCESS_READ && instruction->mode != MODE_IMM)) {
            break;
        }
    }
    return address;
}

bool foreign_load(struct foreign *foreign, const char *path, const char *sync, struct error *error)
{
    foreign->path = path;
    foreign->stepping = sync != NULL ? STEP_BY_SYNC : STEP_BY_SCAN;
    const bool is_disk = path_has_extension(path, ".d64");
    if (!(is_disk ? read_first_program : prg_read)(path, &foreign->prg, error) ||
        !check_startable(path, &foreign->prg, error)) {
        return false;
    }
    debug_info_read(&foreign->debug, path, &foreign->prg, &foreign->labels);
    if (sync != NULL && !labels_resolve(&foreign->labels, sync, &foreign->sync, error)) {
        error_prefix(error, "--sync: ");
        return false;
    }
    foreign->idle = foreign->sync = past_wait(&foreign->prg, foreign->sync);
    return true;
}
