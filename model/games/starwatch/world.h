/*
 * A world, as the packer leaves it for the engine. Rooms, things, flags, verbs, nouns and texts are
 * known by number. Whatever varies in size lies in `store`, and a table gives its offset,
 * which is never 0.
 */
#ifndef STARWATCH_WORLD_H
#define STARWATCH_WORLD_H

#include <twin64/chips.h>
#include <twin64/sound.h>

enum world_limits {
    MAX_ROOMS = 40,
    MAX_THINGS = 48,
    MAX_FLAGS = 32,
    MAX_VERBS = 64,
    MAX_WORDS = 254,
    MAX_NOUNS = MAX_WORDS,
    UNKNOWN_WORD = MAX_WORDS, /* has a place in the tables, and means nothing */
    MAX_ACTIONS = 160,
    MAX_REWORDINGS = 3, /* of one command, by actions and by scenery */
    MAX_RANKS = 8,
    MAX_TEXTS = 256,
    MAX_PICTURES = MAX_ROOMS + 2,
    MAX_SCORE = 255,
    MAX_TURNS = 999,
    STORE_SIZE = 15400,
    QUEUE_SIZE = 164, /* texts that one turn may say, with its notes */
    HEADING_WIDTH = 18,
    SAVE_NAME_SIZE = 13,
    HASH_SIZE = 4,
    STEM_SIZE = 4,
    FONT_SIZE = 64
};

/* Where a thing is. Rooms count from 1, and the containers are the first things. */
enum place {
    NOWHERE = 0,
    INSIDE = 0x80, /* plus the container's number */
    CARRIED = 0xFF
};

enum kind {
    KIND_PORTABLE,
    KIND_CONTAINER,
    KIND_FIXED,
    KIND_SCENERY
};

/* Every world has these verbs. Its own follow. */
enum verb {
    NO_VERB,
    VERB_GO,
    VERB_GET,
    VERB_DROP,
    VERB_LOOK,
    VERB_INVENTORY,
    VERB_OPEN,
    VERB_CLOSE,
    VERB_SCORE,
    VERB_HELP,
    VERB_QUIT,
    VERB_SAVE,
    VERB_LOAD,
    VERB_UNDO,
    VERB_AGAIN,
    FIRST_OWN_VERB,
    ADJECTIVE = MAX_VERBS, /* a bit beside a word's verb */
    VERB_SEPARATOR = 0x80,
    VERB_SKIPPED,
    /* The table's other lists, under verbs that never come to it. */
    OCCURRENCES = NO_VERB,
    DEAD_ENDS = VERB_UNDO
};

enum noun {
    NO_NOUN,
    NOUN_NORTH, /* then south, east and west */
    NOUN_UP = 5,
    NOUN_DOWN,
    NOUN_IT,
    NOUN_ALL,
    FIRST_OWN_NOUN,
    ANY_NOUN = 0xFF,
    DIRECTION_COUNT = NOUN_DOWN
};

enum letter_kind {
    LETTER_OF_WORD,
    LETTER_OF_SPACE,
    LETTER_OF_STOP /* it ends a command */
};

/* With its last three letters, a stem's bucket tells its first. */
#define STEM_BUCKET(first, second, third, fourth) \
    ((uint8_t)((first) ^ (second) ^ (third) ^ (fourth)))

/*
 * What a description names and the rules do not track. Each room has a list that ends with
 * NO_NOUN, and that of NOWHERE holds everywhere.
 */
enum scenery {
    SCENERY_NOUN,
    SCENERY_TEXT,
    SCENERY_WAY, /* the direction that it leads in, or NO_NOUN, or PART_OF plus a thing */
    SCENERY_SIZE,
    PART_OF = 0x80
};

/* An action is its conditions and then its effects. Each of them is followed by one operand. */
enum operation {
    IF_AT,
    IF_CARRIED,
    IF_HERE,
    IF_IN_REACH,
    IF_SET,
    IF_CLEAR,
    IF_DARK, /* the operand is 1 for dark, or 0 for lit */
    IF_LIES, /* two operands: a thing and a room */
    DO_SAY,
    DO_GO,
    DO_SET,
    DO_GIVE,
    DO_DESTROY,
    DO_SCORE,
    DO_SWAP, /* two operands */
    DO_LOOK, /* these have none */
    DO_WIN,
    DO_AS, /* alone, with two operands: the verb and the noun to take the command as */
    END_OF_ACTION
};

/* The engine's own replies are the first texts. A piece is one that the next text runs on from. */
enum reply {
    SAY_TITLE,
    SAY_OPENING,
    SAY_ECHO,
    SAY_AGAIN,
    SAY_UNKNOWN_WORD,
    SAY_NO_VERB,
    SAY_WHAT,
    SAY_NO_EXIT,
    SAY_DARK,
    SAY_NOT_HERE,
    SAY_FIXED,
    SAY_HANDS_FULL,
    SAY_HELD_ALREADY,
    SAY_TAKEN,
    SAY_NOT_HELD,
    SAY_DROPPED,
    SAY_NO_LID,
    SAY_OPEN_ALREADY,
    SAY_OPENED,
    SAY_CLOSED_ALREADY,
    SAY_CLOSED,
    SAY_IS_CLOSED,
    SAY_IS_EMPTY,
    SAY_NOTHING_SPECIAL,
    SAY_NOTHING_HAPPENS,
    SAY_EMPTY_HANDED,
    SAY_FULL_STOP,
    SAY_HELP,
    SAY_SCORE,
    SAY_QUIT,
    SAY_PLAY_AGAIN,
    SAY_NO_IT,
    SAY_NOT_ALL,
    SAY_NOTHING_TO_GET,
    SAY_NOTHING_TO_REPEAT,
    SAY_NOTHING_TO_UNDO,
    SAY_UNDONE,
    SAY_SAVED,
    SAY_LOADED,
    SAY_NO_SAVE,
    SAY_SAVE_DAMAGED,
    SAY_SAVE_IMPOSSIBLE,
    SAY_SAVE_FOREIGN,
    SAY_NO_DRIVE,
    SAY_DRIVE_ERROR,
    PIECE_YOU_SEE,
    PIECE_YOU_CARRY,
    PIECE_COMMA,
    PIECE_AND,
    PIECE_COLON,
    HEADING_DARK,
    HEADING_MORE,
    REPLY_COUNT
};

/* Replies that a world has only if it uses their rule. */
enum note {
    NOTE_STRAY_WORDS,
    NOTE_REST_OF_LINE,
    NOTE_LINE_CUT,
    NOTE_DEAD_END,
    NOTE_COUNT
};

/*
 * A text is a string of codes. The font's screen codes stand for themselves, these come next, and
 * each of the rest stands for a pair of earlier ones, which the dictionary lists.
 */
enum code {
    CODE_END = FONT_SIZE, /* of the text and the line */
    CODE_RUN_ON,          /* the end of a piece */
    CODE_BREAK,
    CODE_COMMAND, /* these insert what their names say */
    CODE_WORD,
    CODE_SCORE,
    CODE_TURNS,
    CODE_PLURAL,
    CODE_DRIVE,
    FIRST_PAIR,
    CODE_COUNT = 256,
    MAX_SPELLING = 6 /* letters that one code stands for */
};

/*
 * A picture is a head, its glyphs in batches, and its rows; a frame draws a batch or a row. A batch
 * is a count, a first screen code and the glyphs. A glyph is a mask, with a bit for each line from
 * the top in bit 0, and then the lines whose bits are set; the others repeat the line before, which
 * at a batch's start is 0. A row is its colours and its screen codes, each in the codes of runs.h.
 */
enum picture_layout {
    PICTURE_COLOURS = 0, /* the two that all cells share */
    PICTURE_BATCH_COUNT = 2,
    PICTURE_HEAD_SIZE,
    PICTURE_ROWS = 7,
    BATCH_SIZE = 21,
    GLYPH_RULE = 64, /* pictures have the others that the font leaves free */
    MULTICOLOUR = 8
};

enum sound {
    SOUND_TITLE,
    SOUND_CLICK,
    SOUND_CHIME,
    SOUND_FANFARE,
    SOUND_COUNT
};

/*
 * Words are sorted by their stems' buckets and actions by their verbs, and the two first_
 * tables say where each bucket's and each verb's begin. The heading and the picture of room NOWHERE
 * are the title's. A room with no exits has text 0 for them, as has a note that the world lacks. A
 * voice with no part has offset 0.
 */
#define GAME_DATA                                            \
    ARRAY(uint8_t, save_name, SAVE_NAME_SIZE)                \
    ARRAY(uint8_t, hash, HASH_SIZE)                          \
    FIELD(uint8_t, room_count)                               \
    FIELD(uint8_t, thing_count)                              \
    FIELD(uint8_t, container_count)                          \
    FIELD(uint8_t, flag_count)                               \
    FIELD(uint8_t, start_room)                               \
    FIELD(uint8_t, carry_limit)                              \
    FIELD(uint8_t, has_opening)                              \
    FIELD(uint8_t, splits_frames)                            \
    FIELD(uint8_t, has_separators)                           \
    ARRAY(uint8_t, note_text, NOTE_COUNT)                    \
    ARRAY(uint8_t, letter_kind, FONT_SIZE)                   \
    FIELD(uint8_t, dark_picture)                             \
    ARRAY(uint8_t, room_heading, MAX_ROOMS + 1)              \
    ARRAY(uint8_t, room_text, MAX_ROOMS + 1)                 \
    ARRAY(uint8_t, room_exits_text, MAX_ROOMS + 1)           \
    ARRAY(uint8_t, room_picture, MAX_ROOMS + 1)              \
    ARRAY(uint8_t, room_is_dark, MAX_ROOMS + 1)              \
    ARRAY(uint16_t, scenery_at, MAX_ROOMS + 1)               \
    ARRAY(uint8_t, exits, (MAX_ROOMS + 1) * DIRECTION_COUNT) \
    ARRAY(uint8_t, thing_noun, MAX_THINGS)                   \
    ARRAY(uint8_t, thing_kind, MAX_THINGS)                   \
    FIELD(uint8_t, light_count)                              \
    ARRAY(uint8_t, lights, MAX_THINGS)                       \
    ARRAY(uint8_t, thing_start, MAX_THINGS)                  \
    ARRAY(uint8_t, thing_name, MAX_THINGS)                   \
    ARRAY(uint8_t, thing_text, MAX_THINGS)                   \
    ARRAY(uint8_t, thing_holds_text, MAX_THINGS)             \
    ARRAY(uint8_t, first_word, FONT_SIZE + 1)                \
    ARRAY(uint8_t, word_second, MAX_WORDS)                   \
    ARRAY(uint8_t, word_third, MAX_WORDS)                    \
    ARRAY(uint8_t, word_fourth, MAX_WORDS)                   \
    ARRAY(uint8_t, word_verb, MAX_WORDS + 1)                 \
    ARRAY(uint8_t, word_noun, MAX_WORDS + 1)                 \
    ARRAY(uint8_t, vocabulary_text, 2)                       \
    ARRAY(uint8_t, first_action, MAX_VERBS + 1)              \
    ARRAY(uint8_t, action_noun, MAX_ACTIONS)                 \
    ARRAY(uint16_t, action_at, MAX_ACTIONS)                  \
    ARRAY(uint8_t, rank_score, MAX_RANKS)                    \
    ARRAY(uint8_t, rank_text, MAX_RANKS)                     \
    ARRAY(uint16_t, picture_at, MAX_PICTURES + 1)            \
    ARRAY(uint16_t, sound_at, SOUND_COUNT *SOUND_VOICES)     \
    FIELD(uint16_t, dictionary_at)                           \
    FIELD(uint8_t, pair_count)                               \
    ARRAY(uint16_t, text_at, MAX_TEXTS)                      \
    ARRAY(uint8_t, store, STORE_SIZE)

#endif
