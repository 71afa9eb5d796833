#include <twin64/vcs_pass.h>

#include <twin64/vcs.h>

void vcs_pass_run(struct vcs_pass *pass, uint8_t *order)
{
    int16_t beam = (int16_t)-pass->setup;
    uint8_t place;
    pass->drawn = 0;
    for (place = 0; place < pass->count; ++place) {
        const uint8_t object = order[place];
        const int16_t y = pass->y[object];
        if (y >= VCS_LINES) {
            beam = beam < VCS_LINES ? VCS_LINES : beam;
        } else if (beam + pass->setup <= y) {
            pass->drawn |= (uint32_t)1 << object;
            pass->began[object] = beam;
            beam = (int16_t)(y + pass->height[object]);
        } else {
            /* Never the first entry, which is ready before the picture begins. */
            order[place] = order[place - 1];
            order[place - 1] = object;
            beam = (int16_t)(beam + pass->skip);
        }
    }
}
