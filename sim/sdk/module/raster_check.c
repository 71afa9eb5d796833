/* Worst-case timing of the port's raster interrupt over a list. */
#include "module/raster_check.h"

#include <string.h>

#include "hardware/video/listed.h"
#include "module/interrupt_cycles.h"
#include "module/list_clock.h"
#include "module/machine.h"

/* A write's time is that of its store's last cycle. */
enum player_cycles {
    INTERRUPT = 2 + 7 + 7 + CYCLES_ENTER, /* its latency, the instruction under way, taking it */
    LEAVE = CYCLES_LEAVE + 1,             /* the poll of the raster line may just miss a line */
    OVERDUE = CYCLES_OVERDUE + CYCLES_ENTER,
    WRITE_READY = CYCLES_FIRST_WRITE - 1,
    WRITE_WAIT = CYCLES_POLL_TIMER + CYCLES_TIMER_TO_WRITE - 1,
    WRITE_MOMENT = CYCLES_START_TIMER + 3 + CYCLES_FIRST_MOMENT, /* a CIA takes 3 to start */
    MOVE_READY = CYCLES_ENTER_MOVE - CYCLES_ENTER,
    MOVE_AWAIT = CYCLES_LAST_MOVE - CYCLES_MOVE
};

/* The last cycle of its line on which a write is not seen to be late. */
enum last_cycles {
    LAST_FOR_BORDER = 12,
    LAST_FOR_BAD_LINE = 11,
    LAST_FOR_CELLS = 15,
    LAST_FOR_SPRITE = 54
};

struct player {
    struct list_clock clock;
    size_t write; /* the next of each */
    size_t move;
    int time;       /* when its work so far has ended */
    bool is_moving; /* that work was a move */
    bool opens_border;
};

static bool is_in_order(size_t end)
{
    size_t on_line = 0;
    for (size_t at = raster.ready; at < end; ++at) {
        const int line = raster.line[at];
        const int before = at > raster.ready ? raster.line[at - 1] : RASTER_TOP;
        const int most = line == RASTER_TOP ? RASTER_TOP_WRITES : RASTER_LINE_WRITES;
        on_line = line == before ? on_line + 1 : 1;
        if (line != RASTER_TOP && (line < RASTER_FIRST_LINE || line >= RASTER_END)) {
            machine_set_fault("the raster list has a write on line %d: use RASTER_TOP, or %d to %d",
                              line, RASTER_FIRST_LINE, RASTER_END - 1);
        } else if (line < before) {
            machine_set_fault("the raster list is out of order: line %d follows line %d", line,
                              before);
        } else if (on_line > (size_t)most) {
            machine_set_fault("the raster list has more than %d writes on line %d", most, line);
        }
    }
    return machine_fault == NULL;
}

/* The sprites whose place or presence a write changes. */
static unsigned placed_sprites(uint8_t reg, unsigned changed_bits)
{
    if (reg < VIC_SPRITE_X_HIGH) {
        return changed_bits != 0 ? 1U << reg / 2 : 0;
    }
    return reg == VIC_SPRITE_X_HIGH || reg == VIC_SPRITE_ENABLE || reg == VIC_SPRITE_TALL
               ? changed_bits
               : 0;
}

static void check_not_multiplexed(uint8_t reg)
{
    if (listed_has_sprites(&raster) &&
        (reg <= VIC_SPRITE_X_HIGH || reg == VIC_SPRITE_ENABLE || reg >= VIC_SPRITE_COLOUR)) {
        machine_set_fault("the raster list writes $D0%02X, which its multiplexer drives", reg);
    }
}

static void play_top(struct player *player)
{
    struct list_clock *const clock = &player->clock;
    for (; raster.line[player->write] == RASTER_TOP; ++player->write) {
        check_not_multiplexed(raster.target[player->write]);
        clock->vic[raster.target[player->write]] = raster.value[player->write];
    }
    for (; player->move < listed_sprite_count(&raster) && player->move < SPRITE_COUNT;
         ++player->move) {
        listed_put_sprite(&raster, player->move, clock->vic);
    }
    for (int sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        list_clock_arm_sprite(clock, sprite, RASTER_TOP);
    }
}

/* When the work that is due on a line begins: after an interrupt, or straight after other work. */
static int begin_work(const struct player *player, int line)
{
    const struct list_clock *const clock = &player->clock;
    const int due = CYCLE_OF(line, 1);
    if (player->time + 6 * LINE_CYCLES < due) {
        return list_clock_run(clock, due, INTERRUPT);
    }
    const int poll =
        list_clock_run(clock, player->time, CYCLES_AWAIT + (player->is_moving ? MOVE_AWAIT : 0));
    const int left = list_clock_run(clock, poll < due ? poll : due, LEAVE);
    const int interrupted = list_clock_run(clock, left > due ? left : due, INTERRUPT);
    const int overdue = list_clock_run(clock, poll, OVERDUE);
    return overdue > interrupted ? overdue : interrupted;
}

enum line_event {
    LINE_ALLOWS_FETCHES = 1, /* without this, no line of the scan is bad */
    LINE_IS_BAD = 2,
    LINE_ENDS_BORDER = 4,
    LINE_BEGINS_BORDER = 8
};

/* What the VIC-II does on a line because of $D011. */
static unsigned line_events(int line, uint8_t control)
{
    const bool is_on = (control & CONTROL_Y_DISPLAY) != 0;
    return (is_on && line == FIRST_BAD_LINE ? LINE_ALLOWS_FETCHES : 0U) |
           (vic_is_bad_line(control, (uint32_t)line) ? LINE_IS_BAD : 0U) |
           (is_on && line == (int)vic_top_line(control) ? LINE_ENDS_BORDER : 0U) |
           (line == (int)vic_bottom_line(control) ? LINE_BEGINS_BORDER : 0U);
}

/* A write to $D011 may come before or after the VIC-II tests the line: both must do the same. */
static void check_control(int line, uint8_t before, uint8_t after)
{
    if ((line_events(line - 1, after) & ~line_events(line - 1, before)) != 0 ||
        (line_events(line, before) & ~line_events(line, after)) != 0) {
        machine_set_fault("the raster list changes $D011 from $%02X to $%02X on line %d, where the "
                          "very cycle would decide a bad line or the border's edge: use another "
                          "line",
                          before, after, line);
    }
}

/* Whether the picture is the same if a write that is due on `line` comes at `time`. */
static bool is_in_time(uint8_t reg, uint8_t before, uint8_t after, int line, int time)
{
    if (before == after || reg == RASTER_NOWHERE) {
        return true;
    }
    if (reg == VIC_BORDER) {
        return time <= CYCLE_OF(line, LAST_FOR_BORDER);
    }
    if (placed_sprites(reg, 0xFF) != 0) {
        return time <= CYCLE_OF(line, LAST_FOR_SPRITE);
    }
    if (reg != VIC_CONTROL_Y) {
        return time <= CYCLE_OF(line, LAST_FOR_CELLS);
    }
    for (int late = line; time > CYCLE_OF(late, late == line ? LAST_FOR_BAD_LINE : 0); ++late) {
        if (line_events(late, before) != line_events(late, after)) {
            return false;
        }
    }
    return ((before ^ after) & (CONTROL_Y_BITMAP | CONTROL_Y_EXTENDED)) == 0 ||
           time <= CYCLE_OF(line, LAST_FOR_CELLS);
}

/* The VIC-II reads sprite pointers between two lines, just as $D018 changes. */
static void check_pointers(const struct list_clock *clock, int line, uint8_t before, uint8_t after)
{
    const uint8_t *const pointers = machine_view.bank + SCREEN_SPRITE_POINTERS;
    const uint8_t *const old = pointers + (size_t)(before >> 4) * SCREEN_SIZE;
    const uint8_t *const new = pointers + (size_t)(after >> 4) * SCREEN_SIZE;
    for (int sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        if (old[sprite] != new[sprite] &&
            (list_clock_sprites(clock, line - 1) >> sprite & 1) != 0) {
            machine_set_fault("the raster list changes screens on line %d under sprite %d, whose "
                              "pointer is not the same in both",
                              line, sprite);
        }
    }
}

static void place_sprites(struct list_clock *clock, int line, uint8_t reg, unsigned sprites)
{
    const unsigned shown = list_clock_sprites(clock, line - 1) & sprites;
    if (shown != 0) {
        machine_set_fault("the raster list reuses sprite %d too early: it writes $D0%02X on line "
                          "%d, where the sprite is still being shown",
                          __builtin_ctz(shown), reg, line);
    }
    for (; sprites != 0; sprites &= sprites - 1) {
        list_clock_arm_sprite(clock, __builtin_ctz(sprites), line);
    }
}

static void play_write(struct player *player, int line)
{
    struct list_clock *const clock = &player->clock;
    const uint8_t reg = raster.target[player->write];
    const uint8_t before = clock->vic[reg];
    const uint8_t after = raster.value[player->write];
    check_not_multiplexed(reg);
    clock->vic[reg] = after;
    if (reg == VIC_CONTROL_Y) {
        check_control(line, before, after);
        clock->earlier_control = before;
        clock->control_line = line;
        player->opens_border =
            line > (int)vic_bottom_line(0) && (before & ~after & CONTROL_Y_25_ROWS) != 0;
    } else if (reg == VIC_MEMORY) {
        check_pointers(clock, line, before, after);
    } else if (placed_sprites(reg, before ^ after) != 0) {
        place_sprites(clock, line, reg, placed_sprites(reg, before ^ after));
    }
    if (!is_in_time(reg, before, after, line, player->time)) {
        const bool is_bad = (line_events(line, clock->vic[VIC_CONTROL_Y]) & LINE_IS_BAD) != 0;
        machine_set_fault(
            "the raster list is too dense: a C64 may write $D0%02X too late for line %d (%swith %d "
            "sprites). Spread the writes out, or keep them off bad lines and crowds of sprites",
            reg, line, is_bad ? "a bad line, " : "",
            __builtin_popcount(list_clock_sprites(clock, line - 1)));
    }
}

static int cycles_to_prepare(size_t write)
{
    static const int cycles[RASTER_LINE_WRITES + 1] = {CYCLES_PREPARE_NONE, CYCLES_PREPARE_ONE,
                                                       CYCLES_PREPARE_TWO, CYCLES_PREPARE_THREE};
    size_t count = 0;
    while (raster.line[write] != RASTER_END && raster.line[write + count] == raster.line[write]) {
        ++count;
    }
    return cycles[count];
}

static void play_line(struct player *player)
{
    static const int steps[RASTER_LINE_WRITES] = {CYCLES_SECOND_WRITE, CYCLES_THIRD_WRITE, 1};
    const struct list_clock *const clock = &player->clock;
    const int line = raster.line[player->write];
    const int moment =
        WRITE_MOMENT + (raster.target[player->write] == VIC_BORDER ? CYCLES_BORDER_DELAY : 0);
    const int ready = list_clock_run(clock, begin_work(player, line - RASTER_LEAD), WRITE_READY);
    const int waited = list_clock_run(clock, CYCLE_OF(line - 1, moment), WRITE_WAIT);
    player->time = ready > waited ? ready : waited;
    for (size_t nth = 0; raster.line[player->write] == line; ++nth, ++player->write) {
        play_write(player, line);
        player->time = list_clock_run(clock, player->time, steps[nth]);
    }
    player->time = list_clock_run(clock, player->time, cycles_to_prepare(player->write));
    player->is_moving = false;
}

static void play_move(struct player *player)
{
    struct list_clock *const clock = &player->clock;
    const int line = listed_move_line(&raster, player->move);
    const int sprite = (int)(player->move % SPRITE_COUNT);
    const int y = raster.y[listed_sprite(&raster, player->move)];
    const int due = CYCLE_OF(line, 1);
    if (list_clock_end_line(clock, sprite) >= line) {
        machine_set_fault("the raster list reuses sprite %d too early: on line %d, while it is "
                          "shown down to line %d. Multiplexed sprites may not be tall",
                          sprite, line, list_clock_end_line(clock, sprite));
    }
    /* One move goes straight on to the next, unless it just misses that one's line. */
    int start = player->time;
    if (player->is_moving && start > due) {
        const int missed =
            list_clock_run(clock, due, MOVE_AWAIT + CYCLES_AWAIT + OVERDUE + MOVE_READY);
        start =
            start > missed || line == listed_move_line(&raster, player->move - 1) ? start : missed;
    } else {
        start = list_clock_run(clock, begin_work(player, line), MOVE_READY);
    }
    player->time = list_clock_run(clock, start, CYCLES_MOVE);
    player->is_moving = true;
    if (player->time > CYCLE_OF(y, LAST_FOR_SPRITE)) {
        machine_set_fault("the raster list is too dense: a C64 may move sprite %d too late for "
                          "line %d",
                          sprite, y);
    }
    listed_put_sprite(&raster, player->move++, clock->vic);
    list_clock_arm_sprite(clock, sprite, line);
}

/* The top of the list is played while the beam passes such a sprite, so it may not be seen. */
static void check_high_sprites(const struct list_clock *top, const uint8_t *at_end,
                               bool opens_border)
{
    for (int sprite = 0; sprite < SPRITE_COUNT; ++sprite) {
        const int first = top->first_line[sprite];
        const int end = list_clock_end_line(top, sprite);
        const bool is_set_at_top =
            listed_has_sprites(&raster) || first != at_end[VIC_SPRITE_Y + 2 * sprite];
        if (is_set_at_top && first < end && first < RASTER_FIRST_Y &&
            (opens_border || end >= (int)vic_top_line(CONTROL_Y_25_ROWS))) {
            machine_set_fault("the raster list shows sprite %d at y %d, but a C64 can set it up in "
                              "time only from y %d",
                              sprite, first, RASTER_FIRST_Y);
        }
    }
}

void raster_check(const uint8_t *vic, size_t end)
{
    if (!is_in_order(end)) {
        return;
    }
    struct player player = {.write = raster.ready};
    memcpy(player.clock.vic, vic, sizeof player.clock.vic);
    play_top(&player);
    const struct list_clock top = player.clock;
    const size_t sprite_count = listed_sprite_count(&raster);
    while (machine_fault == NULL && (player.write < end || player.move < sprite_count)) {
        const int write_due =
            player.write < end ? raster.line[player.write] - RASTER_LEAD : RASTER_END;
        if (player.move < sprite_count && listed_move_line(&raster, player.move) < write_due) {
            play_move(&player);
        } else {
            play_line(&player);
        }
    }
    check_high_sprites(&top, vic, player.opens_border);
}
