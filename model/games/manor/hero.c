/* The hero: walking, sliding into doorways, doors, and what lies on the floor. */
#include "manor.h"

enum {
    STEP = TILE_SIZE / MOVE_FRAMES,
    SLIDE_REACH = 10,   /* how far to one side a doorway may be */
    TILE_SHUT_DOOR = 2, /* a flag beside TILE_SOLID */
    GEM_HUNDREDS = 1,
    KEY_HUNDREDS = 3
};

/* For each side: its button, and one tile that way. */
static const uint8_t buttons[SIDE_COUNT] = {JOY_UP, JOY_DOWN, JOY_LEFT, JOY_RIGHT};
static const int8_t toward_x[SIDE_COUNT] = {0, 0, -1, 1};
static const int8_t toward_y[SIDE_COUNT] = {-1, 1, 0, 0};

#define is_vertical(side) ((side) <= SIDE_DOWN)
#define past_tile_edge(position) ((uint8_t)((uint8_t)(position) & (TILE_SIZE - 1)))

const uint8_t tile_shift = TILE_SHIFT;

uint8_t tile_flags_at(uint8_t column, uint8_t row)
{
    const uint8_t tile = room_tile_at(column, row);
    const uint8_t kind = data.tile_kind[tile];

    if (kind == KIND_DOOR && !(data.tile_key[tile] & game.opened)) {
        return TILE_SHUT_DOOR;
    }
    return kind == KIND_WALL ? TILE_SOLID : 0;
}

static void step(uint8_t side)
{
    if (side == SIDE_UP) {
        game.y -= STEP;
    } else if (side == SIDE_DOWN) {
        game.y += STEP;
    } else if (side == SIDE_LEFT) {
        game.x -= STEP;
    } else {
        game.x += STEP;
    }
}

static uint8_t is_at_edge(uint8_t side)
{
    switch (side) {
    case SIDE_UP:
        return game.y == 0;
    case SIDE_DOWN:
        return game.y == MAX_Y;
    case SIDE_LEFT:
        return game.x == 0;
    default:
        return game.x == MAX_X;
    }
}

static uint8_t tiles_ahead(uint8_t side)
{
    switch (side) {
    case SIDE_UP:
        return tiles_under(game.x, (uint8_t)(game.y - 1), TILE_SIZE, 1);
    case SIDE_DOWN:
        return tiles_under(game.x, (uint8_t)(game.y + TILE_SIZE), TILE_SIZE, 1);
    case SIDE_LEFT:
        return tiles_under((uint16_t)(game.x - 1), game.y, 1, TILE_SIZE);
    default:
        return tiles_under((uint16_t)(game.x + TILE_SIZE), game.y, 1, TILE_SIZE);
    }
}

static void try_door(uint8_t side)
{
    const uint8_t column = (uint8_t)(hero_column() + toward_x[side]);
    const uint8_t row = (uint8_t)(hero_row() + toward_y[side]);
    const uint8_t tile = room_tile_at(column, row);
    const uint8_t key = data.tile_key[tile];

    /* The hero must be square on to it. */
    if (past_tile_edge(game.x) != 0 || past_tile_edge(game.y) != 0) {
        return;
    }
    if (game.keys & key) {
        game.opened |= key;
        game.event = EVENT_DOOR;
        game.changed_column = column;
        game.changed_row = row;
        game.notice = 0;
    } else if (game.notice != tile) {
        game.event = EVENT_LOCKED;
        game.notice = tile;
    }
}

/* Returns 0 if the way is blocked. */
static uint8_t walk(uint8_t side)
{
    const struct room_exit *exit;
    uint8_t ahead;

    game.facing = side;
    if (is_at_edge(side)) {
        exit = room_exit(side);
        enter_room(exit->room, exit->column, exit->row);
        return 1;
    }
    /* The hero is always on floor, so only a step from a tile's edge can meet anything. */
    if (past_tile_edge(is_vertical(side) ? game.y : game.x) == 0) {
        ahead = tiles_ahead(side);
        if (ahead == TILE_SHUT_DOOR) {
            try_door(side);
        }
        if (ahead != 0 && game.event != EVENT_DOOR) {
            return 0;
        }
    }
    step(side);
    return 1;
}

static uint8_t is_wall(uint8_t column, uint8_t row)
{
    const uint8_t tile = room_tile_at(column, row);

    return data.tile_kind[tile] == KIND_WALL;
}

/* A hero who is stopped by the corner of a doorway moves sideways, to line up with it. */
static void slide(uint8_t side)
{
    const uint8_t is_across = is_vertical(side);
    const uint8_t past = past_tile_edge(is_across ? game.x : game.y);
    uint8_t column;
    uint8_t row;

    if (past == 0) {
        return;
    }
    /* The first of the two tiles that are ahead. */
    column = (uint8_t)((game.x >> TILE_SHIFT) + toward_x[side]);
    row = (uint8_t)((game.y >> TILE_SHIFT) + toward_y[side]);
    if (!is_wall(column, row)) {
        if (past <= SLIDE_REACH) {
            step(is_across ? SIDE_LEFT : SIDE_UP);
        }
    } else if (past >= TILE_SIZE - SLIDE_REACH &&
               !is_wall((uint8_t)(column + is_across), (uint8_t)(row + !is_across))) {
        step(is_across ? SIDE_RIGHT : SIDE_DOWN);
    }
}

/* On a diagonal the hero goes up or down if that is free, and otherwise along the wall. */
void hero_move(void)
{
    const uint8_t held = input.joy & (JOY_ALL & ~JOY_FIRE);
    uint8_t side;

    for (side = 0; side != SIDE_COUNT; ++side) {
        if (!(held & buttons[side])) {
            continue;
        }
        if (walk(side)) {
            return;
        }
        if (held == buttons[side]) {
            slide(side);
        }
    }
}

static void take(uint8_t tile)
{
    const uint8_t kind = data.tile_kind[tile];

    if (kind == KIND_GEM) {
        ++game.gems;
        game.event = EVENT_GEM;
        score_hundreds(GEM_HUNDREDS);
        return;
    }
    game.event = EVENT_PRIZE;
    game.notice = tile;
    if (kind == KIND_KEY) {
        game.keys |= data.tile_key[tile];
        score_hundreds(KEY_HUNDREDS);
    } else if (kind == KIND_GOAL) {
        win();
    } else if (data.lives != 0 && game.lives != MAX_LIVES) {
        ++game.lives;
    }
}

void hero_take_object(void)
{
    const uint8_t column = hero_column();
    const uint8_t row = hero_row();
    const uint8_t object = room_object_at(column, row);

    if (object != NO_OBJECT && room_take_object(&game.taken[game.room], object)) {
        game.changed_column = column;
        game.changed_row = row;
        take(this_room.objects[object].type);
    }
}

uint8_t hero_is_on_hazard(void)
{
    const uint8_t tile = room_tile_at(hero_column(), hero_row());
    const uint8_t kind = data.tile_kind[tile];

    return kind == KIND_DEADLY || (kind == KIND_SPIKES && (game.clock & SPIKES_ARE_UP));
}
