# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

# speed_up NAME FLOOR COMMAND...: the same command, confined to one core and then to two.
speed_up() {
    local one two
    one=$(seconds 2 taskset --cpu-list 0 "${@:3}")
    two=$(seconds 2 taskset --cpu-list 0,1 "${@:3}")
    at_least "$1" "$one / $two" "$2" 2 "$(milliseconds "$one") and $(milliseconds "$two")"
}

bench_cores() {
    heading "Two cores against one"
    local game traces=("$work/one.csv" "$work/other.csv") input=(--seed "$seed" --frames)
    speed_up "diff --all" 1.7 twin64 diff --all
    speed_up "diff --all --against 6502" 1.7 twin64 diff --all --against 6502 "${input[@]}" 300000
    speed_up "diff --model both" 1.7 twin64 diff shmup --model both "${input[@]}" 500000
    speed_up "the same against vice" 1.7 twin64 diff rooms --against vice --model both "${input[@]}" 1000
    twin64 run shmup "${input[@]}" 500000 --trace "${traces[0]}" >/dev/null
    cp "${traces[@]}"
    speed_up "diff against two traces" 1.7 twin64 diff shmup "${traces[@]/#/--against=}"
    for game in "${bundled_c64_games[@]}"; do
        speed_up "$game: fuzz" 1.8 twin64 fuzz "$game" "${input[@]}" 1000000 --out "$work/found"
    done
}
