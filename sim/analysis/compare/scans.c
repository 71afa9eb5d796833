#include "analysis/compare/scans.h"

#include <string.h>

/* The frames that a row of a scan may show. */
struct choice {
    const struct host_picture *due;
    const struct host_picture *late;
    const struct host_picture *early; /* which is `due` but for the rows below the cells */
};

static const struct host_picture *host_at(const struct scan_check *check, uint64_t frame,
                                          uint64_t before)
{
    return &check->history[(frame > before ? frame - before : 0) % SCAN_HISTORY];
}

static void compare_row(struct scan_check *check, const struct picture *scan, uint16_t y,
                        const struct choice *choice, struct wrong_pixels *wrong)
{
    const uint8_t *const seen = scan->pixels[y];
    const uint8_t *const due = choice->due->picture.pixels[y];
    const uint8_t *const late = choice->late->picture.pixels[y];
    const uint8_t *const early = choice->early->picture.pixels[y];
    if (choice->due->is_exempt || memcmp(seen, due, PICTURE_WIDTH) == 0) {
        return;
    }
    for (uint16_t x = 0; x < PICTURE_WIDTH; ++x) {
        if (seen[x] == due[x] || seen[x] == early[x] || (due[x] | late[x]) & PIXEL_PORT_OWNED) {
            continue;
        }
        if (seen[x] == late[x]) {
            ++check->counts.late_pixels;
        } else if (wrong->count++ == 0) {
            wrong->x = x;
            wrong->y = y;
            wrong->line = picture_line(check->model, y);
            memcpy(wrong->colours, (uint8_t[]){due[x], seen[x], late[x]}, sizeof wrong->colours);
        }
    }
}

/*
 * A scan runs from one line 251 to the next. So it begins with the last rows of the picture before,
 * which the draw can already change.
 */
static void compare_scan(struct scan_check *check, const struct picture *scan, uint64_t frame)
{
    const uint64_t behind = check->shown_scans == 0;
    const struct host_picture *const shown = host_at(check, frame, 0);
    const struct choice above = {shown, host_at(check, frame, 1), shown};
    const struct choice below = {host_at(check, frame, behind), host_at(check, frame, behind + 1),
                                 shown};
    const uint16_t first_below = (uint16_t)(RASTER_END - picture_line(check->model, 0));
    const uint64_t late_before = check->counts.late_pixels;
    struct wrong_pixels wrong = {frame, check->shown_scans, .count = 0};
    for (uint16_t y = first_below; frame > 0 && y < scan->height; ++y) {
        compare_row(check, scan, y, &below, &wrong);
    }
    for (uint16_t y = 0; y < first_below; ++y) {
        compare_row(check, scan, y, &above, &wrong);
    }
    ++check->counts.compared;
    check->counts.late_scans += check->counts.late_pixels != late_before;
    if (wrong.count > 0 && check->wrong.count == 0) {
        check->wrong = wrong;
        check->wrong_scan = *scan;
    }
}

static void see_scan(struct scan_watcher *watcher, const struct picture *scan, uint8_t draws)
{
    struct scan_check *const check = (struct scan_check *)watcher;
    const uint64_t frame = check->frame - (uint8_t)(check->frame - draws);
    check->shown_scans = frame == check->shown_frame ? check->shown_scans + 1 : 0;
    check->shown_frame = frame;
    if (frame % check->interval != 0) {
        return;
    }
    if (host_at(check, frame, 0)->is_exempt) {
        ++check->counts.exempt;
    } else {
        compare_scan(check, scan, frame);
    }
}

struct scan_check *scan_check_new(enum model model, uint64_t interval)
{
    struct scan_check *const check = memory_new(1, sizeof *check);
    check->watcher.see = see_scan;
    check->model = model;
    check->interval = interval;
    check->shown_frame = UINT64_MAX;
    return check;
}

bool scan_check_add_frame(struct scan_check *check, struct target *host, uint64_t frame,
                          struct error *error)
{
    struct host_picture *const kept = &check->history[frame % SCAN_HISTORY];
    const uint64_t to_next = (check->interval - frame % check->interval) % check->interval;
    check->frame = frame;
    /* From a frame early, since the VIC-II carries a cell's colour from one scan to the next. */
    check->watcher.is_on = to_next <= 1 || (frame - 1) % check->interval == 0;
    if (to_next > 2) {
        return true;
    }
    kept->is_exempt = host->type->read(host, error)->c64.owned->picture;
    return host->type->picture(host, &kept->picture, error);
}
