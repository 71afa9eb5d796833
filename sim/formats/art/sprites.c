#include "formats/art/sprites.h"

void sprites_add_animation(struct sprite_set *set, size_t first, size_t last, uint8_t delay,
                           bool is_ping_pong)
{
    const size_t at = set->animation_count++;
    set->first[at] = (uint16_t)(first < set->count ? first : set->count - 1);
    set->last[at] = (uint16_t)(last < set->count ? last : set->count - 1);
    set->delay[at] = delay > 0 ? delay : 1;
    set->is_ping_pong[at] = is_ping_pong;
}

void sprites_export(const struct sprite_set *set, struct art *art)
{
    art_add_bytes(art, "sprites", (const uint8_t *)set->shapes, set->count * SHAPE_SIZE);
    art_add_bytes(art, "sprite_colours", set->colours, set->count);
    art_add_bytes(art, "sprite_multicolour", set->is_multicolour, set->count);
    art_add_bytes(art, "sprite_overlay", set->has_overlay, set->count);
    if (set->animation_count > 0) {
        art_add_numbers(art, "animation_first", set->first, set->animation_count);
        art_add_numbers(art, "animation_last", set->last, set->animation_count);
        art_add_bytes(art, "animation_delay", set->delay, set->animation_count);
        art_add_bytes(art, "animation_ping_pong", set->is_ping_pong, set->animation_count);
    }
    art_add_constant(art, "sprite_count", (long)set->count);
    art_add_constant(art, "animation_count", (long)set->animation_count);
    art_add_constant(art, "background", set->background & 15);
    art_add_constant(art, "shared_1", set->shared[0] & 15);
    art_add_constant(art, "shared_2", set->shared[1] & 15);
}
