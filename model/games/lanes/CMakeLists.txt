set(data "${PROJECT_SOURCE_DIR}/data/lanes")
set(packer "${PROJECT_SOURCE_DIR}/sim/packers/lanes")
twin64_add_game(lanes OVERLAY_LOCALS
    SOURCES phases.c actors.c hits.c fight.c waves.c fighters.c player.c enemy.c
            draw.c sprites.c monitor.c street.c music.c
    PACKER "${packer}/actors.c" "${packer}/fighters.c" "${packer}/streets.c"
    BANK 3
    DATA "${data}/game.json"
    ART "${data}/art.json"
    SCRIPT "${data}/play.txt")
