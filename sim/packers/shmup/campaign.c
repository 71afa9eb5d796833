/* The packer of shmup's data. docs/games/shmup.md has the JSON, and shmup.h the tables. */
#include <ctype.h>
#include <string.h>
#include <strings.h>

#include <twin64/chips.h>
#include <twin64/text.h>

#include "art.h"
#include "pack/pack.h"
#include "shmup.h"

enum {
    MAX_PATHS = 32,
    MAX_SWAY = 100,
    MAX_FALL = 5,
    MAX_WAIT = 254,
    ENTRY_Y = 30, /* just out of sight */
    BOSS_X = 168,
    BOSS_WAIT = 80,
    PART_WIDTH = 24,
    LAST_COLUMN = (MAX_X + MAX_SWAY) / 2 /* a higher one has come round from below zero */
};

struct campaign {
    struct pack *pack;
    const cJSON *kinds;
    const cJSON *paths;
    size_t path_first[MAX_PATHS];
    size_t path_length[MAX_PATHS];
    size_t steps; /* used so far */
    size_t slots;
};

/* A number of pixels, halved, since enemies move by two pixels across. */
static uint8_t read_columns(struct pack *pack, const cJSON *item, int64_t min, int64_t max)
{
    const int64_t pixels = pack_number(pack, item, min, max);
    if (pixels % 2 != 0) {
        pack_fail(pack, item, "%d is odd, but enemies move across by two pixels", (int)pixels);
    }
    return (uint8_t)(pixels / 2);
}

static const cJSON *read_named(struct pack *pack, const cJSON *root, const char *key, int most)
{
    const cJSON *const named = pack_member(pack, root, key);
    if (!cJSON_IsObject(named) || named->child == NULL) {
        pack_fail(pack, named, "expected an object of named %s", key);
    }
    if (cJSON_GetArraySize(named) > most) {
        pack_fail(pack, named, "%d %s, but there may be %d at most", cJSON_GetArraySize(named), key,
                  most);
    }
    for (const cJSON *item = named->child; item != NULL; item = item->next) {
        if (cJSON_GetObjectItem(named, item->string) != item) {
            pack_fail(pack, item, "this name is given twice");
        }
    }
    return named;
}

static uint8_t find_named(struct pack *pack, const cJSON *named, const cJSON *name)
{
    const char *const wanted = pack_string(pack, name);
    uint8_t index = 0;
    for (const cJSON *item = named->child; item != NULL; item = item->next, ++index) {
        if (strcasecmp(item->string, wanted) == 0) {
            return index;
        }
    }
    pack_fail(pack, name, "'%s' is not among the %s", wanted, named->string);
}

static void read_ship(struct pack *pack, const cJSON *ship)
{
    pack_object(pack, ship, "lives respawn safety cooldown bullet_speed reach_x reach_y");
    data.lives = pack_byte_or(pack, ship, "lives", 1, MAX_LIVES, 0);
    data.respawn_wait = pack_byte(pack, ship, "respawn", 0, 255);
    data.safety = pack_byte_or(pack, ship, "safety", 0, 255, 0);
    data.cooldown = pack_byte(pack, ship, "cooldown", 0, 255);
    data.bullet_speed = pack_byte(pack, ship, "bullet_speed", 1, 12);
    data.reach_x = pack_byte(pack, ship, "reach_x", 0, 24);
    data.reach_y = pack_byte(pack, ship, "reach_y", 0, 21);
}

static void read_kinds(struct campaign *campaign)
{
    struct pack *const pack = campaign->pack;
    for (const cJSON *item = campaign->kinds->child; item != NULL; item = item->next) {
        const uint8_t kind = data.kind_count++;
        pack_object(pack, item, "shape colour points when_hit");
        /* As art.json has them, two images each. */
        data.kind_shape[kind] =
            (uint8_t)(ART_PAIRS_DART_1 + 2 * pack_choice(pack, pack_member(pack, item, "shape"),
                                                         "dart crab saucer mine hulk wreck"));
        data.kind_colour[kind] = pack_colour(pack, pack_member(pack, item, "colour"));
        const uint8_t points = pack_byte(pack, item, "points", 0, 100);
        if (points % 10 != 0) {
            pack_fail(pack, pack_member(pack, item, "points"), "points come in tens");
        }
        data.kind_tens[kind] = points / 10;
        const cJSON *const when_hit = pack_optional(item, "when_hit");
        data.kind_when_hit[kind] =
            when_hit != NULL ? find_named(pack, campaign->kinds, when_hit) : NO_KIND;
    }
}

/* A path's sway and its fall are each a number for every step, or one for all. */
static size_t count_steps(struct pack *pack, const cJSON *item)
{
    return cJSON_IsArray(item) ? pack_array(pack, item, 1, MAX_STEPS, "steps") : 1;
}

static const cJSON *for_step(const cJSON *item, size_t step)
{
    return cJSON_IsArray(item) ? cJSON_GetArrayItem(item, (int)step) : item;
}

static void read_path(struct campaign *campaign, const cJSON *path, size_t index)
{
    struct pack *const pack = campaign->pack;
    const cJSON *const sway = pack_member(pack, pack_object(pack, path, "sway fall"), "sway");
    const cJSON *const fall = pack_member(pack, path, "fall");
    const size_t sways = count_steps(pack, sway);
    const size_t falls = count_steps(pack, fall);
    const size_t length = sways > falls ? sways : falls;
    const size_t first = campaign->steps;
    if (sways != falls && cJSON_IsArray(sway) && cJSON_IsArray(fall)) {
        pack_fail(pack, path, "%zu steps of sway, but %zu of fall", sways, falls);
    }
    if (first + length > MAX_STEPS) {
        pack_fail(pack, path, "with this one the paths have more than %d steps", MAX_STEPS);
    }
    int64_t descent = 0;
    for (size_t step = 0; step < length; ++step) {
        const int64_t lines = pack_number(pack, for_step(fall, step), -MAX_FALL, MAX_FALL);
        descent += lines;
        data.step_fall[first + step] = (uint8_t)lines;
        data.step_sway[first + step] =
            read_columns(pack, for_step(sway, step), -MAX_SWAY, MAX_SWAY);
        data.step_next[first + step] = (uint8_t)(step + 1 < length ? first + step + 1 : first);
    }
    if (descent <= 0) {
        pack_fail(pack, fall, "the path does not go down in all, so a wave on it might never end");
    }
    campaign->path_first[index] = first;
    campaign->path_length[index] = length;
    campaign->steps += length;
}

/* What an enemy does not say for itself, its wave does. */
static const cJSON *inherited(struct pack *pack, const cJSON *enemy, const cJSON *wave,
                              const char *key)
{
    const bool is_the_waves = pack_optional(enemy, key) == NULL && pack_optional(wave, key) != NULL;
    return pack_member(pack, is_the_waves ? wave : enemy, key);
}

static void read_enemy(struct campaign *campaign, const cJSON *enemy, const cJSON *wave)
{
    struct pack *const pack = campaign->pack;
    const size_t slot = campaign->slots++;
    pack_object(pack, enemy, "x kind path step wait");
    const uint8_t path = find_named(pack, campaign->paths, inherited(pack, enemy, wave, "path"));
    const int64_t last_step = (int64_t)campaign->path_length[path] - 1;
    data.slot_kind[slot] = find_named(pack, campaign->kinds, inherited(pack, enemy, wave, "kind"));
    data.slot_home[slot] = read_columns(pack, pack_member(pack, enemy, "x"), MIN_X, MAX_X);
    data.slot_step[slot] = (uint8_t)(campaign->path_first[path] +
                                     (size_t)pack_number_or(pack, enemy, "step", 0, last_step, 0));
    data.slot_active[slot] =
        (uint8_t)(ENEMY_FLYING + pack_number_or(pack, enemy, "wait", 0, MAX_WAIT, 0));
}

/* What a wave and the boss have in common. Its size is known. */
static void begin_wave(struct campaign *campaign, const cJSON *wave, uint8_t at)
{
    struct pack *const pack = campaign->pack;
    data.enemy_count =
        data.wave_size[at] > data.enemy_count ? data.wave_size[at] : data.enemy_count;
    data.wave_slot[at] = (uint8_t)campaign->slots;
    data.wave_bomb_wait[at] = pack_byte_or(pack, wave, "bomb_every", 1, 255, 0);
    if (data.wave_bomb_wait[at] != 0 && data.bomb_count == 0) {
        pack_fail(pack, pack_member(pack, wave, "bomb_every"), "the file gives no \"bombs\"");
    }
}

static void read_wave(struct campaign *campaign, const cJSON *wave)
{
    struct pack *const pack = campaign->pack;
    const uint8_t at = data.wave_count++;
    pack_object(pack, wave, "enemies kind path y timer bomb_every");
    const cJSON *const enemies = pack_member(pack, wave, "enemies");
    data.wave_size[at] = (uint8_t)pack_array(pack, enemies, 1, MAX_ENEMIES, "enemies");
    if (data.wave_size[at] + data.bomb_count > MAX_ENEMIES) {
        pack_fail(pack, enemies, "%d enemies and %d bombs, but there are sprites for %d in all",
                  data.wave_size[at], data.bomb_count, MAX_ENEMIES);
    }
    if (data.wave_size[at] + data.bomb_count == MAX_ENEMIES &&
        (data.comet_wait || data.kills_per_capsule)) {
        pack_fail(pack, enemies, "%d enemies and %d bombs leave no sprite for a comet or a capsule",
                  data.wave_size[at], data.bomb_count);
    }
    begin_wave(campaign, wave, at);
    data.wave_y[at] = pack_byte_or(pack, wave, "y", ENTRY_Y, 200, ENTRY_Y);
    data.wave_timer[at] = pack_byte_or(pack, wave, "timer", 0, 255, 0);
    for (const cJSON *enemy = enemies->child; enemy != NULL; enemy = enemy->next) {
        read_enemy(campaign, enemy, wave);
    }
}

/* It is one more wave, whose enemies are its parts. No sway takes a part off the screen. */
static void read_boss(struct campaign *campaign, const cJSON *boss)
{
    struct pack *const pack = campaign->pack;
    const uint8_t at = data.wave_count++;
    pack_object(pack, boss, "hits colour path y bomb_every");
    data.boss_health = pack_byte(pack, boss, "hits", 1, 255);
    data.boss_y = pack_byte(pack, boss, "y", 60, 160);
    data.wave_size[at] = BOSS_PARTS;
    data.wave_y[at] = ENTRY_Y;
    begin_wave(campaign, boss, at);
    const uint8_t path = find_named(pack, campaign->paths, pack_member(pack, boss, "path"));
    for (int part = 0; part < BOSS_PARTS; ++part) {
        const size_t slot = campaign->slots++;
        const int kind = MAX_KINDS + part;
        data.kind_shape[kind] = (uint8_t)(ART_PAIRS_BOSS_LEFT_1 + 2 * part);
        data.kind_colour[kind] = pack_colour(pack, pack_member(pack, boss, "colour"));
        data.slot_kind[slot] = (uint8_t)kind;
        data.slot_home[slot] = (uint8_t)((BOSS_X + (part - BOSS_CORE) * PART_WIDTH) / 2);
        data.slot_step[slot] = (uint8_t)campaign->path_first[path];
        data.slot_active[slot] = ENEMY_FLYING + BOSS_WAIT;
    }
}

static void read_power_ups(struct pack *pack, const cJSON *power_ups)
{
    pack_object(pack, power_ups, "every order");
    data.kills_per_capsule = pack_byte(pack, power_ups, "every", 1, 255);
    const cJSON *const order = pack_member(pack, power_ups, "order");
    pack_array(pack, order, 1, MAX_POWERS, "power-ups");
    for (const cJSON *item = order->child; item != NULL; item = item->next) {
        data.powers[data.power_count++] = (uint8_t)pack_choice(pack, item, "rapid shield life");
    }
}

/* Returns the screen code of the character at `*text`, and moves past it. */
static uint8_t read_character(struct pack *pack, const cJSON *item, const char **text)
{
    static const struct {
        const char *text;
        uint8_t glyph;
    } blocks[] = {{"█", ART_GLYPHS_BLOCK},
                  {"◢", ART_GLYPHS_LOWER_RIGHT},
                  {"◣", ART_GLYPHS_LOWER_LEFT},
                  {"◤", ART_GLYPHS_UPPER_LEFT},
                  {"◥", ART_GLYPHS_UPPER_RIGHT}};
    for (size_t at = 0; at < sizeof blocks / sizeof *blocks; ++at) {
        if (strncmp(*text, blocks[at].text, strlen(blocks[at].text)) == 0) {
            *text += strlen(blocks[at].text);
            return (uint8_t)(FIRST_GLYPH + blocks[at].glyph);
        }
    }
    const int ascii = toupper((unsigned char)*(*text)++);
    if (ascii < ' ' || ascii > '_') {
        pack_fail(pack, item, "the font has only letters, digits, punctuation and █ ◢ ◣ ◤ ◥");
    }
    return SCREEN_CODE(ascii);
}

/* Returns whether there is one. */
static bool read_page(struct pack *pack, const cJSON *rows, enum page page)
{
    if (rows == NULL) {
        return false;
    }
    pack_array(pack, rows, 1, PAGE_ROWS, "rows");
    size_t row = (size_t)page * PAGE_ROWS;
    memset(data.page_text + SCREEN_CELL(row, 0), ' ', SCREEN_CELL(PAGE_ROWS, 0));
    for (const cJSON *item = rows->child; item != NULL; item = item->next, ++row) {
        const cJSON *const text = pack_member(pack, pack_object(pack, item, "text colour"), "text");
        const cJSON *const colour = pack_optional(item, "colour");
        uint8_t codes[SCREEN_COLUMNS];
        size_t length = 0;
        for (const char *at = pack_string(pack, text); *at != '\0'; ++length) {
            if (length == SCREEN_COLUMNS) {
                pack_fail(pack, text, "the text is wider than the screen's %d columns",
                          SCREEN_COLUMNS);
            }
            codes[length] = read_character(pack, text, &at);
        }
        memcpy(data.page_text + SCREEN_CELL(row, (SCREEN_COLUMNS - length) / 2), codes, length);
        data.page_colour[row] = colour != NULL ? pack_colour(pack, colour) : WHITE;
    }
    return true;
}

static void fill_columns(void)
{
    for (int column = 0; column < 256; ++column) {
        const int wanted = column > LAST_COLUMN ? 0 : 2 * column;
        const int x = wanted < MIN_X ? MIN_X : wanted > MAX_X ? MAX_X : wanted;
        data.column_x_lo[column] = (uint8_t)x;
        data.column_x_hi[column] = (uint8_t)(x >> 8);
    }
}

void game_pack(struct pack *pack, const cJSON *root)
{
    pack_object(pack, root,
                "title ending save_name bass ship bombs comet_every power_ups kinds paths waves "
                "boss repeat_from");
    struct campaign campaign = {.pack = pack,
                                .kinds = read_named(pack, root, "kinds", MAX_KINDS),
                                .paths = read_named(pack, root, "paths", MAX_PATHS)};
    data.has_title = read_page(pack, pack_optional(root, "title"), PAGE_TITLE);
    data.has_ending = read_page(pack, pack_optional(root, "ending"), PAGE_ENDING);
    if (pack_optional(root, "save_name") != NULL) {
        pack_save_name(pack, pack_optional(root, "save_name"), data.save_name);
    }
    data.comet_wait = pack_byte_or(pack, root, "comet_every", 1, 255, 0);
    if (pack_optional(root, "power_ups") != NULL) {
        read_power_ups(pack, pack_optional(root, "power_ups"));
    }
    data.has_bass = pack_flag(pack, root, "bass");
    data.bomb_count = pack_byte_or(pack, root, "bombs", 0, MAX_BOMBS, 0);
    read_ship(pack, pack_member(pack, root, "ship"));
    read_kinds(&campaign);
    size_t index = 0;
    for (const cJSON *path = campaign.paths->child; path != NULL; path = path->next) {
        read_path(&campaign, path, index++);
    }
    const cJSON *const waves = pack_member(pack, root, "waves");
    pack_array(pack, waves, 1, MAX_WAVES, "waves");
    for (const cJSON *wave = waves->child; wave != NULL; wave = wave->next) {
        read_wave(&campaign, wave);
    }
    data.repeat_from =
        pack_byte_or(pack, root, "repeat_from", 0, (uint8_t)(data.wave_count - 1), 0);
    if (data.has_ending && pack_optional(root, "repeat_from") != NULL) {
        pack_fail(pack, pack_optional(root, "repeat_from"),
                  "a game with an ending does not repeat");
    }
    if (pack_optional(root, "boss") != NULL) {
        read_boss(&campaign, pack_optional(root, "boss"));
    }
    fill_columns();
}
