/* A scene in place of the waves: objects that drift as the data says, and that nothing can hit. */
#include "swarm.h"

void scene_begin(void)
{
    for (object = 0; object < VCS_OBJECTS; ++object) {
        value = data.scene_x[object];
        game.object_x[object] = value;
        value = data.scene_y[object];
        game.object_y[object] = value;
        value = (uint8_t)(object + LOOK_WAVES);
        game.object_look[object] = value;
    }
}

/* A step to the right is stored as the rest of the way round to the left. */
void scene_move(void)
{
    object = data.scene_count;
    do {
        --object;
        value = game.mood[object];
        if (value == data.scene_every[object]) {
            at_x = data.scene_leftward[object];
            value = game.object_x[object];
            if (value < at_x) {
                value += VCS_WIDTH;
            }
            value -= at_x;
            game.object_x[object] = value;
            at_y = data.scene_downward[object];
            value = (uint8_t)(game.object_y[object] + at_y);
            game.object_y[object] = value;
            game.mood[object] = 1;
        } else {
            ++value;
            game.mood[object] = value;
        }
    } while (object);
}
