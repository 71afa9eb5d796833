twin64_add_test(solve solve.c)
twin64_add_test(dead_ends dead_ends.c)
twin64_add_test(guard guard.c)
twin64_add_test(fuzz fuzz.c)
twin64_add_test(campaigns SLOW EMULATOR campaigns.c)

twin64_add_game(maze SOURCES maze.c DATA maze.json)
# Its crashes are meant, and are for twin64 to catch.
target_compile_options(maze PRIVATE -fno-sanitize=all)

twin64_plant_fault(fifth_key rooms move.c "++game.keys" "game.keys += game.keys != 4")
twin64_plant_fault(dark_command starwatch verbs.c "scenery_find(noun);\n\n    if (!room_is_lit()"
    "scenery_find(noun);\n\n    if (!room_is_lit() && verb != VERB_OPEN")
twin64_plant_fault(deadly_respawn shmup flow.c "game.safety = data.safety;" "
    {
        uint8_t enemy;
        game.safety = data.safety;
        ship_place();
        for (enemy = 0; enemy < MAX_ENEMIES; ++enemy) {
            if (game.enemy_active[enemy] && !game.enemy_explode[enemy] &&
                (uint8_t)(game.enemy_y[enemy] - game.player_y + 8) <= 16 &&
                !game.enemy_x_hi[enemy] && (uint8_t)(game.enemy_x_lo[enemy] - 152) <= 16) {
                ship_destroy();
            }
        }
    }")
