#include "target/generate.h"

#include <string.h>

/*
 * Taps and long holds, mostly one direction, with fire pressed and let go often enough to pass a
 * title. Now and then any bits at all, since a keyboard can press opposite ways.
 */
static struct script_step generate_hold(struct random *random)
{
    static const uint8_t directions[] = {JOY_UP,
                                         JOY_DOWN,
                                         JOY_LEFT,
                                         JOY_RIGHT,
                                         JOY_UP,
                                         JOY_DOWN,
                                         JOY_LEFT,
                                         JOY_RIGHT,
                                         JOY_UP | JOY_LEFT,
                                         JOY_UP | JOY_RIGHT,
                                         0,
                                         JOY_RIGHT,
                                         JOY_DOWN | JOY_LEFT,
                                         JOY_DOWN | JOY_RIGHT};
    static const uint8_t longest_holds[] = {4, 12, 12, 40, 40, 170};
    uint8_t joy = directions[random_below(random, COUNT_OF(directions))];
    if (random_below(random, 5) < 2) {
        joy |= JOY_FIRE;
    }
    if (random_below(random, 24) == 0) {
        joy = (uint8_t)random_below(random, JOY_ALL + 1);
    }
    const uint8_t longest = longest_holds[random_below(random, COUNT_OF(longest_holds))];
    return (struct script_step){1 + random_below(random, longest), {.joy = joy}, NULL};
}

/* Two players let go at their own times, so a step lasts until either does. */
static struct script_step generate_holds(struct generator *generator,
                                         const struct module_game *game)
{
    if ((game->inputs & INPUTS_JOY2) == 0) {
        return generate_hold(&generator->random);
    }
    struct script_step *const holds = generator->holds;
    for (size_t player = 0; player < 2; ++player) {
        if (holds[player].frames == 0) {
            holds[player] = generate_hold(&generator->random);
        }
    }
    const uint64_t frames = holds[0].frames < holds[1].frames ? holds[0].frames : holds[1].frames;
    holds[0].frames -= frames;
    holds[1].frames -= frames;
    return (struct script_step){
        frames, {.joy = holds[0].input.joy, .joy2 = holds[1].input.joy}, NULL};
}

static uint8_t any_key(struct random *random)
{
    static const uint8_t common[] = {' ', KEY_DELETE, 'A', 'E', 'N', 'S'};
    return random_below(random, 3) == 0 ? common[random_below(random, COUNT_OF(common))]
                                        : (uint8_t)(' ' + random_below(random, 64));
}

/* Keys that do not wait for the game to want them. */
static struct script_step generate_flood(struct random *random)
{
    struct script_step step = {1 + random_below(random, 2), {0}, NULL};
    step.input.key_count = (uint8_t)(1 + random_below(random, 2 * INPUT_MAX_KEYS));
    step.input.key_count =
        step.input.key_count < INPUT_MAX_KEYS ? step.input.key_count : INPUT_MAX_KEYS;
    for (size_t at = 0; at < step.input.key_count; ++at) {
        step.input.keys[at] = random_below(random, 6) == 0 ? KEY_RETURN : any_key(random);
    }
    return step;
}

static void add_word(struct generator *generator, const struct module_game *game, uint8_t place)
{
    struct random *const random = &generator->random;
    char word[WORD_SIZE] = "";
    if (game->words != NULL && generator->word_counts[place] > 0 && random_below(random, 24) != 0) {
        game->words(place, (uint16_t)random_below(random, generator->word_counts[place]), word);
    } else {
        for (size_t left = 1 + random_below(random, 9); left > 0; --left) {
            word[left - 1] = (char)any_key(random);
        }
    }
    const size_t length = strlen(generator->line);
    snprintf(generator->line + length, sizeof generator->line - length, "%s%s",
             length > 0 ? " " : "", word);
}

static struct script_step generate_line(struct generator *generator, const struct module_game *game)
{
    /* Mostly one word or two; at times none, or more than a line holds. */
    static const uint8_t word_counts[] = {1, 1, 1, 1, 1, 1, 1, 1, 1, 1, 2, 2, 2, 2, 2,
                                          2, 2, 2, 2, 2, 2, 2, 2, 2, 3, 3, 4, 0, 14};
    for (uint8_t place = 0; !generator->has_counted && game->words != NULL && place < 2; ++place) {
        char word[WORD_SIZE];
        uint16_t *const count = &generator->word_counts[place];
        while (*count < UINT16_MAX && game->words(place, *count, word)) {
            ++*count;
        }
    }
    generator->has_counted = true;
    generator->line[0] = '\0';
    const uint8_t count = word_counts[random_below(&generator->random, COUNT_OF(word_counts))];
    for (uint8_t at = 0; at < count; ++at) {
        add_word(generator, game, at > 0);
    }
    return (struct script_step){1, {0}, generator->line};
}

/* For a game with no prompt, most steps have no key, and the rest mostly a control key. */
static void add_keys(struct random *random, struct game_input *to)
{
    while (to->key_count < INPUT_MAX_KEYS && random_below(random, 3) == 0) {
        const uint32_t kind = random_below(random, 8);
        to->keys[to->key_count++] =
            kind == 0 ? KEY_RETURN
            : kind <= 2
                ? any_key(random)
                : (uint8_t)(KEY_CURSOR_UP + random_below(random, KEY_F8 - KEY_CURSOR_UP + 1));
    }
}

struct script_step generate_step(struct generator *generator, const struct module_game *game)
{
    struct random *const random = &generator->random;
    const bool has_control_keys = (game->inputs & INPUTS_CONTROL_KEYS) != 0;
    const uint32_t kind = game->prompt != NULL ? random_below(random, 32) : 0;
    if (kind != 0 && !(has_control_keys && kind >= 24)) {
        return kind <= 3 ? generate_flood(random) : generate_line(generator, game);
    }
    struct script_step step = generate_holds(generator, game);
    if (game->prompt != NULL) {
        step.frames = 1 + step.frames / 8;
    }
    if (has_control_keys) {
        add_keys(random, &step.input);
    }
    return step;
}

/* Mostly one that the program tests for, and of those often one that it has tested for lately. */
static uint8_t likely_key(struct random *random, const struct known_keys *known)
{
    const uint32_t kind = random_below(random, 16);
    if (known != NULL && known->count > 0 && kind >= 4) {
        const uint32_t latest = kind >= 10 && known->count > 4 ? 4 : known->count;
        return known->keys[known->count - 1 - random_below(random, latest)];
    }
    return kind == 0   ? KEY_RETURN
           : kind == 1 ? (uint8_t)(KEY_CURSOR_UP + random_below(random, KEY_F8 - KEY_CURSOR_UP + 1))
                       : any_key(random);
}

struct script_step generate_for_program(struct generator *generator, const struct asking *asking)
{
    static const struct module_game two_players = {.inputs = INPUTS_JOY2};
    struct random *const random = &generator->random;
    if (!asking->is_by_input) {
        return generate_hold(random);
    }
    struct script_step step =
        asking->reads_joystick ? generate_holds(generator, &two_players) : (struct script_step){0};
    /* A program that only waits for a key may look for one twice before it tests it. */
    if (!asking->reads_joystick) {
        step.frames = 1 + random_below(random, random_below(random, 8) == 0 ? 40 : 2);
    }
    if (asking->reads_keys && random_below(random, asking->reads_joystick ? 2 : 8) != 0) {
        step.input.keys[step.input.key_count++] = likely_key(random, asking->known);
    }
    return step;
}
