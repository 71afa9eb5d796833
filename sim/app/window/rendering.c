#include "app/window/rendering.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/report/blame.h"
#include "app/report/excerpt.h"
#include "base/file.h"
#include "base/guard.h"
#include "target/builtin/builtin.h"

static void *append_zeros(struct buffer *body, size_t size)
{
    return memset(buffer_extend(body, size), 0, size);
}

static size_t count_values(const struct machines *machines)
{
    const struct game *const game = machines->options.game;
    return game != NULL ? game->derived_count : machines->playback.target->schema.count;
}

void describe_subject(const struct machines *machines, struct buffer *body)
{
    const struct game *const game = machines->options.game;
    const size_t values = count_values(machines);
    const size_t count = values + (game != NULL ? game->state.field_count : 0);
    struct description *const description =
        append_zeros(body, sizeof *description + count * sizeof(struct field));
    *description = (struct description){
        .is_game = game != NULL,
        .machine = game != NULL ? game->module->machine : MACHINE_C64,
        .model = machines->options.model,
        .extra_scans = game != NULL ? (uint8_t)(game_timing_of(game)->scans_per_frame - 1) : 0,
        .inputs = subject_inputs_of(&machines->options),
        .holds_keys = game == NULL && machines->type == &builtin_target &&
                      machines->options.foreign->stepping == STEP_BY_SCAN,
        .has_data_file = game != NULL && game->has_data_file,
        .side_count = machines_side_count(machines),
        .derived_count = values,
        .field_count = count};
    snprintf(description->name, sizeof description->name, "%s",
             subject_name_of(&machines->options));
    for (size_t side = 0; side < description->side_count; ++side) {
        snprintf(description->sides[side], sizeof *description->sides, "%s",
                 side + 1 < description->side_count ? host_target.name : machines->type->name);
    }
    for (size_t at = 0; at < count; ++at) {
        if (at >= values) {
            description->fields[at] = game->state.fields[at - values];
        } else {
            snprintf(description->fields[at].name, FIELD_NAME_SIZE, "%s",
                     game != NULL ? game->module->game->derived_names[at]
                                  : machines->playback.target->schema.columns[at].name);
        }
    }
}

enum {
    ROM_IN_BANK = 0x1000, /* where the VIC-II sees the character ROM, in banks 0 and 2 */
    ROM_IN_BANK_SIZE = 0x1000
};

/* What the VIC-II sees at a place in its bank. */
static const uint8_t *video_memory(const struct snapshot *snapshot, size_t offset)
{
    const struct machine_view *const machine = snapshot->machine;
    if (machine == NULL) {
        return snapshot->c64.bank + offset;
    }
    const size_t bank = ~machine->cias[1][0] & 3U;
    return bank % 2 == 0 && offset - ROM_IN_BANK < ROM_IN_BANK_SIZE &&
                   snapshot->character_rom != NULL
               ? snapshot->character_rom + offset - ROM_IN_BANK
               : machine->ram + bank * BANK_SIZE + offset;
}

static void read_chips(struct chips *chips, const struct snapshot *snapshot)
{
    const struct machine_view *const machine = snapshot->machine;
    memcpy(chips->vic, machine != NULL ? machine->vic : snapshot->c64.vic, sizeof chips->vic);
    memcpy(chips->sid, machine != NULL ? machine->sid : snapshot->c64.sid, sizeof chips->sid);
    const size_t memory = chips->vic[VIC_MEMORY];
    memcpy(chips->pointers,
           video_memory(snapshot, (memory >> 4) * SCREEN_SIZE + SCREEN_SPRITE_POINTERS),
           SPRITE_COUNT);
    for (size_t sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        memcpy(chips->shapes[sprite],
               video_memory(snapshot, (size_t)chips->pointers[sprite] * SHAPE_SIZE), SHAPE_SIZE);
    }
    memcpy(chips->characters, video_memory(snapshot, (memory >> 1 & 7) * CHARSET_SIZE),
           CHARSET_SIZE);
}

static bool read_values(const struct machines *machines, const struct snapshot *snapshot,
                        struct rendered_side *side, struct error *error)
{
    const struct game *const game = machines->options.game;
    const size_t count = count_values(machines);
    if (game != NULL) {
        memcpy(side->derived + count, snapshot->state, game->state.size);
        return game_derive(game, snapshot->state, side->derived, error);
    }
    for (size_t at = 0; at < count; ++at) {
        side->derived[at] = snapshot->values[at];
    }
    return true;
}

/* The first side is the one that is heard. */
static bool render_side(const struct machines *machines, struct rendered_frame *rendered,
                        size_t which, struct error *error)
{
    struct rendered_side *const side = (struct rendered_side *)rendered_side(rendered, which);
    struct target *const target = machines_side(machines, which);
    const struct snapshot *const snapshot = target->type->read(target, error);
    if (snapshot == NULL) {
        return false;
    }
    side->has_cycles = snapshot->has_cycles;
    side->cycles = snapshot->cycles;
    side->is_late = snapshot->is_late;
    side->is_load = snapshot->is_load;
    side->has_chips = snapshot->c64.bank != NULL || snapshot->machine != NULL;
    if (side->has_chips) {
        read_chips(&side->chips, snapshot);
    }
    if (which == 0) {
        sound_frame_read(&rendered->sound, machines->options.game, snapshot);
    }
    if (!read_values(machines, snapshot, side, error) ||
        !target->type->picture(target, &side->picture, error)) {
        return false;
    }
    memcpy(side->palette, side->picture.palette, side->picture.colour_count * sizeof(uint32_t));
    return true;
}

/* The game's own expression may crash as its rules may. */
static enum prompt read_prompt(const struct game *game)
{
    if (game == NULL || game->module->game->prompt == NULL || GUARD_SETJMP() != 0) {
        return PROMPT_LINE;
    }
    guard_enter();
    const enum prompt prompt = (enum prompt)game->module->game->prompt();
    guard_leave();
    return prompt;
}

void render_frame(struct machines *machines, struct buffer *body)
{
    const struct game *const game = machines->options.game;
    const size_t state_words = game != NULL ? game->state.size / sizeof(int64_t) + 1 : 0;
    const size_t side_size =
        sizeof(struct rendered_side) + (count_values(machines) + state_words) * sizeof(int64_t);
    const size_t side_count = machines_side_count(machines);
    struct rendered_frame *const rendered =
        append_zeros(body, sizeof *rendered + side_count * side_size);
    rendered->frame = machines->playback.frame;
    rendered->prompt = read_prompt(game);
    rendered->side_count = side_count;
    rendered->side_size = side_size;
    if (machines->comparer.frame == rendered->frame) {
        rendered->differences = machines->comparer.divergence.differences;
    }
    for (size_t which = 0; which < side_count; ++which) {
        struct error error;
        if (!render_side(machines, rendered, which, &error)) {
            playback_explain(&machines->options, machines_side(machines, which)->type,
                             rendered->frame, &error);
            snprintf(rendered->problem, sizeof rendered->problem, "%.255s", error.message);
        }
    }
}

struct source_lines {
    size_t count;
    struct shown_line {
        const char *file;
        struct excerpt_line line;
    } items[MAX_BLAME_LINES];
};

/* Each file's lines stay together and in order, and places that lie close share theirs. */
static void add_line(struct source_lines *lines, const char *file, const struct excerpt_line *line)
{
    struct shown_line *const end = lines->items + lines->count;
    struct shown_line *at = lines->items;
    while (at < end && strcmp(at->file, file) != 0) {
        ++at;
    }
    while (at < end && strcmp(at->file, file) == 0 && at->line.number < line->number) {
        ++at;
    }
    if (at < end && strcmp(at->file, file) == 0 && at->line.number == line->number) {
        at->line.is_blamed |= line->is_blamed;
    } else if (lines->count < MAX_BLAME_LINES) {
        memmove(at + 1, at, (size_t)(end - at) * sizeof *at);
        *at = (struct shown_line){file, *line};
        ++lines->count;
    }
}

/* Without their indentation, for which a window has no room. */
static void add_excerpts(const cJSON *places, const char *folder, struct buffer *body)
{
    struct source_lines lines = {0};
    for (const cJSON *place = places->child; place != NULL; place = place->next) {
        struct excerpt excerpt;
        excerpt_read(&excerpt, place, folder);
        for (size_t at = 0; at < excerpt.count; ++at) {
            add_line(&lines, cJSON_GetObjectItem(place, "file")->valuestring, &excerpt.lines[at]);
        }
    }
    for (struct shown_line *shown = lines.items; shown < lines.items + lines.count; ++shown) {
        buffer_print(body, "%c%s:%-4" PRIu64 " %s\n",
                     shown->line.is_blamed ? BLAME_LINE : BLAME_CONTEXT, path_name(shown->file),
                     shown->line.number, text_trim(shown->line.text));
    }
}

void describe_blame(const struct machines *machines, const struct divergence *divergence,
                    const struct script *timeline, struct buffer *body)
{
    struct blame blame;
    blame_find(&blame, divergence, machines->type, &machines->options,
               &(struct input_plan){.script = timeline});
    buffer_print(body, "%s", "");
    blame_print(&blame, body);
    cJSON *const places = blame_places_to_json(&blame);
    add_excerpts(places, machines->options.game->module->source_folder, body);
    cJSON_Delete(places);
    blame_free(&blame);
}
