set(data "${PROJECT_SOURCE_DIR}/data/swarm")
twin64_add_game(swarm MACHINE vcs OVERLAY_LOCALS
    SOURCES rules.c ship.c flock.c scene.c score.c sound.c
    PACKER "${PROJECT_SOURCE_DIR}/sim/packers/swarm/swarm.c" "${PROJECT_SOURCE_DIR}/sim/packers/swarm/art.c"
    DATA "${data}/waves.json"
    SCRIPT "${data}/hunt.txt")
