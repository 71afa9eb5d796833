/* starwatch: an engine for text adventures. The story is all in the world, in world.h. */
#ifndef STARWATCH_H
#define STARWATCH_H

#include <stddef.h>

#include <twin64/game.h>

#include "world.h"

enum engine_limits {
    COMMAND_SIZE = 36,
    WINDOW_ROWS = 14,
    LONGEST_INSERT = 40,
    NUMBER_WIDTH = 3,
    SCORE_DIGITS = 0, /* in game.digits: screen codes, with spaces in front */
    TURNS_DIGITS = NUMBER_WIDTH,
    NO_THING = 0xFF,
    NO_PICTURE = 0xFF
};

enum over {
    OVER_NOT,
    OVER_WON,
    OVER_QUIT
};

/* The one thing that a step did, and so all that its draw has to show. */
enum job {
    JOB_NONE,
    JOB_PICTURE,
    JOB_LINE,
    JOB_KEYS,
    JOB_STATUS,
    JOB_SAVE,
    JOB_LOAD,
    JOB_TURN, /* a JOB_STATUS follows these two */
    JOB_NEW_GAME
};

/* What is left of a command once the window has caught up with it. */
enum task {
    TASK_NONE,
    TASK_ALL,
    TASK_SAVE,
    TASK_LOAD,
    TASK_END_SAVE,
    TASK_END_LOAD,
    TASK_OBEY,
    TASK_END_TURN,
    TASK_SHOW_LOADED
};

/* A position, as SAVE and UNDO keep it. The flags, the places and the lids follow these bytes. */
enum position {
    POSITION_ROOM,
    POSITION_SCORE,
    POSITION_TURNS_LOW,
    POSITION_TURNS_HIGH,
    POSITION_FLAGS,
    POSITION_SIZE = POSITION_FLAGS + MAX_FLAGS + 2 * MAX_THINGS
};

#define GAME_SUMMARY "a text adventure: reach the telescope on the night of the comet"

/* The story so far. On the title the room is NOWHERE. */
#define STORY_STATE                     \
    FIELD(uint8_t, room)                \
    FIELD(uint8_t, score)               \
    FIELD(uint16_t, turns)              \
    FIELD(uint8_t, over)                \
    FIELD(uint8_t, is_stuck)            \
    ARRAY(uint8_t, flags, MAX_FLAGS)    \
    ARRAY(uint8_t, places, MAX_THINGS)  \
    ARRAY(uint8_t, is_open, MAX_THINGS) \
    USED(flags, data.flag_count)        \
    USED(places, data.thing_count)      \
    USED(is_open, data.container_count)

/*
 * Keys wait their turn and become `typed`, in screen codes. The line that RETURN ends is
 * `command_length` long, and the parser takes one command after another from it, at `read_at`.
 */
#define COMMAND_STATE                                                                      \
    FIELD(uint8_t, fire_is_held)                                                           \
    FIELD(uint8_t, key_count)                                                              \
    ARRAY(uint8_t, keys, INPUT_MAX_KEYS)                                                   \
    FIELD(uint8_t, typed_length)                                                           \
    ARRAY(uint8_t, typed, COMMAND_SIZE + 1)                                                \
    FIELD(uint8_t, command_length)                                                         \
    FIELD(uint8_t, is_line_cut)                                                            \
    FIELD(uint8_t, has_commands)                                                           \
    FIELD(uint8_t, read_at)                                                                \
    FIELD(uint8_t, echo_at)                                                                \
    FIELD(uint8_t, echo_end)                                                               \
    FIELD(uint8_t, word_at)                                                                \
    FIELD(uint8_t, verb)                                                                   \
    FIELD(uint8_t, noun)                                                                   \
    FIELD(uint8_t, it)                                                                     \
    FIELD(uint8_t, has_gone_back) /* the last command was an UNDO or a LOAD that worked */ \
    FIELD(uint8_t, task)                                                                   \
    FIELD(uint8_t, next_of_all)                                                            \
    ARRAY(uint8_t, undo, POSITION_SIZE)                                                    \
    HIDDEN(keys)                                                                           \
    HIDDEN(typed)                                                                          \
    HIDDEN(undo)

/* Texts wait in `queue` and become `line`. What a line has no room for waits in `overflow`. */
#define OUTPUT_STATE                                          \
    FIELD(uint8_t, job)                                       \
    FIELD(uint8_t, heading)                                   \
    ARRAY(uint8_t, digits, 2 * NUMBER_WIDTH)                  \
    HIDDEN(digits)                                            \
    FIELD(uint8_t, picture)                                   \
    FIELD(uint8_t, picture_parts_left)                        \
    FIELD(uint8_t, queue_count)                               \
    FIELD(uint8_t, queue_at)                                  \
    FIELD(uint16_t, text_at)                                  \
    FIELD(uint8_t, rows_left)                                 \
    FIELD(uint8_t, is_line_ready)                             \
    FIELD(uint8_t, line_length)                               \
    FIELD(uint8_t, overflow_length)                           \
    FIELD(uint8_t, line_sum)                                  \
    FIELD(uint8_t, line_sums)                                 \
    ARRAY(uint8_t, queue, QUEUE_SIZE)                         \
    ARRAY(uint8_t, line, SCREEN_COLUMNS + LONGEST_INSERT)     \
    ARRAY(uint8_t, overflow, SCREEN_COLUMNS + LONGEST_INSERT) \
    HIDDEN(queue)                                             \
    HIDDEN(line)                                              \
    HIDDEN(overflow)

#define GAME_STATE STORY_STATE COMMAND_STATE OUTPUT_STATE

#define GAME_DERIVED                      \
    VALUE(carried, things_count(CARRIED)) \
    VALUE(lit, room_is_lit())

#define GAME_VERDICT                       \
    EXPECT(room, game.room)                \
    EXPECT(score, game.score)              \
    EXPECT(turns, game.turns)              \
    EXPECT(carried, things_count(CARRIED)) \
    EXPECT(over, game.over)                \
    EXPECT(places, things_checksum())

#define GAME_FOLD ((uint16_t)game.line_sums << 8 | game.line_sum)

#define GAME_INVARIANTS                      \
    HOLDS(game.room <= data.room_count)      \
    HOLDS(game.turns <= MAX_TURNS)           \
    HOLDS(game.typed_length <= COMMAND_SIZE) \
    HOLDS(game.queue_count <= QUEUE_SIZE)

#define GAME_PROMPT step_prompt()
#define GAME_PRINTED (game.job == JOB_LINE ? game.line : NULL)
#define GAME_WORDS vocabulary_word

#define GAME_MOVES  \
    MOVE("type $1") \
    MOVE("type $1 $2")
#define GAME_POSITION \
    PART(room)        \
    PART(score)       \
    PART(over)        \
    PART(flags)       \
    PART(places)      \
    PART(is_open)

#define GAME_GIVES_UP (game.over == OVER_QUIT || game.has_gone_back)

#include <twin64/state.h>

/* Nobody is playing on the title and at an ending. */
#define is_playing() (game.room != NOWHERE && game.over == OVER_NOT)

/* The window is full of lines that the player has not read, and more are to come. */
#define is_paused() (game.rows_left == 0 && game.queue_count != 0)

#define is_direction(noun) ((noun) != NO_NOUN && (noun) <= NOUN_DOWN)

struct command {
    uint8_t verb;
    uint8_t noun;
};

/* status.c: brings the heading, the digits and the picture into line with the story. */
void status_update(void);

/* parser.c: reads the line's next command. If it makes none, it says why and gives NO_VERB. */
void parse_command(struct command *command);

/* turn.c */
void turn_begin_game(void);
void turn_run_command(void);
void turn_do_task(void);

/* actions.c: the world's table. */
enum action_outcome {
    ACTION_NONE, /* no row fits */
    ACTION_DONE,
    ACTION_REWORDED /* the row has changed the command to another */
};
uint8_t actions_run(struct command *command);
uint8_t actions_run_all(uint8_t list); /* OCCURRENCES or DEAD_ENDS; returns 1 if any ran */

/* verbs.c: the built-in verbs. `thing` is what the noun means, or NO_THING. */
void verbs_run(const struct command *command, uint8_t thing);
void verbs_look_around(void);

/* things.c */
uint8_t room_is_lit(void);
uint8_t thing_is_in_reach(uint8_t thing);
uint8_t things_find(uint8_t verb, uint8_t noun); /* the one in reach that suits best, or NO_THING */
const uint8_t *scenery_find(uint8_t noun);       /* an entry of enum scenery, or NULL */
uint8_t things_count(uint8_t place);
uint8_t things_list(uint8_t opening, uint8_t place); /* returns 0, and says nothing, if none */
uint16_t things_checksum(void);

/* record.c */
void record_keep_for_undo(void);
void record_undo(void);
void record_begin_save(void);
uint8_t record_end_save(void); /* these return 1 if it worked */
uint8_t record_end_load(void);

/* printer.c */
void say(uint8_t text);
void say_note(uint8_t note); /* if the world has it */
void spell_line(void);

/* spelling.c: each code's letters. All the first ones come first, then all the second. */
extern uint8_t spelling_letters[MAX_SPELLING * CODE_COUNT];
extern uint8_t spelling_length[CODE_COUNT];
void spelling_init(void);
uint8_t *spell_text(uint8_t *to, uint8_t text); /* a piece with no inserts; returns the end */

/* vocabulary.c */
word_source vocabulary_word;

/* draw.c and picture.c */
void draw_init(void);
void picture_draw_part(void);

#endif
