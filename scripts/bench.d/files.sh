# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

bench_files() {
    heading "Reading a trace of a million frames"
    local game size
    for game in rooms shmup; do
        twin64 run $game --seed "$seed" --frames 1000000 --trace "$work/trace.csv" >/dev/null
        size=$(wc -c <"$work/trace.csv")
        time_and_memory twin64 diff $game --against "$work/trace.csv"
        at_least "$game: MB/s" "$size / 1e6 / $taken" 100 100 "$kilobytes kB"
    done
}
