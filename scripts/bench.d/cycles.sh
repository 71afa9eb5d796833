# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

# cycles GAME WORST_FLOOR WORST_GOAL MEDIAN_FLOOR MEDIAN_GOAL [OPTION...]
cycles() {
    local result worst load
    result=$(twin64 profile "$1" --on vice --json "${@:6}")
    worst=$(json_number worst <<<"$result")
    load=$(json_number worst_load <<<"$result")
    at_most "$1: worst frame or load" $((worst > load ? worst : load)) "$2" "$3"
    if (($4 > 0)); then
        at_most "$1: median frame" "$(json_number median <<<"$result")" "$4" "$5"
    fi
}

bench_cycles() {
    heading "6502 cycles in x64sc on PAL"
    cycles rooms 17095 17095 664 664
    cycles lanes 3500 2900 2600 1800 --data data/lanes/fight.json --script /dev/null --frames 512
    cycles shmup 7000 5327 3800 2067 --data data/shmup/classic.json --script tests/reference/shmup-a.csv
    cycles starwatch 8000 8000 0 0
}
