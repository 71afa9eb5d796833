/* lanes' packer: the file as a whole, its actors and their scripts. */
#include "packer.h"

enum {
    MAX_STEP_FRAMES = 65535,
    MAX_STRIDE = 127
};

struct reader {
    struct pack *pack;
    const cJSON *root;
    size_t step_count;
};

/* Where a script has taken its actor. */
struct walker {
    int x;
    int y;
    int frames;
};

static void check_walker(struct pack *pack, const cJSON *step, const struct walker *walker)
{
    if (walker->y < PLANE_TOP || walker->y > PLANE_BOTTOM) {
        pack_fail(pack, step, "on frame %d this walk leaves the plane: y is %d, outside %d to %d",
                  walker->frames, walker->y, PLANE_TOP, PLANE_BOTTOM);
    }
    if (walker->x < SCREEN_LEFT || walker->x > SCREEN_RIGHT) {
        pack_fail(pack, step, "on frame %d this walk leaves the screen: x is %d, outside %d to %d",
                  walker->frames, walker->x, SCREEN_LEFT, SCREEN_RIGHT);
    }
}

/* Follows a script for so many frames, or with 0 once through. */
static void simulate_script(struct pack *pack, const cJSON *script, uint8_t step, int frames,
                            struct walker *walker)
{
    for (const cJSON *item = script->child; item != NULL; step = data.step_next[step]) {
        for (int left = data.step_timer[step]; left >= 0; --left) {
            walker->x += (int8_t)data.step_dx[step];
            walker->y += (int8_t)data.step_dy[step];
            ++walker->frames;
            check_walker(pack, item, walker);
            if (walker->frames == frames) {
                return;
            }
        }
        item = item->next == NULL && frames != 0 ? script->child : item->next;
    }
}

/* A fight starts again after a pass, so the rest of a longer step is never seen. */
static void read_step(struct reader *reader, const cJSON *item, bool is_in_fight)
{
    enum {
        WAIT,
        WALK,
        ATTACK
    };
    struct pack *const pack = reader->pack;
    const size_t at = reader->step_count++;
    if (at == MAX_STEPS) {
        pack_fail(pack, item, "the scripts may have %d steps in all", MAX_STEPS);
    }
    pack_object(pack, item, "do dx dy frames");
    const size_t action = pack_choice(pack, pack_member(pack, item, "do"), "wait walk attack");
    const int64_t frames = pack_number(pack, pack_member(pack, item, "frames"), 1,
                                       is_in_fight ? MAX_STEP_FRAMES : PASS_FRAMES);
    data.step_attacks[at] = action == ATTACK;
    data.step_dx[at] = (uint8_t)pack_number_or(pack, item, "dx", -MAX_STRIDE, MAX_STRIDE, 0);
    data.step_dy[at] = (uint8_t)pack_number_or(pack, item, "dy", -MAX_STRIDE, MAX_STRIDE, 0);
    data.step_timer[at] = (uint8_t)((frames < PASS_FRAMES ? frames : PASS_FRAMES) - 1);
    data.step_next[at] = (uint8_t)(at + 1);
    if (action != WALK && (data.step_dx[at] != 0 || data.step_dy[at] != 0)) {
        pack_fail(pack, item, "only a walk moves, but this step has a dx or a dy");
    }
}

static void read_script(struct reader *reader, const cJSON *script, size_t at, struct walker start)
{
    struct pack *const pack = reader->pack;
    const bool is_in_fight = at < CAST_GAME;
    if (pack_array(pack, script, 0, MAX_STEPS, "steps") == 0) {
        pack_fail(pack, script, "the script is empty: it needs at least one step");
    }
    const uint8_t first = data.start_step[at] = (uint8_t)reader->step_count;
    for (const cJSON *item = script->child; item != NULL; item = item->next) {
        read_step(reader, item, is_in_fight);
    }
    data.step_next[reader->step_count - 1] = first;

    struct walker end = start;
    simulate_script(pack, script, first, is_in_fight ? PASS_FRAMES : 0, &end);
    if (!is_in_fight && (end.x != start.x || end.y != start.y)) {
        pack_fail(pack, script,
                  "in a game a script repeats for ever, so it must end where it began, "
                  "but this one ends at x %d, y %d",
                  end.x, end.y);
    }
}

static uint8_t read_driver(struct pack *pack, const cJSON *item)
{
    const cJSON *const driver = pack_optional(item, "driver");
    return driver ? (uint8_t)pack_choice(pack, driver, "script joystick enemy") : DRIVER_SCRIPT;
}

static int read_position(struct pack *pack, const cJSON *item, const char *where, int min, int max)
{
    if (cJSON_IsNumber(item) && (item->valuedouble < min || item->valuedouble > max)) {
        pack_fail(pack, item, "%.15g is off the %s, which is %d to %d", item->valuedouble, where,
                  min, max);
    }
    return (int)pack_number(pack, item, min, max);
}

/* Where an actor starts, and as whom. */
static struct walker read_start(struct reader *reader, const cJSON *item, size_t at)
{
    struct pack *const pack = reader->pack;
    const struct walker start = {
        .x = read_position(pack, pack_member(pack, item, "x"), "screen", SCREEN_LEFT, SCREEN_RIGHT),
        .y = read_position(pack, pack_member(pack, item, "y"), "plane", PLANE_TOP, PLANE_BOTTOM)};
    data.start_x_lo[at] = (uint8_t)start.x;
    data.start_x_hi[at] = (uint8_t)(start.x >> 8);
    data.start_y[at] = (uint8_t)start.y;
    data.start_facing[at] =
        (uint8_t)pack_choice(pack, pack_member(pack, item, "facing"), "right left");

    const cJSON *const fighter = pack_optional(item, "fighter");
    if (fighter != NULL) {
        data.start_kind[at] = lanes_find_named(pack, reader->root, "fighters", fighter);
    }
    return start;
}

static void read_actor(struct reader *reader, const cJSON *item, size_t at)
{
    struct pack *const pack = reader->pack;
    pack_object(pack, item, "x y facing driver script fighter");
    const struct walker start = read_start(reader, item, at);
    const uint8_t driver = data.start_driver[at] = read_driver(pack, item);
    if (driver == DRIVER_SCRIPT) {
        read_script(reader, pack_member(pack, item, "script"), at, start);
    } else if (at < CAST_GAME) {
        pack_fail(pack, pack_member(pack, item, "driver"),
                  data.is_game
                      ? "the demo's actors all follow scripts"
                      : "only a game has this driver, and in a game actor 0 has the joystick");
    } else if (driver == DRIVER_JOYSTICK && at != CAST_GAME + PLAYER) {
        pack_fail(pack, pack_member(pack, item, "driver"), "only actor 0 may have the joystick");
    } else if (pack_optional(item, "script") != NULL) {
        pack_fail(pack, pack_member(pack, item, "script"),
                  "an actor with that driver has no script");
    }
}

static void read_actors(struct reader *reader, const cJSON *actors, size_t first)
{
    pack_array(reader->pack, actors, ACTORS, ACTORS, "actors");
    for (const cJSON *item = actors->child; item != NULL; item = item->next) {
        read_actor(reader, item, first++);
    }
}

static void read_count(struct pack *pack, const cJSON *item, uint8_t digits[COUNT_DIGITS])
{
    int64_t count = pack_number(pack, item, 0, 9999);
    for (size_t at = COUNT_DIGITS; at > 0; count /= 10) {
        digits[--at] = (uint8_t)(count % 10);
    }
}

static void read_expected(struct pack *pack, const cJSON *expected)
{
    pack_object(pack, expected, "attacks hits widest order");
    data.has_expected = 1;
    read_count(pack, pack_member(pack, expected, "attacks"), data.expected_attacks);
    read_count(pack, pack_member(pack, expected, "hits"), data.expected_hits);
    data.expected_widest = pack_byte(pack, expected, "widest", 0, REACH_Y);
    const cJSON *const order = pack_member(pack, expected, "order");
    pack_array(pack, order, ACTORS, ACTORS, "actors");
    size_t at = 0;
    for (const cJSON *item = order->child; item != NULL; item = item->next) {
        data.expected_order[at++] = (uint8_t)pack_number(pack, item, 0, ACTORS - 1);
    }
}

static void read_fight(struct reader *reader, const cJSON *fight)
{
    read_actors(reader, pack_member(reader->pack, fight, "actors"), CAST_FIGHT);
    const cJSON *const expected = pack_optional(fight, "expect");
    if (expected != NULL) {
        read_expected(reader->pack, expected);
    }
    pack_object(reader->pack, fight, "actors expect");
}

static void read_partner(struct reader *reader, const cJSON *item, uint8_t enemy_actors)
{
    pack_object(reader->pack, item, "x y facing fighter");
    read_start(reader, item, CAST_PARTNER);
    data.has_partner = 1;
    if (enemy_actors - (data.start_driver[CAST_GAME + PARTNER] == DRIVER_ENEMY) == 0) {
        pack_fail(reader->pack, item,
                  "the second player takes the place of actor 1, so actor 2 or 3 must be an enemy");
    }
}

static void read_game(struct reader *reader, const cJSON *actors)
{
    struct pack *const pack = reader->pack;
    const cJSON *const root = reader->root;
    pack_object(pack, root,
                "actors second_player demo fighters waves ending save_name tiles streets");
    lanes_pack_fighters(pack, root);
    lanes_pack_streets(pack, root);
    read_actors(reader, actors, CAST_GAME);
    read_fight(reader, pack_member(pack, root, "demo"));
    uint8_t enemy_actors = 0;
    for (size_t at = CAST_GAME; at < CAST_PARTNER; ++at) {
        enemy_actors = (uint8_t)(enemy_actors + (data.start_driver[at] == DRIVER_ENEMY));
    }
    lanes_pack_waves(pack, root, enemy_actors);
    if (pack_optional(root, "second_player") != NULL) {
        read_partner(reader, pack_optional(root, "second_player"), enemy_actors);
    }
    if (pack_optional(root, "ending") != NULL) {
        data.has_ending = 1;
        data.ending_street = lanes_find_named(pack, root, "streets", pack_optional(root, "ending"));
    }
    if (pack_optional(root, "save_name") != NULL) {
        pack_save_name(pack, pack_optional(root, "save_name"), data.save_name);
    }
}

void game_pack(struct pack *pack, const cJSON *root)
{
    struct reader reader = {pack, root, 0};
    pack_object(pack, root,
                "actors second_player expect demo fighters waves ending save_name tiles streets");
    const cJSON *const actors = pack_member(pack, root, "actors");
    pack_array(pack, actors, ACTORS, ACTORS, "actors");
    data.is_game = read_driver(pack, actors->child) == DRIVER_JOYSTICK;
    if (data.is_game) {
        read_game(&reader, actors);
    } else {
        read_fight(&reader, root);
    }
}
