#include "analysis/blame/merged_code.h"

#include <stdlib.h>
#include <string.h>

#include "hardware/cpu/instruction.h"
#include "subject/source_text.h"

static bool is_jump(uint8_t opcode)
{
    return opcode == OP_jmp_ABS || instruction_of(opcode)->mode == MODE_REL;
}

/* Whether an instruction of the same line runs straight on into this one. */
static bool is_within_line(const struct sources *sources, const uint8_t *memory, uint16_t pc)
{
    uint16_t first = pc;
    while (first > 0 && sources_share_line(sources, (uint16_t)(first - 1), pc)) {
        --first;
    }
    bool runs_on = false;
    for (uint32_t at = first; at < pc; at += mode_size(instruction_of(memory[at])->mode)) {
        runs_on = !is_jump(memory[at]) && memory[at] != OP_rts_IMPLIED;
    }
    return runs_on;
}

void code_path_follow(struct code_path *path, const struct sources *sources, const uint8_t *memory,
                      uint16_t pc)
{
    const struct source_place *const place = &sources->places[pc];
    const uint8_t opcode = memory[path->pc];
    if (place->function == NULL || place->function != sources->places[path->pc].function) {
        *path = (struct code_path){0};
    } else if (!sources_share_line(sources, path->pc, pc)) {
        const bool has_jumped =
            is_jump(opcode) && pc != path->pc + mode_size(instruction_of(opcode)->mode);
        path->is_shared = has_jumped && is_within_line(sources, memory, pc);
        path->fell_from = has_jumped ? 0 : path->last_line;
        path->landing = has_jumped ? pc : path->landing;
        path->from_line = has_jumped ? path->last_line : path->from_line;
    }
    path->pc = pc;
    if (!is_jump(memory[pc])) {
        path->last_line = path->is_shared ? path->from_line : place->line;
    }
}

static bool has_code(const struct sources *sources, uint16_t pc, uint32_t line)
{
    const struct source_place *const here = &sources->places[pc];
    for (const struct source_place *place = sources->places;
         place < sources->places + C64_MEMORY_SIZE; ++place) {
        if (place->file == here->file && place->line == line) {
            return true;
        }
    }
    return false;
}

/* The same statement, or with `is_loose` an assignment to the same place. */
static bool are_alike(const struct source_file *file, uint32_t one, uint32_t other, bool is_loose)
{
    char *const first = source_line_code(file, one);
    char *const second = source_line_code(file, other);
    const size_t target = strcspn(first, "=");
    const bool is_alike = strchr(first, ';') != NULL &&
                          (is_loose && first[target] != '\0' ? strncmp(first, second, target + 1)
                                                             : strcmp(first, second)) == 0;
    free(first);
    free(second);
    return is_alike;
}

/* Whether a line begins the `else` of the branch that ends at an earlier one. */
static bool begins_else(const struct source_file *file, uint32_t earlier, uint32_t line)
{
    struct buffer code = {0};
    size_t between = 0;
    for (uint32_t at = earlier + 1; at <= line; ++at) {
        char *const more = source_line_code(file, at);
        between = code.size;
        buffer_print(&code, "%s", more);
        free(more);
    }
    const char *const text = code.size > 0 ? (const char *)code.bytes : "";
    const size_t brace = *text == '}';
    const bool is_else = strncmp(text + brace, "else", 4) == 0 &&
                         between <= brace + strlen("else") + (text[brace + 4] == '{') &&
                         strstr(text, "if(") == NULL;
    free(code.bytes);
    return is_else;
}

/* A statement that was merged whole has no code of its own, between the jump and its landing. */
uint32_t code_path_line(const struct code_path *path, const struct sources *sources)
{
    const struct source_place *const place = &sources->places[path->pc];
    const uint32_t landing_line = sources->places[path->landing].line;
    /* If all of an `else` is shared, the first branch needs no jump to reach it. */
    if (path->fell_from != 0 && begins_else(place->file, path->fell_from, place->line)) {
        return path->fell_from;
    }
    if (path->landing == 0 || path->from_line == 0 ||
        (path->is_shared && are_alike(place->file, place->line, path->from_line, true))) {
        return path->is_shared && path->from_line != 0 ? path->from_line : place->line;
    }
    for (uint32_t line = path->from_line + 1; line < landing_line && line < place->line; ++line) {
        if (are_alike(place->file, place->line, line, path->is_shared) &&
            !has_code(sources, path->pc, line)) {
            return line;
        }
    }
    return path->is_shared ? path->from_line : place->line;
}
