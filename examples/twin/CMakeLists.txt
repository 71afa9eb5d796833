twin64_add_game(twin
    SOURCES game.c
    ASSEMBLY multiply.s
    TWIN multiply.c
    SCRIPT script.txt)
