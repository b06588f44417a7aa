# Sourced from the top of the checkout. Each function installs one tool, if it is missing.

target="$(mkdir -p "${CARGO_TARGET_DIR:-target}" && cd "${CARGO_TARGET_DIR:-target}" && pwd)"
tools="$target/tools"
export PATH="$tools/cargo/bin:$tools/node/bin:$tools/neovim/bin:$tools/actionlint/bin:$tools/xz/bin:$tools/geckodriver/bin:$PATH"

has() { command -v "$1" >/dev/null; }

# from_conda NAME PACKAGE...
from_conda() {
  if ! has micromamba; then
    echo "$1 is missing. Install it, or install micromamba so that it can be fetched." >&2
    exit 1
  fi
  micromamba create --yes --quiet --override-channels --channel conda-forge \
    --root-prefix "$tools/conda" --prefix "$tools/$1" "${@:2}"
}

# from_debian PACKAGE...
from_debian() {
  local sudo
  sudo=$([ "$(id -u)" = 0 ] || echo sudo)
  $sudo apt-get update -qq
  $sudo env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "$@"
}

need_node() {
  node -e 'process.exit(parseInt(process.versions.node) < 20 ? 1 : 0)' 2>/dev/null || from_conda node 'nodejs=22'
}

# need_packages FOLDER
need_packages() {
  if ! [ "$1/node_modules/.package-lock.json" -nt "$1/package-lock.json" ]; then
    (cd "$1" && npm ci --no-audit --no-fund)
  fi
}

# Sets wasm_toolchain_path to a PATH whose Rust can build for a browser.
need_wasm_target() {
  local triple=wasm32-unknown-unknown
  wasm_toolchain_path="$PATH"
  [ -d "$(rustc --print sysroot)/lib/rustlib/$triple" ] && return
  if ! [ -x "$tools/rust/bin/cargo" ]; then
    has rustup && rustup target add $triple && return
    from_conda rust rust=1.96.0 rust-std-$triple=1.96.0
  fi
  wasm_toolchain_path="$tools/rust/bin:$PATH"
}

# It must be the very version that the crate is built with.
need_wasm_bindgen() {
  local version
  version="$(sed -n '/^name = "wasm-bindgen"$/{n;s/version = "\(.*\)"/\1/p;}' Cargo.lock)"
  if [ "$(wasm-bindgen --version 2>/dev/null)" != "wasm-bindgen $version" ]; then
    cargo install wasm-bindgen-cli --version "=$version" --force --debug --no-default-features \
      --bin wasm-bindgen --root "$tools/cargo" --target-dir "$tools/cargo/build"
  fi
}

need_neovim() {
  nvim --clean --headless -c 'execute has("nvim-0.11") ? "quit" : "cquit"' 2>/dev/null || from_conda neovim 'nvim>=0.11'
}

need_xz() {
  has xz || from_conda xz xz
}

need_actionlint() {
  has actionlint || from_conda actionlint actionlint
}

need_chromium() {
  has chromium || from_debian chromium fonts-noto-cjk
}

need_other_browsers() {
  has geckodriver || from_conda geckodriver geckodriver
  has WebKitWebDriver && has firefox-esr && has xvfb-run || from_debian webkit2gtk-driver firefox-esr xvfb xauth
}
