set(data "${PROJECT_SOURCE_DIR}/data/rooms")
twin64_add_game(rooms OVERLAY_LOCALS
    SOURCES move.c draw.c
    PACKER "${PROJECT_SOURCE_DIR}/sim/packers/rooms/world.c"
    DATA "${data}/world.json"
    ART "${data}/art.json"
    SCRIPT "${data}/walk.txt")
