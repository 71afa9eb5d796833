/* The title, the levels and the pauses between them. */
#include <string.h>

#include <twin64/decimal.h>
#include <twin64/scroll.h>

#include "platformer.h"

#include <twin64/define.h>

enum {
    LIVES = 3,
    PAUSE_FRAMES = 150,
    START_X = 24,
    CAMERA_SPEED = 2,
    CAMERA_SLACK = 12,
    MIDDLE = (SCROLL_WIDTH - PLAYER_WIDTH) / 2,
    LAST_CAMERA = WORLD_MAP_WIDTH * TILE_PIXELS - SCROLL_WIDTH
};

/* These two are what tiles_under asks of a game. */
const uint8_t tile_shift = TILE_SHIFT;

uint8_t tile_flags_at(uint8_t column, uint8_t row)
{
    return world_tile_tags[game.map[row][column]];
}

void enter_mode(uint8_t mode)
{
    game.mode = mode;
    game.clock = 0;
    game.events |= EVENT_MODE;
}

/* The map is copied, since play takes the gems out of it. */
static void begin_level(void)
{
    const uint8_t *from = world_map + game.level * (LEVEL_ROWS * WORLD_MAP_WIDTH);
    uint8_t row;

    frame_mark_load();
    for (row = 0; row < LEVEL_ROWS; ++row, from += WORLD_MAP_WIDTH) {
        memcpy(game.map[row], from, WORLD_MAP_WIDTH);
    }
    beetles_leave_map();
    player_place(&game.player[0], START_X + 2 * PLAYER_WIDTH);
    player_place(&game.player[1], START_X);
    game.camera = 0;
    enter_mode(MODE_PLAYING);
}

static void begin_game(uint8_t level)
{
    game.level = level;
    game.lives = LIVES;
    decimal_clear(game.gems);
    game.player[0].is_playing = 1;
    game.player[1].is_playing = (input.joy2 & JOY_FIRE) != 0;
    begin_level();
}

static void wait_on_title(void)
{
    const uint8_t key = input.key_count != 0 ? input.keys[0] : 0;

    if (key == KEY_F1 || key == KEY_F3 || key == KEY_F5) {
        begin_game((uint8_t)((key - KEY_F1) / 2));
    } else if ((input.joy | input.joy2) & JOY_FIRE) {
        begin_game(0);
    }
}

/* It keeps the middle of the players near the middle of the view. */
static void move_camera(void)
{
    uint16_t focus = game.player[0].x;

    if (game.player[1].is_playing) {
        focus += game.player[1].x;
        focus >>= 1;
    }
    focus -= game.camera;
    if (focus >= MIDDLE + CAMERA_SLACK && game.camera != LAST_CAMERA) {
        game.camera += CAMERA_SPEED;
    } else if (focus <= MIDDLE - CAMERA_SLACK && game.camera != 0) {
        game.camera -= CAMERA_SPEED;
    }
}

static void play(void)
{
    struct player_item *tested;

    player_move(&game.player[0], input.joy);
    if (game.player[1].is_playing) {
        player_move(&game.player[1], input.joy2);
    } else if (input.joy2 & JOY_FIRE) {
        player_join(&game.player[1], &game.player[0]);
    }
    move_camera();
    beetles_patrol();

    /* The rest is tested in turns, which keeps the busiest frame within a scan. */
    tested = game.clock & 1 ? &game.player[1] : &game.player[0];
    if (tested->is_playing) {
        if (game.clock & 2) {
            player_touch_tile(tested);
        } else {
            beetles_meet(tested);
        }
    }
}

static void end_pause(void)
{
    if (game.mode == MODE_HURT && --game.lives == 0) {
        enter_mode(MODE_GAME_OVER);
    } else if (game.mode == MODE_HURT) {
        begin_level();
    } else if (game.mode == MODE_LEVEL_WON && game.level + 1 < LEVELS) {
        ++game.level;
        begin_level();
    } else {
        enter_mode(MODE_TITLE);
    }
}

void game_init(void)
{
    screens_init();
}

void game_step(void)
{
    game.events = 0;
    ++game.clock;
    if (game.mode == MODE_PLAYING) {
        play();
    } else if (game.mode == MODE_TITLE) {
        wait_on_title();
    } else if (game.clock == PAUSE_FRAMES) {
        end_pause();
    }
}
