# shellcheck shell=bash
# How scripts/bench measures, and how it judges and prints what it has measured.

missed=0

calculate() {
    awk "BEGIN { printf \"%.6f\", ($1) }"
}

is_true() {
    awk "BEGIN { exit !($1) }"
}

whole() {
    awk "BEGIN { printf \"%.0f\", ($1) }"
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
        if ! "$@" &>/dev/null; then
            said=$("$@" 2>&1 | tail -n 5)
            echo "bench: failed: $*"$'\n'"$said" >&2
            return 1
        fi
        taken=$((${EPOCHREALTIME/./} - start))
        ((best != 0 && best < taken)) || best=$taken
    done
    calculate "$best / 1e6"
}

peak_kilobytes() {
    /usr/bin/time -f %M "$@" 2>&1 >/dev/null | tail -n 1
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
    value=$(awk "BEGIN { v = $2; printf v < 100 ? \"%.2f\" : \"%.0f\", v }")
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
