/* The engine's own replies, and the words for them in a world that gives none. */
#include <stdio.h>
#include <string.h>

#include "packer.h"

/* With no key, a world cannot change the reply. */
static const struct reply_text {
    const char *key;
    const char *text;
} replies[REPLY_COUNT] = {
    [SAY_TITLE] = {"title", "Press RETURN to play."},
    [SAY_OPENING] = {"opening", ""},
    [SAY_ECHO] = {NULL, ">{command}"},
    [SAY_AGAIN] = {"say_again", "Say again?"},
    [SAY_UNKNOWN_WORD] = {"unknown_word", "I don't know the word {word}."},
    [SAY_NO_VERB] = {"no_verb", "What do you want to do with the {word}?"},
    [SAY_WHAT] = {"what", "What?"},
    [SAY_NO_EXIT] = {"no_exit", "You can't go that way."},
    [SAY_DARK] = {"dark", "It is too dark to see."},
    [SAY_NOT_HERE] = {"not_here", "You don't see that here."},
    [SAY_FIXED] = {"fixed", "You can't take that."},
    [SAY_HANDS_FULL] = {"hands_full", "Your hands are full."},
    [SAY_HELD_ALREADY] = {"held_already", "You have that already."},
    [SAY_TAKEN] = {"taken", "Taken."},
    [SAY_NOT_HELD] = {"not_held", "You don't have that."},
    [SAY_DROPPED] = {"dropped", "Dropped."},
    [SAY_NO_LID] = {"no_lid", "You can't do that."},
    [SAY_OPEN_ALREADY] = {"open_already", "It is open already."},
    [SAY_OPENED] = {"opened", "Opened."},
    [SAY_CLOSED_ALREADY] = {"closed_already", "It is closed already."},
    [SAY_CLOSED] = {"closed", "Closed."},
    [SAY_IS_CLOSED] = {"is_closed", "It is closed."},
    [SAY_IS_EMPTY] = {"is_empty", "It is empty."},
    [SAY_NOTHING_SPECIAL] = {"nothing_special", "You see nothing special."},
    [SAY_NOTHING_HAPPENS] = {"nothing_happens", "Nothing happens."},
    [SAY_EMPTY_HANDED] = {"empty_handed", "Your hands are empty."},
    [SAY_FULL_STOP] = {NULL, "."},
    [SAY_HELP] = {"help", "Type one word or two, such as NORTH, LOOK or GET ALL."},
    [SAY_SCORE] = {"score", "You have scored {score} out of {max} in {turns} turn{s}."},
    [SAY_QUIT] = {"quit", "You give up."},
    [SAY_PLAY_AGAIN] = {"play_again", "Press RETURN to play again."},
    [SAY_NO_IT] = {"no_it", "I don't know what \"it\" is."},
    [SAY_NOT_ALL] = {"not_all", "You can only GET ALL or DROP ALL."},
    [SAY_NOTHING_TO_GET] = {"nothing_to_get", "You see nothing to take."},
    [SAY_NOTHING_TO_REPEAT] = {"nothing_to_repeat", "There is nothing to repeat."},
    [SAY_NOTHING_TO_UNDO] = {"nothing_to_undo", "There is nothing to undo."},
    [SAY_UNDONE] = {"undone", "Undone."},
    [SAY_SAVED] = {"saved", "Saved."},
    [SAY_LOADED] = {"loaded", "Loaded."},
    [SAY_NO_SAVE] = {"no_save", "There is no saved game."},
    [SAY_SAVE_DAMAGED] = {"save_damaged", "The saved game is damaged."},
    [SAY_SAVE_IMPOSSIBLE] = {"save_impossible",
                             "The saved game has a place that this world lacks."},
    [SAY_SAVE_FOREIGN] = {"save_foreign", "The saved game is from another world."},
    [SAY_NO_DRIVE] = {"no_drive", "There is no disk drive."},
    [SAY_DRIVE_ERROR] = {"drive_error", "The drive says: {drive}"},
    [PIECE_YOU_SEE] = {"you_see", "You can see"},
    [PIECE_YOU_CARRY] = {"you_carry", "You have"},
    [PIECE_COMMA] = {NULL, ","},
    [PIECE_AND] = {"and", "and"},
    [PIECE_COLON] = {NULL, ":"},
    [HEADING_DARK] = {"darkness", "Darkness"},
    [HEADING_MORE] = {"more", " More "}};

static const struct reply_text notes[NOTE_COUNT] = {
    [NOTE_STRAY_WORDS] = {"stray_words", "(I ignored {word} and what follows.)"},
    [NOTE_REST_OF_LINE] = {"rest_of_line", "(I left the rest of the line undone.)"},
    [NOTE_LINE_CUT] = {"line_cut", "(The line was full, so its end is lost.)"},
    [NOTE_DEAD_END] = {"dead_end",
                       "You can no longer win. Type UNDO to go back to when you could."}};

static void check_keys(struct world *world, const cJSON *given)
{
    char keys[REPLY_COUNT * 20] = "exits rank stray_words rest_of_line line_cut dead_end";
    size_t length = strlen(keys);
    for (size_t at = 0; at < REPLY_COUNT; ++at) {
        if (replies[at].key != NULL) {
            length += (size_t)snprintf(keys + length, sizeof keys - length, " %s", replies[at].key);
        }
    }
    pack_object(world->pack, given, keys);
}

const char *reply_label(struct world *world, const char *key, const char *usual)
{
    const cJSON *const item = pack_optional(pack_optional(world->root, "replies"), key);
    if (item == NULL) {
        return usual;
    }
    prose_convert(world, item, PROSE_PIECE, prose_of(world, item)); /* to blame a mistake on it */
    return prose_of(world, item);
}

void pack_replies(struct world *world)
{
    const cJSON *const given = pack_optional(world->root, "replies");
    if (given != NULL) {
        check_keys(world, given);
    }
    for (size_t at = 0; at < REPLY_COUNT; ++at) {
        const struct reply_text *const reply = &replies[at];
        const cJSON *const item = reply->key != NULL ? pack_optional(given, reply->key) : NULL;
        const char *string = item != NULL ? prose_of(world, item) : reply->text;
        const enum prose_form form = at >= HEADING_DARK    ? PROSE_HEADING
                                     : at >= PIECE_YOU_SEE ? PROSE_PIECE
                                                           : PROSE_PARAGRAPH;
        if (form == PROSE_PIECE) {
            string = prose_format(world, at == PIECE_AND ? " %s " : "%s ", string);
        }
        world->texts[at] = prose_convert(world, item != NULL ? item : world->root, form, string);
    }
    world->text_count = REPLY_COUNT;
    data.has_opening = world->texts[SAY_OPENING].length > 1;
}

void pack_notes(struct world *world)
{
    for (size_t note = 0; note < NOTE_COUNT; ++note) {
        if (note == NOTE_DEAD_END ? pack_optional(world->root, "dead_ends") != NULL
                                  : data.has_separators) {
            data.note_text[note] =
                prose_make(world, world->root, PROSE_PARAGRAPH,
                           reply_label(world, notes[note].key, notes[note].text));
        }
    }
}
