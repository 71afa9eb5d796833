# shellcheck shell=bash disable=SC2154,SC2034 # the files of scripts/bench share variables
# How scripts/bench measures, and how it judges and prints what it has measured.

missed=0
worst_status=0 # a section sets it to 1 where a divergence or a finding is no failure

calculate() {
    awk "BEGIN { printf \"%.6f\", ($1) }"
}

is_true() {
    awk "BEGIN { exit !($1) }"
}

whole() {
    awk "BEGIN { printf \"%.0f\", ($1) }"
}

rounded() {
    awk "BEGIN { v = ($1); printf v < 100 ? \"%.2f\" : \"%.0f\", v }"
}

milliseconds() {
    awk "BEGIN { printf \"%.1f ms\", 1000 * ($1) }"
}

json_number() {
    grep -o "\"$1\":[[:space:]]*[0-9]*" | head -n 1 | tr -dc 0-9
}

# seconds TRIES COMMAND...: the shortest time on the wall. A command that fails has no time.
seconds() {
    local tries=$1 best=0 start taken said
    shift
    while ((tries-- > 0)); do
        start=${EPOCHREALTIME/./}
        if ! { "$@" &>/dev/null || (($? <= worst_status)); }; then
            said=$("$@" 2>&1 | tail -n 5)
            echo "bench: failed: $*"$'\n'"$said" >&2
            return 1
        fi
        taken=$((${EPOCHREALTIME/./} - start))
        ((best != 0 && best < taken)) || best=$taken
    done
    calculate "$best / 1e6"
}

# For each process below this one, its name and the peak of its memory so far. It starts no program,
# so that looking often takes little from the run.
peaks_below() {
    local children=() child
    read -ra children <"/proc/$1/task/$1/children" || true
    for child in "${children[@]}"; do
        if [[ $(<"/proc/$child/status") =~ Name:.([^[:space:]]+).*VmHWM:[[:space:]]+([0-9]+) ]]; then
            echo "${BASH_REMATCH[@]:1}"
        fi
        peaks_below "$child"
    done
}

# time_and_memory twin64 ARGUMENT...: sets `status`, `taken` in seconds, and `kilobytes`, the peak of
# twin64's own largest process. The kernel's count includes a process's children, so where an
# emulator was among them the peak comes from watching.
time_and_memory() {
    local start=${EPOCHREALTIME/./} timer
    status=0
    /usr/bin/time --quiet -o "$work/memory" -f %M "$@" &>"$work/said" &
    timer=$!
    while sleep 0.01; do peaks_below $timer || true; done >"$work/peaks" 2>/dev/null &
    wait $timer || status=$?
    taken=$(calculate "(${EPOCHREALTIME/./} - $start) / 1e6")
    kill $!
    if ((status > worst_status)); then
        echo "bench: failed: $*"$'\n'"$(tail -n 5 "$work/said")" >&2
        return 1
    fi
    kilobytes=$(<"$work/memory")
    if grep -qv ^twin64 "$work/peaks"; then
        kilobytes=$(awk '/^twin64/ && $2 > peak { peak = $2 } END { print peak }' "$work/peaks")
    fi
    ! is_true "$taken < 0.1" || taken=$(seconds 3 "$@")
}

heading() {
    printf '\n%s\n' "$1"
}

note() {
    printf '  %-34s %s\n' "$1" "$2"
}

# judge NAME VALUE OPERATOR FLOOR GOAL DETAIL
judge() {
    local value verdict=goal
    value=$(rounded "$2")
    is_true "$value $3 $5" || verdict=floor
    is_true "$value $3 $4" || verdict=MISSED missed=$((missed + 1))
    note "$1" "$(printf '%9s  %-6s (floor %s, goal %s)  %s' "$value" $verdict "$4" "$5" "$6")"
}

# at_least and at_most NAME VALUE FLOOR GOAL [DETAIL]
at_least() {
    judge "$1" "$2" '>=' "$3" "$4" "${5:-}"
}

at_most() {
    judge "$1" "$2" '<=' "$3" "$4" "${5:-}"
}

# holds NAME CONDITION DETAIL
holds() {
    local verdict=ok
    is_true "$2" || verdict=MISSED missed=$((missed + 1))
    note "$1" "$(printf '%-6s %s' $verdict "$3")"
}

finish() {
    printf '\n%d floors missed\n' $missed
    ((missed == 0))
}
