#include "app/report/blame.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/text.h"
#include "target/builtin/builtin.h"

void place_print(const struct source_place *place, struct buffer *text)
{
    buffer_print(text, "%s:%" PRIu32 "%s%s", place->file->path, place->line,
                 place->function != NULL ? " in " : "",
                 place->function != NULL ? place->function : "");
}

static void print_place(const struct blamed *blamed, struct buffer *text)
{
    if (blamed->place.file == NULL) {
        buffer_print(text, "$%04X, which has no source", blamed->pc);
        return;
    }
    place_print(&blamed->place, text);
    if (blamed->callee != NULL) {
        buffer_print(text, ", through %s", blamed->callee);
    }
}

static void end_line(const struct blame *blame, bool names_compiler, struct buffer *text)
{
    if (names_compiler && blame->sources.compiler != NULL) {
        buffer_print(text, " (%s)", blame->sources.compiler);
    }
    buffer_print(text, "\n");
}

static void print_write(const struct blame *blame, size_t which, struct buffer *text)
{
    const char *const name = blame->writes[which].difference.name;
    const struct blamed *const last = &blame->writes[which].last;
    if (!last->has_happened) {
        buffer_print(text, "only the host wrote %s", name);
    } else if (last->frame == blame->frame) {
        buffer_print(text, "last 6502 write to %s: ", name);
    } else {
        buffer_print(
            text,
            "only the host wrote %s in this frame; last 6502 write to it, at frame %" PRIu64 ": ",
            name, last->frame);
    }
    if (last->has_happened) {
        print_place(last, text);
    }
    end_line(blame, which == 0 && blame->outcome == BLAME_WRITES, text);
    if (last->helper != NULL) {
        buffer_print(text, "  that line had just called %s: %s:%" PRIu32 "\n",
                     last->helper->function, last->helper->file->path, last->helper->line);
    }
}

static void print_fault(const struct blame *blame, struct buffer *text)
{
    if (!blame->is_fault_known) {
        buffer_print(text, "at frame %" PRIu64 ", 6502 %s\n", blame->frame, blame->error.message);
    }
    buffer_print(text, "6502 was at ");
    print_place(&blame->fault, text);
    end_line(blame, true, text);
    if (blame->write_count > 0) {
        const struct difference *const first = &blame->writes[0].difference;
        buffer_print(text,
                     "the frame then ends with %s %" PRId64 " on the host and %" PRId64
                     " on the 6502\n",
                     first->name, first->values[0], first->values[1]);
    }
}

static void print_pixel(const struct blame *blame, struct buffer *text)
{
    const struct pixel_cause *const cause = &blame->pixel;
    if (cause->place.part == PART_RASTER) {
        buffer_print(text,
                     "the raster list was ended on line %d, too late for this scan: ", cause->line);
    } else if (cause->is_too_late) {
        buffer_print(text, "%s was still %" PRId64 ", and was written too late, on line %d: ",
                     cause->place.name, cause->place.values[1], cause->line);
    } else {
        buffer_print(text, "%s was %" PRId64 " and not %" PRId64 ", as written on line %d%s: ",
                     cause->place.name, cause->place.values[1], cause->place.values[0], cause->line,
                     cause->frame > blame->frame ? " for the next frame" : "");
    }
    print_place(&blame->writes[0].last, text);
    end_line(blame, true, text);
}

static void print_breach(const struct blame *blame, const struct breach *breach,
                         struct buffer *text)
{
    buffer_print(text, "%s:%" PRIu32 ": %s breaks cc65's calling rules", breach->place->file->path,
                 breach->place->line, breach->routine);
    if (breach->frame != blame->frame) {
        buffer_print(text, " at frame %" PRIu64, breach->frame);
    }
    if (breach->rule == RULE_C_STACK && breach->found < 0) {
        buffer_print(text, ": it returns with the C stack %d lower than it found it\n",
                     -breach->found);
    } else if (breach->rule == RULE_C_STACK) {
        buffer_print(text, ": it pops %d byte%s off the C stack, and its caller pushed %d\n",
                     breach->found, plural_of((uint64_t)breach->found), breach->expected);
    } else if (breach->rule == RULE_DECIMAL_FLAG) {
        buffer_print(text, ": it returns with the decimal flag set, and needs a cld\n");
    } else if (breach->rule == RULE_BYTE_RESULT) {
        buffer_print(text, ": it returns a byte with X = $%02X, and X must be $%02X%s\n",
                     breach->found, breach->expected,
                     breach->expected != 0 ? " for a negative one" : "");
    } else {
        buffer_print(text, ": it does not restore the register bank (regbank+%d)\n", breach->found);
    }
}

void blame_print(const struct blame *blame, struct buffer *text)
{
    for (size_t at = 0; at < blame->breaches.count; ++at) {
        print_breach(blame, &blame->breaches.items[at], text);
    }
    if (blame->outcome == BLAME_NO_SOURCES) {
        buffer_print(text, "no source line: %s\n", blame->error.message);
    } else if (blame->outcome == BLAME_NOT_REPRODUCED) {
        buffer_print(text, "no source line: the built-in machine does not reproduce this\n");
    } else if (blame->outcome == BLAME_NO_WRITE) {
        buffer_print(text, "no source line: on the built-in machine, no one write of this frame "
                           "explains that pixel\n");
    } else if (blame->outcome == BLAME_PIXEL) {
        print_pixel(blame, text);
        return;
    } else if (blame->outcome == BLAME_FAULT) {
        print_fault(blame, text);
    }
    for (size_t which = 0; which < blame->write_count; ++which) {
        print_write(blame, which, text);
    }
}

void place_add_to_json(cJSON *places, const struct source_place *place)
{
    if (place != NULL && place->file != NULL) {
        cJSON *const item = cJSON_CreateObject();
        cJSON_AddStringToObject(item, "file", place->file->path);
        cJSON_AddNumberToObject(item, "line", place->line);
        cJSON_AddItemToArray(places, item);
    }
}

cJSON *blame_places_to_json(const struct blame *blame)
{
    cJSON *const places = cJSON_CreateArray();
    for (size_t at = 0; at < blame->breaches.count; ++at) {
        place_add_to_json(places, blame->breaches.items[at].place);
    }
    place_add_to_json(places, &blame->fault.place);
    for (size_t which = 0; which < blame->write_count; ++which) {
        const struct blamed *const last = &blame->writes[which].last;
        place_add_to_json(places, last->has_happened ? &last->place : NULL);
        place_add_to_json(places, last->helper);
    }
    return places;
}

void blame_explain(const struct playback *playback, const struct target_options *options,
                   const struct input_plan *plan, struct error *error)
{
    playback_explain(options, playback->failer, playback->frame, error);
    if (error->status != STATUS_FAILED || playback->failer != &builtin_target) {
        return;
    }
    struct blame blame;
    struct buffer text = {0};
    blame_find(&blame, &(struct divergence){DIVERGENCE_FAULT, .frame = playback->frame},
               &builtin_target, options, plan);
    blame_print(&blame, &text);
    if (text.size > 0) {
        const struct error fault = *error;
        error_set_fault(error, fault.fault, "%s\n%.*s", fault.message, (int)text.size - 1,
                        (const char *)text.bytes);
    }
    free(text.bytes);
    blame_free(&blame);
}
