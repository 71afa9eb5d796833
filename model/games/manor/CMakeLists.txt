set(data "${PROJECT_SOURCE_DIR}/data/manor")
set(packer world.c tiles.c cards.c)
list(TRANSFORM packer PREPEND "${PROJECT_SOURCE_DIR}/sim/packers/manor/")
twin64_add_game(manor OVERLAY_LOCALS
    SOURCES flow.c hero.c enemies.c draw.c scenery.c panel.c music.c
    PACKER ${packer}
    BANK 3
    DATA "${data}/world.json"
    ART "${data}/art.json"
    SCRIPT "${data}/rescue.txt")
