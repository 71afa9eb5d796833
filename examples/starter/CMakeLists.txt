twin64_add_game(starter
    SOURCES game.c
    DATA data.json
    ART art.json
    SCRIPT script.txt)
