# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables

bench_solve() {
    heading "solve, in seconds"
    find_games
    at_most "rooms: keys==5" "$(seconds 1 twin64 solve rooms --goal keys==5)" 5 5
    at_most "starwatch: score==100" "$(seconds 1 twin64 solve starwatch --goal score==100)" 30 30
    time_and_memory twin64 solve manor --goal 'won==1'
    at_most "manor: won==1" "$taken" 30 30 "$kilobytes kB"
    time_and_memory twin64 solve "${games[-1]}" --goal 'level==2 && mode==3' --memory 400
    at_most "my_platformer: its ending" "$taken" 30 30 "$kilobytes kB"
}
