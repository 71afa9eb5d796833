twin64_add_test(swarm_pass pass.c "${PROJECT_SOURCE_DIR}/model/lib/vcs_pass.c")
twin64_add_test(swarm host.c)
twin64_add_test(swarm_budget budget.c)
twin64_add_test(swarm_stella SLOW stella.c)

twin64_add_game(vcs_chaos MACHINE vcs SOURCES chaos/chaos.c PACKER chaos/pack.c DATA chaos/chaos.json)
