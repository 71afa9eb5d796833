twin64_add_game(snake
    SOURCES game.c
    DATA data.json
    ART art.json
    SCRIPT script.txt)
