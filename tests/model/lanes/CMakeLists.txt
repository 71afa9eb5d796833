twin64_add_test(lanes_fight fight.c)
twin64_add_test(lanes_game game.c)
twin64_add_test(lanes_data data.c)
twin64_add_test(lanes_vice SLOW vice.c)

twin64_plant_fault(lanes_wide_gate lanes hits.c "target_y, REACH_Y)" "target_y, REACH_Y + 1)")
