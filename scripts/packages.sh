# shellcheck shell=bash
# What Dicehall needs from the system, and how to get it. Sourced by ./dev and the Dockerfile.

is_debian_12() {
  grep -qs '^VERSION_CODENAME=bookworm' "${OS_RELEASE:-/etc/os-release}"
}

# CI's Clang if the system has it, and else the system's own. On Debian 12, whose own is too old, the
# answer must be right even before apt has fetched its lists.
clang_suffix() {
  if is_debian_12 || [ -n "$(apt-cache show clang-16 2>/dev/null)" ]; then echo -16; fi
}

boost_packages() {
  # Debian 12's unversioned Boost is 1.74, which is too old.
  if is_debian_12; then
    echo libboost1.81-dev libboost-url1.81-dev
  else
    echo libboost-dev libboost-url-dev
  fi
}

build_packages() {
  echo g++ cmake ninja-build pkg-config "$(boost_packages)" libssl-dev libsqlite3-dev \
    nlohmann-json3-dev libcli11-dev libfmt-dev libspdlog-dev libicu-dev libncurses-dev \
    prometheus-cpp-dev libzstd-dev liblua5.4-dev libpq-dev libnats-dev \
    libjwt-dev libqrcodegencpp-dev node-qrcode-generator esbuild
}

package_packages() {
  echo dpkg-dev file
}

deployment_packages() {
  echo git openssl nginx caddy prometheus
}

cluster_packages() {
  echo postgresql pgbouncer nats-server haproxy openssl
}

bench_packages() {
  echo valgrind
}

image_packages() {
  echo mmdebstrap podman buildah
}

test_packages() {
  echo libgtest-dev libgmock-dev python3 python3-websockets strace tmux zstd
}

lint_packages() {
  echo git "clang-format$(clang_suffix)" "clang-tidy$(clang_suffix)" shellcheck mypy lua-check
}

fuzz_packages() {
  echo "clang$(clang_suffix)" "libclang-rt$(clang_suffix)-dev"
}

browser_packages() {
  local packages=()
  command -v chromium >/dev/null || packages+=(chromium)
  command -v firefox-esr >/dev/null || command -v firefox >/dev/null || packages+=(firefox-esr)
  echo "${packages[*]:-}"
}

bots_packages() {
  command -v javac >/dev/null || echo default-jdk-headless
}

# Installs those of the named packages that are missing.
install_packages() {
  if ! grep -qsE '^ID(_LIKE)?=.*(debian|ubuntu)' /etc/os-release; then
    cat >&2 <<'TEXT'
Packages are installed for you only on Debian 12 and Ubuntu 24.04 or later. Elsewhere you need
a C++20 compiler, CMake 3.25, Ninja, pkg-config, Boost 1.81 with Boost.URL, OpenSSL 3, SQLite
3.35, zstd, nlohmann/json 3.11, CLI11, fmt, spdlog, ICU, ncursesw, prometheus-cpp, Lua 5.4 built as
C++, libjwt 1, qrcodegencpp, esbuild and npm's qrcode-generator; and for the tests GoogleTest, Python 3 with websockets, strace, tmux and the zstd program. libpq 14 and the NATS C client are optional.
TEXT
    return
  fi
  local package missing=() as_root=()
  for package in "$@"; do
    dpkg-query -W -f '${Status}' "$package" 2>/dev/null | grep -q 'ok installed' ||
      missing+=("$package")
  done
  [ ${#missing[@]} -gt 0 ] || return 0
  echo "Installing: ${missing[*]}" >&2
  if [ "$(id -u)" -ne 0 ]; then
    if ! command -v sudo >/dev/null; then
      echo "There is no sudo here. As root, run: apt-get install ${missing[*]}" >&2
      return 1
    fi
    as_root=(sudo)
  fi
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
    apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# Takes the names of the lists above: need build test
need() {
  local list packages=() more
  for list in "$@"; do
    read -ra more <<<"$("${list}_packages")"
    packages+=(${more[@]+"${more[@]}"})
  done
  install_packages ${packages[@]+"${packages[@]}"}
}
