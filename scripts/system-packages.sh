# shellcheck shell=bash disable=SC2034
# Finds and installs Debian and Ubuntu packages. Sourced by scripts/setup.

WINDOW_PACKAGES=(
    libgl1 libegl1 libglx-mesa0 libgl1-mesa-dri libglib2.0-0 libdbus-1-3 libfontconfig1
    libx11-xcb1 libxkbcommon-x11-0 libxcb-cursor0 libxcb-glx0 libxcb-icccm4 libxcb-image0
    libxcb-keysyms1 libxcb-randr0 libxcb-render-util0 libxcb-shape0 libxcb-shm0 libxcb-sync1
    libxcb-util1 libxcb-xfixes0 libxcb-xkb1 fonts-noto-cjk
)
TEST_PACKAGES=(xvfb xauth xdotool git)

is_debian() {
    [[ -f /etc/debian_version ]] && command -v apt-get >/dev/null
}

# Prints those of the named packages that are not installed, on one line.
# From Ubuntu 24.04 and Debian 13 on, some libraries have "t64" after their name.
missing_packages() {
    local states name missing=()
    states=$(dpkg-query --show --showformat=' ${Package}=${db:Status-Status} ' \
        "$@" "${@/%/t64}" 2>/dev/null) || true
    for name; do
        [[ $states == *" $name=installed "* || $states == *" ${name}t64=installed "* ]] ||
            missing+=("$name")
    done
    echo "${missing[*]-}"
}

# Prints the name under which apt offers a package, or fails if it offers none.
offered_name() {
    local name
    for name in "${1}t64" "$1"; do
        if [[ $(LC_ALL=C apt-cache policy "$name") == *"$name:"*"Candidate: "[0-9]* ]]; then
            echo "$name"
            return
        fi
    done
    return 1
}

as_root() {
    if ((EUID == 0)); then
        "$@"
    else
        command -v sudo >/dev/null && sudo "$@"
    fi
}

# Installs what it can of the named packages. Fails, naming the rest, if any is still missing.
install_packages() {
    local name offered=() missing
    local apt=(env DEBIAN_FRONTEND=noninteractive apt-get -qq -o DPkg::Lock::Timeout=60)
    echo "Installing system packages: $*"
    if as_root true; then
        # One unreachable source fails the update, though the others may hold all that we need.
        as_root "${apt[@]}" update || true
        for name; do
            if name=$(offered_name "$name"); then offered+=("$name"); fi
        done
        if ((${#offered[@]})); then
            as_root "${apt[@]}" install --no-install-recommends "${offered[@]}" >/dev/null || true
        fi
    fi
    missing=$(missing_packages "$@")
    [[ -z $missing ]] && return
    echo "Some system packages are still missing. To install them, run as root:"
    echo "    apt-get install $missing"
    return 1
}
