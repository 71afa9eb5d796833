foreach(name starter snake)
    twin64_add_game(released_${name} SOURCES examples/${name}/game.c DATA examples/${name}/data.json
        ART examples/${name}/art.json SCRIPT examples/${name}/script.txt)
endforeach()
twin64_add_game(released_twin SOURCES examples/twin/game.c TWIN examples/twin/multiply.c
    ASSEMBLY examples/twin/multiply.s SCRIPT examples/twin/script.txt)
twin64_add_test(released released.c)
