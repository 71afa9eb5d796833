/* Text, and the three cards: the title, the game's end and the ending. */
#include <ctype.h>
#include <string.h>

#include <twin64/text.h>

#include "packer.h"

uint8_t read_text(struct world *world, const cJSON *item, uint8_t *codes, size_t size)
{
    const char *const text = pack_string(world->pack, item);
    const size_t length = strlen(text);
    if (length > size) {
        pack_fail(world->pack, item, "%zu characters, but there is room for %zu", length, size);
    }
    memset(codes, ' ', size);
    for (size_t at = 0; at < length; ++at) {
        const int capital = toupper((unsigned char)text[at]);
        if (capital < ' ' || capital > '_') {
            pack_fail(world->pack, item, "the font has only ASCII 32-95, and not character %zu",
                      at + 1);
        }
        codes[at] = capital == '#' ? GLYPH_BLOCK : SCREEN_CODE(capital);
    }
    return (uint8_t)length;
}

static void read_lines(struct world *world, const cJSON *list, enum card card)
{
    struct pack *const pack = world->pack;
    size_t line = data.first_line[card];
    pack_array(pack, list, 0, SIZE_MAX, "lines");
    for (const cJSON *item = list->child; item != NULL; item = item->next, ++line) {
        if (line == MAX_CARD_LINES) {
            pack_fail(pack, item, "the three cards may have %d lines in all", MAX_CARD_LINES);
        }
        pack_object(pack, item, "row colour text");
        data.line_row[line] = pack_byte(pack, item, "row", 1, SCREEN_ROWS - 1);
        data.line_colour[line] = read_text_colour(world, item);
        data.line_length[line] = read_text(world, pack_member(pack, item, "text"),
                                           data.lines + line * SCREEN_COLUMNS, SCREEN_COLUMNS);
    }
    data.first_line[card + 1] = (uint8_t)line;
}

void pack_cards(struct world *world)
{
    static const char *const keys[CARD_COUNT] = {"title", "game_over", "ending"};
    size_t record = data.room_count;
    for (enum card card = 0; card < CARD_COUNT; ++card) {
        const cJSON *const item = pack_member(world->pack, world->root, keys[card]);
        pack_object(world->pack, item, card == CARD_GAME_OVER ? "text" : "text map colours");
        read_lines(world, pack_member(world->pack, item, "text"), card);
        if (card != CARD_GAME_OVER) {
            struct map picture;
            map_read(world, item, &picture);
            map_store(world, item, &picture, record++);
        }
    }
}
