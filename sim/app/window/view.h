/*
 * The window on a player: what the user does goes in (actions.c), and the picture, the text
 * (scene.c) and the sound come out.
 */
#ifndef SIM_APP_WINDOW_VIEW_H
#define SIM_APP_WINDOW_VIEW_H

#include "app/window/frontend.h"
#include "app/window/inspector.h"
#include "app/window/key_page.h"
#include "app/window/pace.h"
#include "app/window/recorder.h"
#include "app/window/saving.h"
#include "app/window/speaker.h"

#define UNDO_SLOT 0 /* has the place that a reset, a slot or another game took the user from */

struct view {
    struct frontend *frontend;
    struct player *player;
    struct speaker speaker;
    struct inspector inspector;
    struct key_page key_page;
    struct clip clip;
    struct held held;
    struct pace pace;
    uint32_t slowness;    /* ticks to a frame */
    uint32_t spare_ticks; /* too few for one */
    bool blends;
    bool is_muted;
    bool wants_launcher;
    enum action waiting; /* for its frame to be rendered; or ACTION_NONE */
    bool has_new_timeline;
    struct script new_timeline; /* waits for the game to be idle */
    bool is_typing_frame;
    char typed_frame[9];
    struct box dragged_track; /* of no width unless the timeline is being dragged */
    double pointer_hides;     /* as does the timeline that it brought up */

    char notice[400];
    double notice_ends;
    /* As the player last had them, to detect a change. */
    bool was_replaying;
    uint32_t reload_count;
};

struct view *view_open(struct frontend *frontend, struct player *player);
void view_close(struct view *view);

/* Until the user quits or asks for another game, `quit_at` is reached, or a signal ends it. */
bool view_run(struct view *view, struct recorder *recorder, struct error *error);

static inline double seconds_now(void)
{
    return (double)uv_hrtime() / 1e9;
}

void view_notify(struct view *view, const char *format, ...) PRINTF_LIKE(2, 3);

/* actions.c */
void view_take_event(struct view *view, const SDL_Event *event);
void view_finish_actions(struct view *view); /* that had to wait for the game */
void view_keep_place(struct view *view);     /* in UNDO_SLOT */
void view_end_clip(struct view *view);

/* scene.c */
void view_draw(struct view *view);
struct size view_first_size(struct view *view);

#endif
