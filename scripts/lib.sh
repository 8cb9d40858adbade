# shellcheck shell=bash
# Shared by the scripts beside it. Sourcing it moves to the top of the checkout.

cd "$(dirname "${BASH_SOURCE[0]}")/.." || exit

# What a window needs, on a machine that may have no GPU. Each is a Debian or Ubuntu package.
window_packages=(libvulkan1 mesa-vulkan-drivers libx11-6 libx11-xcb1 libxcursor1 libxi6 libxrandr2 libxkbcommon-x11-0)
virtual_display_packages=(xvfb xauth)
# What sound and the gamepad need, to be built.
full_packages=(pkg-config libasound2-dev libudev-dev)

say() { echo "${0##*/}: $*" >&2; }

need_rust() {
  command -v cargo >/dev/null || { say "Rust is missing. Get 1.95 or later from https://rustup.rs"; exit 1; }
  [[ $(uname) != Linux ]] || command -v cc >/dev/null || need_packages build-essential
}

# Adds a target's standard library, unless the Rust on the path has it.
need_target() {
  [[ ! -d $(rustc --print target-libdir --target "$1") ]] || return 0
  say "Installing Rust's $1 target"
  rustup target add "$1" >&2
}

# Installs those of the given packages that are missing, and says so.
need_packages() {
  command -v dpkg-query >/dev/null || { say "This is not Debian or Ubuntu, so I take it that you have: $*"; return; }
  local package missing=() as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${Status}' "$package" 2>/dev/null) == *"ok installed"* ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  say "Installing ${missing[*]}"
  ((EUID == 0)) || as_root=(sudo)
  # One unreachable source should not stop an install that the others can serve.
  "${as_root[@]}" apt-get update -qq >&2 || true
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -qq -y --no-install-recommends "${missing[@]}" >&2
}

need_window() {
  [[ $(uname) != Linux ]] || need_packages "${window_packages[@]}"
}

# Whether `--features full` can be built, once what it needs has been installed if it can be.
can_build_full() {
  [[ $(uname) == Linux ]] || return 0
  need_packages "${full_packages[@]}" || true
  pkg-config --exists alsa libudev 2>/dev/null
}

has_display() {
  [[ $(uname) != Linux || -n ${DISPLAY:-}${WAYLAND_DISPLAY:-} ]]
}

# Runs a command on a display of its own.
offscreen() {
  need_packages "${virtual_display_packages[@]}"
  # Mesa complains if this is not set, though it needs nothing there.
  WAYLAND_DISPLAY='' XDG_RUNTIME_DIR=${XDG_RUNTIME_DIR:-${TMPDIR:-/tmp}} xvfb-run -a -s "-screen 0 1280x720x24" "$@"
}
