# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

# speed_up NAME FLOOR COMMAND...: the same command, confined to one core and then to two.
speed_up() {
    local one two
    one=$(seconds 2 taskset --cpu-list 0 "${@:3}" --seed "$seed")
    two=$(seconds 2 taskset --cpu-list 0,1 "${@:3}" --seed "$seed")
    at_least "$1" "$one / $two" "$2" 2 "$(milliseconds "$one") and $(milliseconds "$two")"
}

bench_cores() {
    heading "Two cores against one"
    speed_up "diff --all" 1.7 twin64 diff --all --against 6502 --frames 300000
    speed_up "diff, two --against" 1.7 twin64 diff lanes --against vice --against 6502 --pixels --frames 1000
    speed_up "diff --model both" 1.7 twin64 diff shmup --model both --frames 500000
    local game
    for game in "${bundled_c64_games[@]}"; do
        speed_up "$game: fuzz" 1.8 twin64 fuzz "$game" --frames 600000 --out "$work/found"
    done
}
