/*
 * Warns of nouns in a description that the player cannot examine.
 *
 * The packer has no dictionary. It takes the words that follow an article, a preposition or the
 * start of a sentence, up to the next small word or punctuation, for a phrase with a noun in it,
 * and wants one of them to be a noun that LOOK answers there.
 */
#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "packer.h"

/* Each list has a space before and after every word. */
static const char openers[] =
    " a an the some any each every your my his her its their our another two three four five six "
    "seven eight nine ten many several more of in on at with from under over above below beyond "
    "between among through against behind beside near past into onto across along around ";
static const char small_words[] =
    " to for by and or but so if as than that this these those there here where when while which "
    "who what how it you i he she we they me him us them one is are was were be been am has have "
    "had do does did can could will would shall should may might must not no never ever only too "
    "very still all up down out off away north south east west ";

struct phrase {
    const char *start; /* NULL before its first word */
    const char *end;
    bool may_have_noun;
    bool is_answered;
};

struct check {
    struct world *world;
    uint8_t room; /* NOWHERE for a thing, which may be read about anywhere */
    const char *figurative;
    struct phrase phrase;
    const char *missing; /* the phrases so far, for the warning */
};

static bool is_listed(struct world *world, const char *list, const char *word)
{
    return strstr(list, prose_format(world, " %s ", word)) != NULL;
}

static char *lower_case(struct world *world, const char *text, size_t length)
{
    char *const lower = pack_memory(world->pack, length + 1, 1);
    for (size_t at = 0; at < length; ++at) {
        lower[at] = (char)tolower((unsigned char)text[at]);
    }
    return lower;
}

static bool thing_can_be_at(uint8_t thing, uint8_t room)
{
    const uint8_t start = data.thing_start[thing];
    return room == NOWHERE || data.thing_kind[thing] == KIND_PORTABLE || start == room ||
           start == NOWHERE || start >= INSIDE;
}

static bool can_examine(uint8_t room, uint8_t noun)
{
    if (noun < FIRST_OWN_NOUN) {
        return false;
    }
    for (uint8_t thing = 0; thing < data.thing_count; ++thing) {
        if (data.thing_noun[thing] == noun && thing_can_be_at(thing, room)) {
            return true;
        }
    }
    return scenery_has(room, noun) || actions_can_look_at(room, noun);
}

static void end_phrase(struct check *check, bool may_next_have_noun)
{
    const struct phrase *const phrase = &check->phrase;
    if (phrase->start != NULL && phrase->may_have_noun && !phrase->is_answered) {
        check->missing =
            prose_format(check->world, "%s%s'%.*s'", check->missing, *check->missing ? ", " : "",
                         (int)(phrase->end - phrase->start), phrase->start);
    }
    check->phrase = (struct phrase){.may_have_noun = may_next_have_noun};
}

static void take_word(struct check *check, const char *start, size_t length)
{
    struct world *const world = check->world;
    const char *const word = lower_case(world, start, length < WORD_SIZE ? length : WORD_SIZE - 1);
    if (is_listed(world, openers, word) || is_listed(world, small_words, word)) {
        end_phrase(check, is_listed(world, openers, word));
        return;
    }
    if (check->phrase.start == NULL) {
        check->phrase.start = start;
    }
    check->phrase.end = start + length;
    check->phrase.is_answered |= is_listed(world, check->figurative, word) ||
                                 can_examine(check->room, words_find_noun(world, word));
}

/* Returns how many bytes it took: a word with any 'S after it, an insert, or another character. */
static size_t take_next(struct check *check, const char *text)
{
    static const char letters[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
    static const char curly[] = "\u2019";
    const size_t length = strspn(text, letters);
    if (length == 0) {
        if (strchr(" -", *text) == NULL) {
            end_phrase(check, strchr(".!?\n", *text) != NULL);
        }
        return *text == '{' ? strcspn(text, "}") : 1;
    }
    const char *const after = text + length;
    const size_t apostrophe = *after == '\''                              ? 1
                              : strncmp(after, curly, strlen(curly)) == 0 ? strlen(curly)
                                                                          : 0;
    const size_t ending = apostrophe != 0 ? strspn(after + apostrophe, letters) : 0;
    if (ending == 0) {
        take_word(check, text, length);
        return length;
    }
    /* What someone owns is a noun of its own. Any other such word is a verb, as in DON'T. */
    const bool is_owner = ending == 1 && tolower((unsigned char)after[apostrophe]) == 's';
    if (is_owner) {
        take_word(check, text, length);
    }
    end_phrase(check, is_owner && check->phrase.start != NULL);
    return length + apostrophe + ending;
}

static void check_text(struct check *check, const cJSON *item)
{
    if (item == NULL) {
        return;
    }
    check->missing = "";
    check->phrase = (struct phrase){.may_have_noun = true};
    for (const char *text = prose_of(check->world, item); *text != '\0';) {
        text += take_next(check, text);
    }
    end_phrase(check, false);
    if (*check->missing != '\0') {
        pack_warn(check->world->pack, item,
                  prose_format(check->world,
                               "the player cannot examine %s. Add each noun to \"%s\", or to "
                               "\"figurative\" if there is nothing to see",
                               check->missing, check->room != NOWHERE ? "scenery" : "parts"));
    }
}

static const char *read_figurative(struct world *world)
{
    const cJSON *const list = pack_optional(world->root, "figurative");
    struct buffer words = {0};
    if (list != NULL) {
        pack_array(world->pack, list, 0, SIZE_MAX, "words");
    }
    for (const cJSON *item = first_of(list); item != NULL; item = item->next) {
        pack_string(world->pack, item); /* before there is anything to free */
    }
    buffer_print(&words, " ");
    for (const cJSON *item = first_of(list); item != NULL; item = item->next) {
        buffer_print(&words, "%s ", item->valuestring);
    }
    const char *const text = lower_case(world, (const char *)words.bytes, words.size);
    free(words.bytes);
    return text;
}

void warn_of_unknown_nouns(struct world *world)
{
    struct check check = {.world = world, .figurative = read_figurative(world)};
    for (const cJSON *item = first_of(pack_optional(world->root, "rooms")); item != NULL;
         item = item->next) {
        ++check.room;
        check_text(&check, pack_optional(item, "text"));
    }
    check.room = NOWHERE;
    for (const cJSON *item = first_of(pack_optional(world->root, "things")); item != NULL;
         item = item->next) {
        check_text(&check, pack_optional(item, "text"));
    }
}
