#include "app/window/finding.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#include "app/report/divergence.h"
#include "app/report/registers.h"

enum {
    TABLE_COLUMNS = 44,
    VALUE_COLUMNS = 8,
    LEAST_BLAME_COLUMNS = 56, /* with fewer it goes under the table, and not beside it */
    MOST_ROWS = 6
};

static bool is_source(const char *line)
{
    return *line == BLAME_LINE || *line == BLAME_CONTEXT;
}

static const char *next_line(const char *line)
{
    line += strcspn(line, "\n");
    return line + (*line != '\0');
}

static const char *blame_of(const struct player *player)
{
    const struct remote *const blamer = player->blamer;
    if (!player_has_diverged(player) || blamer == NULL) {
        return "";
    }
    return blamer->blame != NULL ? blamer->blame
                                 : (blamer->is_busy ? "Looking for the source line..." : "");
}

bool finding_explain(const struct player *player, struct error *error)
{
    const struct description *const game = player->game->description;
    struct buffer text = {0};
    char *const summary = divergence_summary(&player->divergence);
    if (player_is_at_fault(player)) {
        *error = player->fault;
        buffer_print(&text, "%s", player->fault.message);
    } else {
        buffer_print(&text, "%s: %s and %s diverge at frame %" PRIu64 ", in %s", game->name,
                     game->sides[0], game->sides[1], player->divergence.frame, summary);
    }
    const bool has_blame = player->blamer != NULL && player->blamer->blame != NULL;
    for (const char *line = has_blame ? blame_of(player) : ""; *line != '\0' && !is_source(line);
         line = next_line(line)) {
        buffer_print(&text, "\n%.*s", (int)strcspn(line, "\n"), line);
    }
    error_set(error, STATUS_FAILED, "%s", (const char *)text.bytes);
    free(text.bytes);
    free(summary);
    return false;
}

/* Both of these return the height that they need, and draw what the box has room for. */
static int draw_table(const struct description *game, const struct differences *found,
                      struct canvas *canvas, struct box box)
{
    const int all = (int)(found->count < MOST_ROWS ? found->count : MOST_ROWS);
    const int room = smaller(all, box.height / canvas->line - 1);
    const int rows = (size_t)room < found->count && room > 1 ? room - 1 : room;
    const int end = box.x + smaller(box.width, TABLE_COLUMNS * canvas->letter);
    if (box.height >= canvas->line && found->count == 0) {
        canvas_print(canvas, box.x, box.y, INK_DIM, "They agree on this frame.");
    } else if (room > 0) {
        canvas_print_right(canvas, end, box.y, INK_DIM, "%s%*s", game->sides[0], VALUE_COLUMNS,
                           game->sides[1]);
    }
    for (int row = 0; row < rows; ++row) {
        const struct difference *const kept = &found->kept[row];
        const int y = box.y + (1 + row) * canvas->line;
        char purpose[REGISTER_NAME_SIZE] = "";
        register_name_in(kept->name, purpose);
        int left = canvas_print_right(canvas, end, y, INK_BAD, " %*" PRId64, VALUE_COLUMNS - 1,
                                      kept->values[1]);
        left = canvas_print_right(canvas, left, y, INK_PLAIN, " %" PRId64, kept->values[0]);
        canvas->clip = (struct box){box.x, y, left - box.x, canvas->line};
        canvas_print(canvas, canvas_print(canvas, box.x, y, INK_PLAIN, "%s ", kept->name), y,
                     INK_DIM, "%s", purpose);
        canvas->clip = canvas->whole;
    }
    if (rows < room) {
        canvas_print(canvas, box.x, box.y + room * canvas->line, INK_DIM, "and %zu more",
                     found->count - (size_t)rows);
    }
    return (1 + all) * canvas->line;
}

/* The lines of source come first. Those round them, and then the words, go if room is short. */
static int draw_blame(const char *blame, bool has_context, struct canvas *canvas, struct box box)
{
    int height = 0;
    for (int pass = 0; pass < 2; ++pass) {
        for (const char *line = blame; *line != '\0'; line = next_line(line)) {
            char *const text = memory_printf("%.*s", (int)strcspn(line, "\n"), line);
            const struct box rest = {box.x, box.y + height, box.width, box.height - height};
            if (pass == 1 && !is_source(line)) {
                height += canvas_wrap(canvas, rest, INK_DIM, text);
            } else if (pass == 0 && (*line == BLAME_LINE || (is_source(line) && has_context))) {
                canvas->clip = rest;
                canvas_print(canvas, rest.x, rest.y, *line == BLAME_LINE ? INK_BRIGHT : INK_FAINT,
                             "%s", text + 1);
                canvas->clip = canvas->whole;
                height += canvas->line;
            }
            free(text);
        }
    }
    return height;
}

static void draw_details(struct player *player, struct canvas *canvas, struct box *area, int most)
{
    const struct description *const game = player->game->description;
    const struct differences *const found = &player_rendered(player, 0)->differences;
    const char *const blame = blame_of(player);
    const bool has_table = game->side_count > 1 && !player_is_at_fault(player);
    const int margin = canvas->line / 4;
    const int indent = has_table ? (TABLE_COLUMNS + 4) * canvas->letter : 0;
    const int width = area->width - 2 * canvas->letter;
    const bool is_beside = width - indent >= LEAST_BLAME_COLUMNS * canvas->letter;
    const struct box trial = {.width = is_beside ? width - indent : width};
    /* As the game plays on, the table keeps its height. */
    const int table =
        has_table ? draw_table(game, &player->divergence.differences, canvas, trial) : 0;
    const int above = is_beside ? 0 : smaller(table, most / canvas->line / 2 * canvas->line);
    const bool has_context = above + draw_blame(blame, true, canvas, trial) <= most;
    const int height =
        smaller(most, larger(table, above + draw_blame(blame, has_context, canvas, trial)));
    if (height == 0) {
        return;
    }
    struct box box = box_cut_bottom(area, height + 2 * margin);
    canvas_fill(canvas, box, INK_PANEL);
    box = box_inset(box, canvas->letter, margin);
    if (has_table) {
        draw_table(game, found, canvas, is_beside ? box : box_cut_top(&box, above));
    }
    draw_blame(blame, has_context, canvas, box_cut_right(&box, trial.width));
}

void finding_draw(struct player *player, const struct user_controls *controls,
                  struct canvas *canvas, struct box *area)
{
    const struct description *const game = player->game->description;
    char keys[3][KEY_NAME_SIZE];
    char *const hint = memory_printf(
        "%s saves the script, %s steps back, %s %s",
        controls_name_key(controls, ACTION_SAVE_SCRIPT, keys[0]),
        controls_name_key(controls, ACTION_STEP_BACK, keys[1]),
        controls_name_key(controls, player_is_at_fault(player) ? ACTION_REWIND : ACTION_PAUSE,
                          keys[2]),
        player_is_at_fault(player) ? "rewinds" : (player->is_paused ? "plays on" : "pauses"));
    char *const heading = player_is_at_fault(player)
                              ? memory_printf("%s", player->fault.message)
                              : memory_printf("%s and %s diverge at frame %" PRIu64, game->sides[0],
                                              game->sides[1], player->divergence.frame);
    const int most = larger(4, area->height * 2 / 5 / canvas->line) * canvas->line;
    const bool is_one_line =
        (int)(strlen(heading) + strlen(hint) + 6) * canvas->letter <= area->width;
    if (!is_one_line) {
        canvas_band(canvas, area, INK_RAISED, INK_DIM, hint);
    }
    draw_details(player, canvas, area, most);
    canvas_band(canvas, area, INK_ALARM, INK_PLAIN, heading);
    if (is_one_line) {
        canvas_print_right(canvas, area->x + area->width - canvas->letter,
                           area->y + area->height + canvas->dot, INK_PLAIN, "%s", hint);
    }
    free(heading);
    free(hint);
}
