# shellcheck shell=bash
# Installing packages and building, for ./wavects, tests/run and tools/portable, which set $ROOT.
# All that it prints goes to standard error.

# packages_of GROUP...: lines of a package's name and its description.
packages_of() {
    local group rest
    while read -r group rest; do
        if [[ " $* " == *" $group "* ]]; then
            echo "$rest"
        fi
    done <"$ROOT/tools/packages.txt"
}

OS_RELEASE=/etc/os-release

is_debian_12() {
    grep -qsx 'ID=debian' "$OS_RELEASE" && grep -qx 'VERSION_ID="12"' "$OS_RELEASE"
}

# apt, dnf, pacman or nothing. The system's family decides, since each has the others as packages.
package_manager() {
    case " $(sed -nE 's/^ID(_LIKE)?=//p' "$OS_RELEASE" 2>/dev/null | tr "\n\"'" ' ') " in
    *" debian "* | *" ubuntu "*) echo apt ;;
    *" fedora "* | *" rhel "*) echo dnf ;;
    *" arch "*) echo pacman ;;
    esac
}

missing_packages() {
    local name installed
    installed=$(dpkg-query -W -f '${db:Status-Status} ${Package}\n')
    packages_of "$@" | while read -r name _; do
        grep -qxF "installed $name" <<<"$installed" || echo "$name"
    done
}

may_install() {
    local answer
    if [[ $(id -u) == 0 || ${CI:-false} != false ]]; then
        return 0
    fi
    [[ -t 0 ]] && read -r -p "Install them with sudo apt-get? [y/N] " answer &&
        [[ $answer == [yY]* ]]
}

# One name that this system lacks would keep apt from installing any.
offered_packages() {
    local name
    for name; do
        if apt-cache show "$name" &>/dev/null; then
            echo "$name"
        else
            echo "wavects: apt has no package $name; going on without it" >&2
        fi
    done
}

# install_packages GROUP...: without leave to install it only names them, and the caller carries on,
# since the user may have the same things from elsewhere.
install_packages() {
    local missing apt=(env DEBIAN_FRONTEND=noninteractive apt-get -q -o DPkg::Lock::Timeout=300)
    [[ $(package_manager) == apt ]] || return 0
    mapfile -t missing < <(missing_packages "$@")
    ((${#missing[@]} > 0)) || return 0
    echo "wavects: these packages are missing: ${missing[*]}"
    if ! may_install; then
        echo "wavects: going on without them; to install them: sudo apt-get install ${missing[*]}"
        return 0
    fi
    [[ $(id -u) == 0 ]] || apt=(sudo "${apt[@]}")
    # One unreachable source fails the update, yet the packages may come from another.
    "${apt[@]}" update </dev/null || true
    mapfile -t missing < <(offered_packages "${missing[@]}")
    ((${#missing[@]} > 0)) || return 0
    echo "wavects: installing these, and what they depend on: ${missing[*]}"
    "${apt[@]}" install -y --no-install-recommends "${missing[@]}" </dev/null
} >&2

explain_needs() {
    local manager
    manager=$(package_manager)
    if [[ $* == build && $manager =~ dnf|pacman ]]; then
        local -A install=([dnf]="dnf install" [pacman]="pacman -S --needed")
        echo "wavects: the build could not be set up. This installs what it needs:"
        echo "  sudo ${install[$manager]} $(packages_of "$manager" | paste -sd ' ')"
    else
        echo "wavects: the build could not be set up. It needs these, named as in Debian:"
        packages_of "$@" | sed 's/^/  /'
    fi
} >&2

# A build folder holds absolute paths, so one that was moved or copied is of no use. Nor is one whose
# set-up was interrupted. The stamp is written last.
is_configured() {
    [[ -f $1/configured-for && $(<"$1/configured-for") == "$ROOT" ]]
}

# configure FOLDER MESON_OPTION...
configure() {
    local folder=$1 log
    shift
    is_configured "$folder" && return 0
    rm -rf "$folder"
    if ! log=$(meson setup "$folder" "$ROOT" "$@" 2>&1 </dev/null); then
        tail -n 15 <<<"$log"
        return 1
    fi
    echo "$ROOT" >"$folder/configured-for"
} >&2

is_up_to_date() {
    is_configured "$1" && [[ $(ninja -C "$1" -n "$2" 2>&1) == *"no work to do"* ]]
}

# build_for_use TARGET: brings it up to date in $USE_BUILD, one caller at a time. That folder is
# apart from build/, whose options are the developer's own.
USE_BUILD=$ROOT/build-launcher
build_for_use() {
    flock 9 || return 1
    is_up_to_date "$USE_BUILD" "$1" && return 0
    install_packages build 9>&- || return 1
    echo "wavects: building in $USE_BUILD"
    if ! configure "$USE_BUILD" 9>&-; then
        explain_needs build
        return 1
    fi
    ninja -C "$USE_BUILD" "$1" </dev/null 9>&-
} >&2 9>>"$USE_BUILD.lock"
