set(data "${PROJECT_SOURCE_DIR}/data/shmup")
twin64_add_game(shmup OVERLAY_LOCALS
    SOURCES flow.c ship.c waves.c enemies.c boss.c bombs.c comet.c capsule.c
            draw.c page.c stars.c
    PACKER "${PROJECT_SOURCE_DIR}/sim/packers/shmup/campaign.c"
    DATA "${data}/campaign.json"
    ART "${data}/art.json"
    SCRIPT "${data}/sortie.txt"
    EXPECT "${data}/expect.h")
