# shellcheck shell=sh
# What the tests of the real window say to it, on a display of their own.
set -e

# Runs a command until it succeeds.
await() {
    tries=0
    until "$@"; do
        tries=$((tries + 1))
        [ $tries -lt 1200 ] || { echo "gave up on: $*; the title is: $(title)" >&2 && exit 99; }
        sleep 0.05
    done
}

title() {
    xdotool getwindowname "$window"
}

has_title() {
    title | grep -q "$1"
}

find_window() {
    window=$(xdotool search --onlyvisible --name ' - twin64$')
}

open_window() {
    twin64 play "$@" &
    player=$!
    await find_window
    xdotool windowfocus --sync "$window"
}

# Prints its exit status.
await_end() {
    status=0
    wait "$player" || status=$?
    player=
    echo "status $status"
}

# The display's own pixels are in a file. It has one colour to each four bytes, after a header.
colours_shown() {
    tail -c $((800 * 600 * 4)) Xvfb_screen0 | od -An -tx4 -w4 | cut -c4-9 | grep . | sort -u | xargs
}

shows_colours() {
    [ "$(colours_shown)" = "$1" ]
}

: >display # an earlier server may have left its number
Xvfb -displayfd 3 -screen 0 800x600x24 -fbdir . -nocursor -noreset -nolisten tcp 3>display 2>/dev/null &
server=$!
trap 'kill $player $server 2>/dev/null || true; wait' EXIT
await grep -q . display
DISPLAY=:$(cat display)
export DISPLAY SDL_VIDEODRIVER=x11 SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0
export SDL_AUDIODRIVER=none SDL_SHUTDOWN_DBUS_ON_QUIT=1
