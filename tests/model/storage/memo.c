/* A test game: a line that ends in ! is saved, and a line that ends in ? loads the saved one. */
#include <string.h>

#include <twin64/c64.h>
#include <twin64/game.h>
#include <twin64/storage.h>

#define GAME_SUMMARY "saves and loads a line"
#define GAME_STATE            \
    FIELD(uint8_t, is_asking) \
    FIELD(uint8_t, status)    \
    FIELD(uint8_t, length)    \
    FIELD(uint8_t, size)      \
    ARRAY(uint8_t, line, 40)  \
    ARRAY(uint8_t, reply, 40)
#define GAME_VERDICT            \
    EXPECT(status, game.status) \
    EXPECT(first, game.reply[0])
#define GAME_PROMPT (game.is_asking ? PROMPT_BUSY : PROMPT_LINE)

#include <twin64/define.h>

void game_init(void)
{
    figure_place(FIGURE_SAVE, SCREEN_CELL(2, 0));
    figure_place(FIGURE_LOAD, SCREEN_CELL(2, 10));
}

static void enter(void)
{
    const uint8_t last = game.length > 0 ? game.line[game.length - 1] : 0;
    if (last == '!') {
        storage_save("MEMO", game.line, (uint8_t)(game.length - 1));
    } else if (last == '?') {
        storage_load("MEMO");
    }
    game.is_asking = last == '!' || last == '?';
    game.length = 0;
}

void game_step(void)
{
    uint8_t at;

    if (game.is_asking) {
        game.is_asking = 0;
        game.status = storage_reply.status;
        game.size = storage_reply.size < sizeof game.reply ? storage_reply.size : sizeof game.reply;
        memset(game.reply, ' ', sizeof game.reply);
        memcpy(game.reply, storage_reply.bytes, game.size);
    }
    for (at = 0; at < input.key_count && !game.is_asking; ++at) {
        if (input.keys[at] == KEY_RETURN) {
            enter();
        } else if (game.length < sizeof game.line) {
            game.line[game.length++] = input.keys[at];
        }
    }
}

void game_draw(void)
{
    uint8_t at;

    c64_screen[0] = (uint8_t)('0' + game.status);
    for (at = 0; at < 38; ++at) {
        c64_screen[2 + at] = at < game.size ? game.reply[at] & 0x3F : ' ';
    }
}
