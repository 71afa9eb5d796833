set(data "${PROJECT_SOURCE_DIR}/data/starwatch")
set(packer world.c names.c store.c words.c replies.c scenery.c nouns.c actions.c prose.c pairs.c pictures.c sounds.c)
list(TRANSFORM packer PREPEND "${PROJECT_SOURCE_DIR}/sim/packers/starwatch/")
twin64_add_game(starwatch OVERLAY_LOCALS
    SOURCES step.c parser.c turn.c actions.c verbs.c things.c record.c status.c
        printer.c spelling.c vocabulary.c draw.c picture.c
    PACKER ${packer}
    BANK 3 NO_SPRITES
    CC65_FLAGS -Ors # without -i, which would take 250 bytes from the room for a verdict's script
    DATA "${data}/world.json"
    SCRIPT "${data}/walk.txt")
