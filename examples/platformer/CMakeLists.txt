twin64_add_game(platformer
    SOURCES flow.c player.c beetles.c screens.c draw.c
    BITMAP
    ART art/world.ctm art/cast.spm
    PACKED art/title.png
    MUSIC music/tune.s
    OVERLAY_LOCALS # in the zero page, which is faster; no function here calls itself
    SCRIPT script.txt)
