#include "capture/matcher.h"

#include <stdlib.h>

#include "video/text.h"
#include "video/video.h"

enum {
    USUAL_SCREEN = 0x0400 /* where a C64 has it at power on */
};

static const struct {
    const char *name;
    uint16_t offset; /* in the VIC's bank, or 0 */
    uint16_t size;
} regions[REGION_COUNT] = {{"screen", BANK_SCREEN, SCREEN_SIZE},
                           {"second screen", BANK_SCREEN2, SCREEN_SIZE},
                           {"colours", 0, SCREEN_CELLS},
                           {"characters", BANK_CHARSET, CHARSET_SIZE},
                           {"sprite shapes", BANK_SHAPES, BANK_END - BANK_SHAPES},
                           {"video registers", 0, VIC_REGISTER_COUNT},
                           {"sound registers", 0, SID_REGISTER_COUNT}};

static bool has_rows(size_t region)
{
    return region <= REGION_COLOURS;
}

struct matcher *matcher_new(const struct map *map, const struct capture_request *request)
{
    struct matcher *const matcher = memory_new(1, sizeof *matcher);
    matcher->map = map;
    matcher->request = request;
    matcher->variables = memory_new(map->count, sizeof(struct variable *));
    return matcher;
}

void matcher_free(struct matcher *matcher)
{
    for (size_t region = 0; region < REGION_COUNT; ++region) {
        free(matcher->parts[region].extents);
    }
    free(matcher->shape.extents);
    free((void *)matcher->variables);
    free(matcher);
}

static int32_t address_of(const struct map *map, size_t region, const struct dump *dump)
{
    int32_t address = region == REGION_SCREEN    ? map->screen
                      : region == REGION_COLOURS ? map->colour
                                                 : MAP_NOWHERE;
    if (map->bank != MAP_NOWHERE) {
        address = region == REGION_COLOURS ? C64_COLOUR
                  : region == REGION_VIC   ? C64_VIC
                  : region == REGION_SID   ? C64_SID
                                           : map->bank + regions[region].offset;
    }
    return dump->lacks_chips && address >= C64_VIC && address < C64_IO_END &&
                   regions[region].offset == 0
               ? MAP_NOWHERE
               : address;
}

static bool is_own_screen(const struct matcher *matcher)
{
    return matcher->map->bank != MAP_NOWHERE && matcher->addresses[REGION_SCREEN] != USUAL_SCREEN;
}

/* Returns how many of the dump's bytes it takes. */
static size_t fit_region(struct matcher *matcher, size_t region, int32_t address,
                         const struct dump *dump)
{
    const struct capture_request *const request = matcher->request;
    struct extent wanted = {0, regions[region].size};
    matcher->addresses[region] = address;
    /* A twin64 build's sprite pointers follow its screen. Another's point elsewhere. */
    if (has_rows(region) && (!is_own_screen(matcher) || request->first_row > 0 ||
                             request->last_row < SCREEN_ROWS - 1)) {
        wanted = (struct extent){SCREEN_CELL(request->first_row, 0U),
                                 SCREEN_CELL(request->last_row + 1U, 0U)};
    }
    struct extent *const seen = &matcher->seen[region];
    size_t count = 0;
    matcher->parts[region].count = 0;
    for (uint32_t at = wanted.first; address != MAP_NOWHERE && at < wanted.end; ++at) {
        if (dump->has[(uint32_t)address + at]) {
            shape_add(&matcher->parts[region], at, at + 1);
            seen->first = seen->end == 0 || at < seen->first ? at : seen->first;
            seen->end = at >= seen->end ? at + 1 : seen->end;
            ++count;
        }
    }
    return count;
}

static void fit_shape(struct matcher *matcher, const struct dump *dump)
{
    const struct map *const map = matcher->map;
    size_t read = 0;
    matcher->variable_count = 0;
    for (const struct variable *variable = map->variables; variable < map->variables + map->count;
         ++variable) {
        if (variable_is_in(variable, dump)) {
            matcher->variables[matcher->variable_count++] = variable;
            read += variable->width;
        }
    }
    size_t drawn = 0;
    for (size_t region = 0; region < REGION_COUNT; ++region) {
        drawn += fit_region(matcher, region, address_of(map, region, dump), dump);
    }
    if (read + drawn == 0 && map->screen == MAP_NOWHERE) {
        drawn = fit_region(matcher, REGION_SCREEN, USUAL_SCREEN, dump);
    }
    matcher->has_drawing = drawn > 0;
    const size_t size = shape_size(&dump->shape);
    if (size > read + drawn + matcher->most_unread) {
        matcher->most_unread = size - read - drawn;
    }
}

bool matcher_fit(struct matcher *matcher, const struct dump *dump)
{
    if (!shape_equals(&matcher->shape, &dump->shape) || matcher->lacks_chips != dump->lacks_chips) {
        shape_copy(&matcher->shape, &dump->shape);
        matcher->lacks_chips = dump->lacks_chips;
        fit_shape(matcher, dump);
    }
    return matcher->variable_count > 0 || matcher->has_drawing;
}

static uint8_t *place_of(struct matcher *matcher, size_t region, const struct c64_view *ours)
{
    if (region == REGION_SCREEN && !is_own_screen(matcher)) {
        return matcher->bank + (screen_shown(ours) - ours->bank);
    }
    return region == REGION_COLOURS ? matcher->colour
           : region == REGION_VIC   ? matcher->vic
           : region == REGION_SID   ? matcher->sid
                                    : matcher->bank + regions[region].offset;
}

void matcher_compare_drawing(struct matcher *matcher, const struct c64_view *ours,
                             const struct dump *dump, struct differences *found)
{
    if (!matcher->has_drawing) {
        return;
    }
    const size_t first = BANK_FIRST_OF(ours->has_bitmap);
    memcpy(matcher->bank + first, ours->bank + first, BANK_SIZE - first);
    memcpy(matcher->colour, ours->colour, sizeof matcher->colour);
    memcpy(matcher->vic, ours->vic, sizeof matcher->vic);
    memcpy(matcher->sid, ours->sid, sizeof matcher->sid);
    for (size_t region = 0; region < REGION_COUNT; ++region) {
        uint8_t *const place = place_of(matcher, region, ours);
        for (size_t at = 0; at < matcher->parts[region].count; ++at) {
            const struct extent part = matcher->parts[region].extents[at];
            memcpy(place + part.first, dump->memory + matcher->addresses[region] + part.first,
                   part.end - part.first);
        }
    }
    matcher->view = (struct c64_view){.bank = matcher->bank,
                                      .colour = matcher->colour,
                                      .vic = matcher->vic,
                                      .sid = matcher->sid,
                                      .raster = ours->raster};
    compare_c64s(ours, &matcher->view, found);
}

void matcher_compare(struct matcher *matcher, struct follower *follower, const struct dump *dump)
{
    for (size_t at = 0; at < matcher->variable_count; ++at) {
        const struct variable *const variable = matcher->variables[at];
        follower_compare(follower, &variable->column, variable_read(variable, dump));
    }
    for (size_t region = 0; matcher->has_drawing && region < REGION_COUNT; ++region) {
        matcher->counts[region] += matcher->parts[region].count > 0;
    }
    matcher_compare_drawing(matcher, &follower->snapshot->c64, dump, &follower->found);
}

static void explain_variable(const struct variable *variable, struct buffer *blame)
{
    buffer_print(blame, "\n%s is read from $%04X", variable->column.name,
                 variable->addresses[variable->form == FORM_DIGITS ? variable->width - 1 : 0]);
    if (variable->is_widened) {
        buffer_print(blame, ", as two bytes since the next label is two on: \"width\": 1 in a map "
                            "reads one");
    }
}

/* A status line, which two programs may well word in their own ways, is at the top or the bottom.
 */
static void suggest_rows(const struct differences *found, struct buffer *blame)
{
    if (found->count > DIFFERENCES_KEPT) {
        return;
    }
    const uint32_t row = found->kept[0].offset % SCREEN_SIZE / SCREEN_COLUMNS;
    for (size_t at = 0; at < found->count; ++at) {
        const struct difference *const difference = &found->kept[at];
        if (difference->part != PART_BANK || difference->offset >= BANK_CHARSET ||
            difference->offset % SCREEN_SIZE / SCREEN_COLUMNS != row) {
            return;
        }
    }
    if (row == 0 || row == SCREEN_ROWS - 1) {
        buffer_print(blame, "\nonly row %u differs: --rows %s leaves it out", (unsigned)row,
                     row == 0 ? "1-24" : "0-23");
    }
}

void matcher_explain(const struct matcher *matcher, struct follower *follower,
                     const struct dump *dump)
{
    struct comparison *const comparison = &follower->finding->comparison;
    for (size_t at = 0; at < matcher->variable_count; ++at) {
        const struct variable *const variable = matcher->variables[at];
        if (variable_read(variable, dump) != follower_value(follower, &variable->column)) {
            explain_variable(variable, &follower->blame);
            break;
        }
    }
    suggest_rows(&comparison->differences, &follower->blame);
    if (matcher->has_drawing && comparison->screens[0] != NULL) {
        struct error no_picture;
        comparison->screens[1] = memory_new(1, sizeof(struct picture));
        if (!video_render(&matcher->view, matcher->request->options->model, comparison->screens[1],
                          &no_picture)) {
            free(comparison->screens[1]);
            comparison->screens[1] = NULL;
        }
    }
}

static char *name_part(size_t region, struct extent seen)
{
    const char *const name = regions[region].name;
    const unsigned first = seen.first;
    const unsigned end = seen.end;
    if (end == 0 ||
        (first == 0 && end >= (has_rows(region) ? SCREEN_CELLS : regions[region].size))) {
        return memory_printf("%s", name);
    }
    if (has_rows(region) && first % SCREEN_COLUMNS == 0 && end % SCREEN_COLUMNS == 0) {
        return memory_printf("rows %u-%u of the %s", first / SCREEN_COLUMNS,
                             end / SCREEN_COLUMNS - 1, name);
    }
    return memory_printf("bytes %u-%u of the %s", first, end - 1, name);
}

void matcher_tell(const struct matcher *matcher, struct follower *follower)
{
    const struct account account = {follower->finding->comparison.frames, &follower->compared,
                                    &follower->left_out};
    bool has_any = false;
    for (size_t region = 0; region < REGION_COUNT; ++region) {
        has_any |= matcher->counts[region] > 0;
    }
    for (size_t region = 0; has_any && region < REGION_COUNT; ++region) {
        char *const name = name_part(region, matcher->seen[region]);
        /* Few games have a second screen to miss. */
        if (matcher->counts[region] > 0 || region != REGION_SCREEN2) {
            account_add(&account, name, matcher->counts[region]);
        }
        free(name);
    }
    if (!has_any) {
        list_add(&follower->left_out, "what is drawn");
    }
}
