# shellcheck shell=bash
# What the other scripts share: installing what is missing, and building.

# A row: its group | a test that it is there | its packages for apt | for Homebrew | for MSYS2.
# In MSYS2's names, @ stands for the environment's prefix. - means that there is none, and
# a last column then says where to get it.
needs() {
    cat <<'EOF'
build|command -v cc|gcc libc6-dev|-|@gcc
build|command -v cmake|cmake|cmake|@cmake
build|command -v ninja|ninja-build|ninja|@ninja
build|command -v pkg-config|pkg-config|pkgconf|@pkgconf
build|pkg-config sdl2|libsdl2-dev|sdl2|@SDL2
build|pkg-config libcjson|libcjson-dev|cjson|@cjson
build|pkg-config libuv|libuv1-dev|libuv|@libuv
build|pkg-config libpng|libpng-dev|libpng|@libpng
build|has_giflib|libgif-dev|giflib|@giflib
emulators|command -v cc65|cc65|cc65|-|cc65 from cc65.github.io
emulators|command -v "${TWIN64_VICE:-x64sc}"|vice|vice|-|VICE from vice-emu.sourceforge.io
emulators|has_roms|open-roms|-|-
emulators|has_stella|stella|stella|-|Stella from stella-emu.github.io
tests|pkg-config check|check|check|@check
window-tests|command -v Xvfb|xvfb|-|-
window-tests|command -v xauth|xauth|-|-
window-tests|command -v xdotool|xdotool|-|-
tests|command -v parallel|parallel|parallel|parallel
tests|command -v make|make|make|make
tests|command -v ps|procps|-|-
tests|command -v sidplayfp|sidplayfp|sidplayfp|-
clang|command -v clang|clang|-|@clang
clang|compgen -G '/usr/lib/llvm-*/lib/clang/*/lib/linux/libclang_rt.asan*'|libclang-rt-dev|-|-
package|command -v dpkg-shlibdeps|dpkg-dev|-|-
package|command -v file|file|-|-
s390x|command -v s390x-linux-gnu-gcc|gcc-s390x-linux-gnu libc6-dev-s390x-cross|-|-
s390x|command -v qemu-s390x|qemu-user|-|-
windows|command -v x86_64-w64-mingw32-g++|g++-mingw-w64-x86-64-win32|-|-
windows|test -f /usr/x86_64-w64-mingw32/include/zlib.h|libz-mingw-w64-dev|-|-
windows|command -v make|make|-|-
windows|command -v dpkg-source|dpkg-dev|-|-
windows|command -v wine|wine wine64|-|-
bare-debian|test -x /usr/sbin/debootstrap|debootstrap|-|-
bare-debian|command -v git|git|-|-
bench|test -x /usr/bin/time|time|-|-
lint|command -v clang-format|clang-format|clang-format|@clang-tools-extra
lint|command -v clang-tidy|clang-tidy|-|@clang-tools-extra
lint|command -v shellcheck|shellcheck|shellcheck|-
EOF
}

# Not every system's package has a file for pkg-config.
has_giflib() {
    compgen -G "${HOMEBREW_PREFIX:-/usr}/include/gif_lib.h" || cc -E - <<<'#include <gif_lib.h>'
}

has_roms() {
    [[ -n ${TWIN64_ROMS:-} ]] && return
    local folder
    for folder in /usr/{,local/}share/{open-roms,vice} ~/.{local/share/,config/,}vice; do
        compgen -G "$folder/C64/kernal*" && return
    done
    return 1
}

# twin64 cannot run it on macOS, so it is not installed there.
has_stella() {
    [[ $OSTYPE == darwin* ]] || command -v "${TWIN64_STELLA:-stella}"
}

processor_count() {
    getconf _NPROCESSORS_ONLN
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    elif command -v sudo >/dev/null; then
        sudo "$@"
    else
        echo "twin64: this needs root, and there is no sudo: $*" >&2
        return 1
    fi
}

apt_offers() {
    apt-cache policy "$1" | grep 'Candidate: [^(]' >/dev/null
}

# Debian keeps VICE in "contrib". A copy of the system's first source, in a file of our own, adds it.
add_contrib() {
    local own=/etc/apt/sources.list.d/twin64-contrib system=/etc/apt/sources.list.d/debian.sources
    echo "twin64: adding Debian's contrib component for VICE, as $own.*" >&2
    if [[ -f $system ]]; then
        grep -v '^#' "$system" | awk 'BEGIN { RS = "" } NR == 1' |
            sed 's/^Components:.*/Components: contrib/' | as_root tee "$own.sources" >/dev/null
    else
        sed -nE '/^deb .* main/ { s/ main.*/ contrib/p; q }' /etc/apt/sources.list |
            as_root tee "$own.list" >/dev/null
    fi
    as_root apt-get update -qq
}

install_with_apt() {
    as_root apt-get update -qq || return
    if [[ " $* " == *" vice "* ]] && ! LC_ALL=C apt_offers vice; then
        add_contrib || return
    fi
    as_root env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "$@" >/dev/null
}

# install_missing GROUP...: needs no root, and no network, when all is there.
install_missing() {
    local column installer packages=() row names
    if command -v apt-get >/dev/null; then
        column=2 installer=(install_with_apt)
    elif command -v brew >/dev/null; then
        column=3 installer=(brew install)
    elif [[ -n ${MINGW_PACKAGE_PREFIX:-} ]]; then
        column=4 installer=(pacman -S --needed --noconfirm)
    else
        column=2 installer=()
    fi
    while IFS='|' read -ra row; do
        if [[ " $* " != *" ${row[0]} "* ]] || eval "${row[1]}" &>/dev/null; then
            continue
        elif [[ ${row[column]} != - ]]; then
            read -ra names <<<"${row[column]//@/${MINGW_PACKAGE_PREFIX:-}-}"
            packages+=("${names[@]}")
        elif [[ -n ${row[5]:-} ]]; then
            echo "twin64: there is no package here: get ${row[5]}, and put it on PATH" >&2
        fi
    done < <(needs)
    ((${#packages[@]} > 0)) || return 0
    if ((${#installer[@]} == 0)); then
        echo "twin64: please install what Debian calls: ${packages[*]}" >&2
        return 1
    fi
    echo "twin64: installing ${packages[*]}" >&2
    "${installer[@]}" "${packages[@]}" >&2
}

# build_in FOLDER [CMAKE OPTION...]: quiet unless it fails.
build_in() {
    local folder=$1 log generator=()
    shift
    if [[ ! -f $folder/CMakeCache.txt ]]; then
        echo "twin64: building in $folder" >&2
        generator=(-G Ninja)
    fi
    if ! log=$({ cmake -S . -B "$folder" ${generator[@]+"${generator[@]}"} "$@" &&
        cmake --build "$folder" --parallel "$(processor_count)"; } 2>&1); then
        grep -v '^\[[0-9]*/' <<<"$log" >&2
        return 1
    fi
}

# Prints the address of the system's own mirror, and its release.
debian_source() {
    # shellcheck disable=SC2016 # these are apt's own fields
    apt-get indextargets --format '$(REPO_URI) $(RELEASE)' 'Label: Debian' 'Component: main' |
        sort -u | sed -n 1p | grep . && return
    echo "twin64: this needs Debian, with its package lists fetched (apt-get update)" >&2
    return 1
}

# fetch_from_debian FOLDER deb|deb-src ARCHITECTURE PACKAGE...: downloads another architecture's
# packages, or sources, from the system's own mirror. It installs nothing and needs no root.
fetch_from_debian() {
    local folder=$PWD/$1 type=$2 architecture=$3 verb=(download) mirror
    shift 3
    [[ $type == deb ]] || verb=(source --only-source)
    mirror=$(debian_source) || return
    mkdir -p "$folder/apt/lists/partial" "$folder/apt/none"
    echo "$type $mirror main" >"$folder/apt/sources.list"
    local apt=(apt-get -qq -o "Dir::Etc::SourceList=$folder/apt/sources.list"
        -o "Dir::Etc::SourceParts=$folder/apt/none" -o "Dir::State::Lists=$folder/apt/lists"
        -o "Dir::Cache=$folder/apt" -o Dir::State::Status=/dev/null -o Acquire::Languages=none
        -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture"
        -o "APT::Sandbox::User=$(id -un)")
    echo "twin64: fetching $* into $folder" >&2
    "${apt[@]}" update && (cd "$folder" && "${apt[@]}" "${verb[@]}" "$@" >/dev/null)
}

# check_games TWIN64...: for a cross-built twin64, run by this command. It tests every C64 game
# against the reference traces and its own 6502 build, and every game against what this PC's build predicts.
check_games() {
    local reference=tests/reference trace game
    for trace in "$reference"/{rooms,starwatch}-*.csv; do
        game=${trace##*/}
        "$@" diff "${game%%-*}" --against "$trace"
    done
    for trace in "$reference"/lanes-*.csv; do
        "$@" diff lanes --data "${trace%.csv}.json" --against "$trace"
    done
    for trace in "$reference"/shmup-{a,idle}.csv; do
        "$@" diff shmup --data data/shmup/classic.json --against "$trace"
    done
    "$@" diff --all --against 6502 --seed 390 --frames 2000 --jobs "${jobs:-2}"
    build_in build
    for game in $(build/twin64 list | cut -d' ' -f1); do
        "$@" run "$game" --seed 64 --trace - | tr -d '\r' | cmp - <(build/twin64 run "$game" --seed 64 --trace -)
    done
}
