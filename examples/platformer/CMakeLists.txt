twin64_add_game(platformer
    SOURCES flow.c player.c beetles.c screens.c draw.c
    BITMAP
    ART art/world.ctm art/cast.spm
    PACKED art/title.png
    MUSIC music/tune.s
    CC65_FLAGS -Oirs -Cl # static locals, which are faster; no function here calls itself
    SCRIPT script.txt)
