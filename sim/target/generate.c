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

struct script_step generate_step(struct generator *generator, const struct module_game *game)
{
    struct random *const random = &generator->random;
    if (game->prompt == NULL) {
        return generate_hold(random);
    }
    const uint32_t kind = random_below(random, 32);
    if (kind == 0) {
        struct script_step hold = generate_hold(random);
        hold.frames = 1 + hold.frames / 8;
        return hold;
    }
    return kind <= 3 ? generate_flood(random) : generate_line(generator, game);
}
