#include "analysis/solve/moves.h"

#include <stdlib.h>
#include <string.h>

#include "formats/trace/spelling.h"

static const char *const typing_moves[] = {"type",       "type $1",        "type $2",
                                           "type $1 $2", "fire 1\nwait 1", NULL};

static struct script *add_move(struct moves *moves)
{
    moves->scripts =
        memory_grow(moves->scripts, &moves->capacity, moves->count + 1, sizeof *moves->scripts);
    moves->scripts[moves->count] = (struct script){0};
    return &moves->scripts[moves->count++];
}

static bool is_possible(uint8_t joy)
{
    return (~joy & (JOY_UP | JOY_DOWN)) != 0 && (~joy & (JOY_LEFT | JOY_RIGHT)) != 0;
}

static void add_joystick_moves(struct moves *moves, uint8_t inputs)
{
    const uint16_t last = sticks_of(JOY_ALL, inputs & INPUTS_JOY2 ? JOY_ALL : 0);
    for (uint16_t sticks = 0; sticks <= last; ++sticks) {
        const struct game_input held = input_holding(sticks);
        if (is_possible(held.joy) && is_possible(held.joy2)) {
            script_append(add_move(moves), &held, 1);
        }
    }
}

/* Without a prompt, any key may mean something by itself. With one, only the control keys do. */
static void add_key_moves(struct moves *moves, uint8_t inputs)
{
    for (uint8_t key = 1; (inputs & INPUTS_CONTROL_KEYS) != 0 && key <= '_'; ++key) {
        const bool types = key == KEY_DELETE || key == KEY_RETURN || key >= ' ';
        if (key_is_control(key) || (types && (inputs & INPUTS_TEXT) == 0)) {
            script_append(add_move(moves), &(struct game_input){.key_count = 1, .keys = {key}}, 1);
        }
    }
}

static char *fill_line(const char *line, char words[2][WORD_SIZE])
{
    struct buffer filled = {0};
    for (; *line != '\0'; ++line) {
        if (line[0] != '$' || (line[1] != '1' && line[1] != '2')) {
            buffer_append(&filled, line, 1);
            continue;
        }
        for (const char *letter = words[*++line - '1']; *letter != '\0'; ++letter) {
            const uint8_t key = key_from_character((uint8_t)*letter);
            buffer_append(&filled, &key, key != 0);
        }
    }
    buffer_append(&filled, "", 1);
    return (char *)filled.bytes;
}

static void add_filled(struct moves *moves, const struct script *pattern, char words[2][WORD_SIZE])
{
    struct script *const move = add_move(moves);
    for (size_t at = 0; at < pattern->count; ++at) {
        struct script_step step = pattern->steps[at];
        char *const line = step.line != NULL ? fill_line(step.line, words) : NULL;
        moves->has_typing |= line != NULL;
        step.line = line;
        script_append_step(move, &step);
        free(line);
    }
}

/* A placeholder that the move does not use counts as one word, so that its loop runs once. */
static bool find_word(word_source *source, const char *move, uint8_t place, uint32_t n, char *word)
{
    if (strstr(move, place == 0 ? "$1" : "$2") == NULL) {
        return n == 0;
    }
    return source != NULL && n <= UINT16_MAX && source(place, (uint16_t)n, word);
}

static bool add_listed(struct moves *moves, const struct game *game, const char *text,
                       struct error *error)
{
    const struct module_game *const described = game->module->game;
    char *const name =
        memory_printf("%s: MOVE(\"%.*s\")", game->name, (int)strcspn(text, "\n"), text);
    struct script pattern = {0};
    struct lines lines;
    lines_from_text(&lines, text, name);
    bool ok = script_parse(&pattern, &lines, described->inputs, error) &&
              ((pattern.frames > 0 && pattern.frames <= MOVE_MAX_FRAMES) ||
               FAIL(error, STATUS_BAD_INPUT, "%s must last 1 to %d frames", name, MOVE_MAX_FRAMES));
    lines_close(&lines);
    char words[2][WORD_SIZE] = {"", ""};
    for (uint32_t first = 0; ok && find_word(described->words, text, 0, first, words[0]); ++first) {
        for (uint32_t second = 0; ok && find_word(described->words, text, 1, second, words[1]);
             ++second) {
            add_filled(moves, &pattern, words);
            ok = moves->count <= MAX_MOVES ||
                 FAIL(error, STATUS_BAD_INPUT, "%s makes more than %d moves", name, MAX_MOVES);
        }
    }
    script_free(&pattern);
    free(name);
    return ok;
}

bool moves_list(struct moves *moves, const struct game *game, struct error *error)
{
    *moves = (struct moves){0};
    const struct module_game *const described = game->module->game;
    const char *const *listed = described->moves;
    if (*listed == NULL && described->prompt == NULL) {
        add_joystick_moves(moves, described->inputs);
        add_key_moves(moves, described->inputs);
        return true;
    }
    if (*listed == NULL && described->words == NULL) {
        return FAIL(error, STATUS_BAD_INPUT,
                    "%s reads the keyboard, so it needs GAME_MOVES or GAME_WORDS to say what may "
                    "be typed",
                    game->name);
    }
    for (listed = *listed != NULL ? listed : typing_moves; *listed != NULL; ++listed) {
        const size_t before = moves->count;
        if (!add_listed(moves, game, *listed, error)) {
            return false;
        }
        if (moves->count == before && *described->moves != NULL) {
            return FAIL(error, STATUS_BAD_INPUT, "%s: GAME_WORDS gives no words for MOVE(\"%s\")",
                        game->name, *listed);
        }
    }
    if (*described->moves == NULL) {
        add_key_moves(moves, described->inputs);
    }
    return true;
}

void moves_free(struct moves *moves)
{
    for (size_t at = 0; at < moves->count; ++at) {
        script_free(&moves->scripts[at]);
    }
    free(moves->scripts);
}
