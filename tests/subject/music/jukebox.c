/* Up, down and left start songs 0 to 2, and right stops. Fire is an effect, or with up a save. */
#include <twin64/music.h>
#include <twin64/sound.h>
#include <twin64/storage.h>

#define GAME_STATE       \
    FIELD(uint8_t, held) \
    FIELD(uint8_t, pressed)
#define GAME_VERDICT EXPECT(held, game.held)

#include <twin64/define.h>

static const uint8_t beep[] = {SOUND_INSTRUMENT(SID_SAWTOOTH, 0x00, 0xF0), SOUND_LENGTH(5),
                               NOTE(A, 4), SOUND_END};

void game_init(void)
{
    music_play(0);
}

void game_step(void)
{
    game.pressed = input.joy == game.held ? 0 : input.joy;
    game.held = input.joy;
    if (game.pressed == (JOY_FIRE | JOY_UP)) {
        storage_save("JUKEBOX", beep, 1);
    }
}

void game_draw(void)
{
    switch (game.pressed) {
    case JOY_UP:
        music_play(0);
        break;
    case JOY_DOWN:
        music_play(1);
        break;
    case JOY_LEFT:
        music_play(2);
        break;
    case JOY_RIGHT:
        music_stop();
        break;
    case JOY_FIRE:
        sound_play(2, beep);
        break;
    case JOY_FIRE | JOY_DOWN:
        sound_play(0, beep);
        break;
    case JOY_FIRE | JOY_LEFT:
        sound_silence();
        break;
    default:
        break;
    }
    sound_update();
}
