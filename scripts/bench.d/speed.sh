# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

# frame_rate NAME FLOOR GOAL FRAMES COMMAND...: the whole process, on generated input.
frame_rate() {
    local name=$1 floor=$2 goal=$3 frames=$4 taken
    shift 4
    taken=$(seconds 3 "$@" --seed "$seed" --frames "$frames")
    at_least "$name" "$frames / $taken / $vice_rate" "$floor" "$goal" \
        "$(whole "$frames / $taken") frames/s"
}

bench_speed() {
    heading "Times x64sc's rate in warp; and for a game's own script, times x64sc's whole run"
    find_games
    local game name script command taken
    for game in "${games[@]}"; do
        name=${game##*/}
        use_baseline "$game"
        frame_rate "$name: expect" 5000 50000 10000000 taskset --cpu-list 0 twin64 expect "$game"
        frame_rate "$name: diff" 300 1000 400000 taskset --cpu-list 0 twin64 diff "$game"
        frame_rate "$name: diff --fast" 40 200 100000 twin64 diff "$game" --against vice --fast
        script=$(seconds 1 plain_vice "$(self_grading "$game")" -debugcart)
        for command in expect diff; do
            taken=$(seconds 10 twin64 $command "$game")
            at_least "$name: $command of its script" "$script / $taken" 50 200 \
                "$(milliseconds "$taken")"
        done
    done
}
