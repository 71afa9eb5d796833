twin64_add_test(rooms host.c)
twin64_add_test(rooms_vice SLOW vice.c)

twin64_plant_fault(rooms_wrong_exit rooms move.c "room_exit(SIDE_DOWN)" "room_exit(SIDE_RIGHT)")
twin64_plant_fault(rooms_8_bit_x rooms move.c "game.x += STEP" "game.x = (uint8_t)(game.x + STEP)")
twin64_plant_fault(rooms_wrong_glyph rooms draw.c "? GLYPH_FLOOR : GLYPH_KEY" "? 46 : GLYPH_KEY")
twin64_plant_fault(rooms_hang rooms move.c "++game.keys" "while (key != NO_OBJECT) { game.keys = 0; }")
twin64_plant_fault(rooms_jam rooms move.c "++game.keys" "
#ifdef __CC65__
game.keys = 2; ((void (*)(void))&game.keys)()
#endif
")
