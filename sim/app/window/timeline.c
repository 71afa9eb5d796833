#include "app/window/timeline.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "formats/trace/spelling.h"

enum {
    LANE_DOTS = 3,
    SHORTEST_SPAN = 250 /* frames, so that the first few are not stretched across it */
};

static const enum ink lane_inks[STICK_BITS] = {INK_CYAN, INK_BLUE, INK_GOOD, INK_ORANGE, INK_BAD};

/* One for each bit of the joysticks, and then one for the keyboard. */
static int count_lanes(const struct description *game)
{
    return STICK_BITS * (1 + has_two_players(game)) + has_keyboard(game);
}

static uint64_t span_of(const struct player *player)
{
    const uint64_t frames = player->game->timeline.frames;
    return frames > SHORTEST_SPAN ? frames : SHORTEST_SPAN;
}

static int column_of(const struct player *player, struct box track, uint64_t frame)
{
    return (int)(frame * (uint64_t)(track.width - 1) / span_of(player));
}

uint64_t timeline_frame_at(const struct player *player, struct box track, int x)
{
    const uint64_t width = (uint64_t)larger(1, track.width - 1);
    return ((uint64_t)larger(0, x - track.x) * span_of(player) + width / 2) / width;
}

static int lane_height(const struct canvas *canvas, const struct description *game)
{
    return (has_two_players(game) ? LANE_DOTS - 1 : LANE_DOTS) * canvas->dot;
}

int timeline_height(const struct canvas *canvas, const struct player *player)
{
    const struct description *const game = player->game->description;
    return canvas->line + count_lanes(game) * lane_height(canvas, game) + 12 * canvas->dot;
}

/* Fills in the lanes that each column of the track has, and returns the shown frame's input. */
static struct game_input gather(const struct player *player, struct box track, unsigned *columns)
{
    const struct description *const game = player->game->description;
    const struct script *const timeline = &player->game->timeline;
    struct game_input shown = {0};
    uint64_t before = 0;
    for (size_t at = 0; at < timeline->count; before += timeline->steps[at++].frames) {
        const struct script_step *const step = &timeline->steps[at];
        const int first = column_of(player, track, before);
        const int end = larger(first + 1, column_of(player, track, before + step->frames));
        for (int column = first; column < end; ++column) {
            columns[column] |= input_sticks(&step->input);
        }
        columns[first] |= (unsigned)(step->input.key_count > 0) << (count_lanes(game) - 1);
        if (player->shown > before && player->shown <= before + step->frames) {
            shown = step->input;
            shown.key_count = player->shown == before + 1 ? shown.key_count : 0;
        }
    }
    return shown;
}

static void draw_lanes(const struct player *player, const unsigned *columns, struct canvas *canvas,
                       struct box track)
{
    const struct description *const game = player->game->description;
    const int height = lane_height(canvas, game);
    for (int lane = 0; lane < count_lanes(game); ++lane) {
        const bool is_keys = has_keyboard(game) && lane + 1 == count_lanes(game);
        for (int first = 0, end = 0; first < track.width; first = ++end) {
            while (end < track.width && columns[end] >> lane & 1) {
                ++end;
            }
            canvas_fill(
                canvas,
                (struct box){track.x + first, track.y + lane * height, end - first, height - 1},
                is_keys ? INK_PLAIN : lane_inks[lane % STICK_BITS]);
        }
    }
}

static void draw_marker(const struct player *player, uint64_t frame, enum ink ink,
                        struct canvas *canvas, struct box track)
{
    const struct box line = {track.x + column_of(player, track, frame), track.y, canvas->dot,
                             track.height};
    canvas_fill(canvas, box_inset(line, 0, -2 * canvas->dot), ink);
}

/* Each in the colour of its lane, from the right, for as long as there is room. */
static void print_input(const struct game_input *shown, struct canvas *canvas, struct box room)
{
    char keys[INPUT_MAX_KEYS * KEY_SPELLING_SIZE + 1];
    keys_to_text(shown->keys, shown->key_count, keys);
    canvas->clip = room;
    int end = canvas_print_right(canvas, room.x + room.width, room.y, INK_PLAIN, "%s%s",
                                 *keys != '\0' ? " keys " : "", keys);
    for (int lane = 2 * STICK_BITS; lane-- > 0;) {
        char name[JOY_NAME_SIZE];
        if (input_sticks(shown) >> lane & 1) {
            end = canvas_print_right(canvas, end, room.y, lane_inks[lane % STICK_BITS], " %s",
                                     joy_name((uint16_t)(1 << lane), name));
        }
    }
    canvas->clip = canvas->whole;
}

static int print_place(const struct player *player, struct canvas *canvas, int x, int y)
{
    const uint64_t last = player->game->timeline.frames;
    const uint64_t seconds = (uint64_t)((double)player->shown / player_frame_rate(player));
    x = canvas_print(canvas, x, y, INK_PLAIN, "frame %" PRIu64, player->shown);
    if (last > player->frame) {
        x = canvas_print(canvas, x, y, INK_DIM, " of %" PRIu64, last);
    }
    return canvas_print(canvas, x, y, INK_DIM, "  %" PRIu64 ":%02" PRIu64, seconds / 60,
                        seconds % 60);
}

void timeline_draw(const struct player *player, const char *mode, const char *typed,
                   struct canvas *canvas, struct box area)
{
    canvas_fill(canvas, area, INK_OVERLAY);
    struct box track = box_inset(area, canvas->letter, 2 * canvas->dot);
    struct box line = box_cut_top(&track, canvas->line);
    track = box_inset(track, 0, 4 * canvas->dot);
    if (track.width < 2) {
        return;
    }
    unsigned *const columns = memory_new((size_t)track.width, sizeof *columns);
    const struct game_input shown = gather(player, track, columns);
    int x = line.x;
    if (typed != NULL) {
        x = canvas_print(canvas, x, line.y, INK_BRIGHT, "Go to frame %s_", typed);
    } else {
        x = canvas_print(canvas, x, line.y, INK_BRIGHT, "%s%s", mode, *mode != '\0' ? "  " : "");
        x = print_place(player, canvas, x, line.y);
    }
    print_input(&shown, canvas,
                box_cut_right(&line, larger(0, line.x + line.width - x - canvas->letter)));
    canvas_fill(canvas, box_inset(track, 0, -canvas->dot), INK_BLACK);
    canvas_fill(canvas,
                (struct box){track.x, track.y - canvas->dot,
                             column_of(player, track, player->game->timeline.frames) + 1,
                             track.height + 2 * canvas->dot},
                INK_RAISED);
    draw_lanes(player, columns, canvas, track);
    if (player->divergence.kind != DIVERGENCE_NONE) {
        draw_marker(player, player->divergence.frame, INK_MARK, canvas, track);
    } else if (player->fault_frame != NO_FRAME) {
        draw_marker(player, player->fault_frame, INK_MARK, canvas, track);
    }
    draw_marker(player, player->frame, INK_BRIGHT, canvas, track);
    canvas_add_button(canvas, box_inset(track, 0, -6 * canvas->dot), BUTTON_TIMELINE, 0, 0);
    free(columns);
}
