# shellcheck shell=bash
# Sourced by the other scripts: installs what a fresh machine lacks.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# What a window needs at run time. Building needs only a C linker.
# shellcheck disable=SC2034
WINDOW_PACKAGES=(gcc libc6-dev libgl1 libegl1 libgl1-mesa-dri libglx-mesa0 libxkbcommon-x11-0 libxcursor1 libxi6 libxrandr2)

# Installs the Debian packages that are named and missing. Other systems have to bring their own.
install_packages() {
    command -v apt-get >/dev/null || return 0
    local package missing=() as_root=()
    for package in "$@"; do
        dpkg-query -W -f '${Status}\n' "$package" 2>/dev/null | grep -q 'ok installed' || missing+=("$package")
    done
    ((${#missing[@]})) || return 0
    ((EUID == 0)) || as_root=(sudo)
    echo "Installing ${missing[*]}" >&2
    "${as_root[@]}" apt-get update -qq
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}"
}

PATH="$PATH:$HOME/.cargo/bin"
if ! command -v cargo >/dev/null; then
    echo "Shapewright needs Rust 1.100 or later. Install it with rustup, then run this again." >&2
    exit 2
fi
