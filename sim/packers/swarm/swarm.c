/* swarm's data: the game's waves, or a scene of objects to try the multiplexer on. */
#include "art.h"

#include "swarm.h"

enum {
    MAX_HUNTERS = 4, /* more could outrun the frame */
    MAX_SPEED = 3,
    SCENE_LEFT = 28, /* where objects stand that give no x */
    SCENE_GAP = 10,
    SCENE_PLAYFIELD_COLOUR = 0x82
};

/* Bhaskara's approximation, which needs no floats and so is the same on every PC. */
static void pack_sine(void)
{
    for (int32_t angle = 0; angle < 128; ++angle) {
        const int32_t arch = angle * (128 - angle);
        const int32_t height = SINE_MAX * 16 * arch / (5 * 128 * 128 - 4 * arch);
        data.sine[angle] = (uint8_t)((SINE_MAX + height) / 2);
        data.sine[angle + 128] = (uint8_t)((SINE_MAX - height) / 2);
    }
}

static void read_pair(struct pack *pack, const cJSON *wave, const char *key, int64_t limit,
                      uint8_t *x, uint8_t *y)
{
    const cJSON *const pair = pack_member(pack, wave, key);
    pack_array(pack, pair, 2, 2, "numbers");
    *x = (uint8_t)pack_number(pack, pair->child, -limit, limit);
    *y = (uint8_t)pack_number(pack, pair->child->next, -limit, limit);
}

static void pack_wave(struct pack *pack, const cJSON *root, const cJSON *item)
{
    /* A hunter takes a double stride on the frames whose count has one of these bits. */
    static const uint8_t paces[] = {0x00, 0x02, 0x06};
    const size_t wave = data.wave_count++;
    const size_t look = LOOK_WAVES + 2 * wave;
    pack_object(pack, item,
                "sprite colour playfield_colour speed spacing phase hunters pace kills");
    art_pack_sprite(pack, art_find_sprite(pack, root, pack_member(pack, item, "sprite")),
                    SPRITE_HEIGHT / 2, look, 2);
    data.look_colour[look] = data.look_colour[look + 1] =
        pack_byte_or(pack, item, "colour", 0, UINT8_MAX, data.look_colour[look]);
    data.wave_colour[wave] = art_colour(pack, pack_member(pack, item, "playfield_colour"));
    read_pair(pack, item, "speed", MAX_SPEED, &data.wave_speed_x[wave], &data.wave_speed_y[wave]);
    read_pair(pack, item, "spacing", UINT8_MAX, &data.wave_spacing_x[wave],
              &data.wave_spacing_y[wave]);
    data.wave_double_spacing_x[wave] = (uint8_t)(2 * data.wave_spacing_x[wave]);
    data.wave_double_spacing_y[wave] = (uint8_t)(2 * data.wave_spacing_y[wave]);
    data.wave_phase[wave] = pack_byte_or(pack, item, "phase", 0, UINT8_MAX, 0);
    data.wave_hunters[wave] = pack_byte_or(pack, item, "hunters", 0, MAX_HUNTERS, 0);
    data.wave_pace[wave] = paces[pack_number_or(pack, item, "pace", 1, sizeof paces, 1) - 1];
    data.wave_kills[wave] = pack_byte(pack, item, "kills", 1, UINT8_MAX);
}

static void pack_waves(struct pack *pack, const cJSON *root, const cJSON *waves)
{
    static const char *const roles[] = {"ship", "burst", "spark", "hunter"};
    const cJSON *const sprites = pack_member(pack, root, "sprites");
    for (size_t role = 0; role < LOOK_WAVES / 2; ++role) {
        art_pack_sprite(pack, pack_member(pack, sprites, roles[role]), SPRITE_HEIGHT / 2, 2 * role,
                        2);
    }
    if (pack_optional(sprites, "prompt") != NULL) {
        art_pack_sprite(pack, pack_optional(sprites, "prompt"), ANY_ROWS, LOOK_PROMPT, 1);
    }
    pack_array(pack, waves, 1, MAX_WAVES, "waves");
    for (const cJSON *wave = waves->child; wave != NULL; wave = wave->next) {
        pack_wave(pack, root, wave);
    }
    pack_sine();
}

static void pack_object_look(struct pack *pack, const cJSON *root, const cJSON *item, size_t look)
{
    const cJSON *const sprite = pack_optional(item, "sprite");
    const cJSON *const height = pack_optional(item, "height");
    if ((sprite == NULL) == (height == NULL)) {
        pack_fail(pack, item, "give either \"height\", for a solid block, or \"sprite\"");
    }
    if (sprite != NULL) {
        art_pack_sprite(pack, art_find_sprite(pack, root, sprite), ANY_ROWS, look, 1);
    } else {
        const size_t scanlines = (size_t)pack_number(pack, height, 2, VCS_HIDDEN);
        if (scanlines % 2 != 0) {
            pack_fail(pack, height, "a row is two scanlines tall, so a height must be even");
        }
        art_pack_block(pack, height, scanlines / 2, look);
        data.look_colour[look] = (uint8_t)((look - LOOK_WAVES + 1) << 4 | 0x0A);
    }
    data.look_colour[look] =
        pack_byte_or(pack, item, "colour", 0, UINT8_MAX, data.look_colour[look]);
}

static void pack_scene_object(struct pack *pack, const cJSON *root, const cJSON *item)
{
    const size_t at = data.scene_count++;
    pack_object(pack, item, "x y height sprite colour dx dy every");
    pack_object_look(pack, root, item, LOOK_WAVES + at);
    data.scene_x[at] =
        pack_byte_or(pack, item, "x", 0, VCS_WIDTH - 1, (uint8_t)(SCENE_LEFT + SCENE_GAP * at));
    data.scene_y[at] = pack_byte(pack, item, "y", 0, UINT8_MAX);
    data.scene_leftward[at] =
        (uint8_t)((VCS_WIDTH - pack_number_or(pack, item, "dx", -INT8_MAX, INT8_MAX, 0)) %
                  VCS_WIDTH);
    data.scene_downward[at] = (uint8_t)pack_number_or(pack, item, "dy", -INT8_MAX, INT8_MAX, 0);
    data.scene_every[at] = pack_byte_or(pack, item, "every", 1, UINT8_MAX, 1);
}

static void pack_scene(struct pack *pack, const cJSON *root, const cJSON *objects)
{
    const cJSON *const ship = pack_optional(pack_optional(root, "sprites"), "ship");
    if (ship != NULL) {
        art_pack_sprite(pack, ship, ANY_ROWS, LOOK_SHIP, 2);
    } else {
        art_pack_block(pack, root, SPRITE_HEIGHT / 2, LOOK_SHIP);
        art_pack_block(pack, root, SPRITE_HEIGHT / 2, LOOK_SHIP + 1);
    }
    data.wave_count = 1;
    data.wave_colour[0] =
        pack_byte_or(pack, root, "playfield_colour", 0, UINT8_MAX, SCENE_PLAYFIELD_COLOUR);
    pack_array(pack, objects, 1, VCS_OBJECTS, "objects");
    for (const cJSON *item = objects->child; item != NULL; item = item->next) {
        pack_scene_object(pack, root, item);
    }
    for (size_t unused = data.scene_count; unused < VCS_OBJECTS; ++unused) {
        data.scene_y[unused] = VCS_HIDDEN;
    }
}

void game_pack(struct pack *pack, const cJSON *root)
{
    pack_object(pack, root, "objects waves setup skip sprites playfield playfield_colour digits");
    const cJSON *const objects = pack_optional(root, "objects");
    const cJSON *const waves = pack_optional(root, "waves");
    const cJSON *const sprites = pack_optional(root, "sprites");
    const cJSON *const playfield = pack_optional(root, "playfield");
    const cJSON *const digits = pack_optional(root, "digits");
    if ((objects == NULL) == (waves == NULL)) {
        pack_fail(pack, root, "give either \"objects\", for a scene, or \"waves\", for the game");
    }
    if (sprites != NULL && !cJSON_IsObject(sprites)) {
        pack_fail(pack, sprites, "expected an object, with a sprite under each name");
    }
    if (objects != NULL) {
        pack_scene(pack, root, objects);
    } else if (pack_optional(root, "playfield_colour") != NULL) {
        pack_fail(pack, pack_optional(root, "playfield_colour"), "each wave gives its own");
    } else {
        pack_waves(pack, root, waves);
    }
    data.setup = pack_byte_or(pack, root, "setup", 0, VCS_LINES, VCS_SETUP);
    data.skip = pack_byte_or(pack, root, "skip", 0, VCS_LINES, VCS_SKIP);
    if (playfield != NULL) {
        art_pack_playfield(pack, playfield);
    }
    if (digits != NULL) {
        art_pack_digits(pack, digits);
    }
}
