/* A scene in place of the waves: objects that drift as the data says, and that nothing can hit. */
#include "swarm.h"

void scene_begin(void)
{
    uint8_t object;

    for (object = 0; object != VCS_OBJECTS; ++object) {
        const uint8_t x = data.scene_x[object];
        const uint8_t y = data.scene_y[object];
        const uint8_t look = (uint8_t)(object + LOOK_WAVES);

        game.object_x[object] = x;
        game.object_y[object] = y;
        game.object_look[object] = look;
    }
}

/* A step to the right is stored as the rest of the way round to the left. */
void scene_move(void)
{
    uint8_t object = data.scene_count;

    do {
        uint8_t frames_still;

        --object;
        frames_still = game.mood[object];
        if (frames_still == data.scene_every[object]) {
            const uint8_t leftward = data.scene_leftward[object];
            const uint8_t downward = data.scene_downward[object];
            const uint8_t y = (uint8_t)(game.object_y[object] + downward);
            uint8_t x = game.object_x[object];

            if (x < leftward) {
                x += VCS_WIDTH;
            }
            x -= leftward;
            game.object_x[object] = x;
            game.object_y[object] = y;
            game.mood[object] = 1;
        } else {
            ++frames_still;
            game.mood[object] = frames_still;
        }
    } while (object);
}
