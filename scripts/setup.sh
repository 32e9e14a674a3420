#!/usr/bin/env bash
# Installs the Debian 12 packages that are missing, then builds with the GCC 16 and CMake 4.4 on the path. Sourced by the
# other scripts, from the project's root.

BUILD_PACKAGES=(ninja-build pkg-config libcli11-dev libeigen3-dev libfmt-dev libhwy-dev libopenexr-dev
  libopenimageio-dev libpng-dev libboost-dev libtbb-dev libxxhash-dev libyaml-cpp-dev nlohmann-json3-dev
  libgif-dev libassimp-dev libembree-dev pybind11-dev python3-dev)
TEST_PACKAGES=(libgtest-dev libgmock-dev librapidcheck-dev libbenchmark-dev python3-numpy python3-pil python3-pytest
  python3-yaml python3-pandas python3-matplotlib openimageio-tools chromium snakemake dpkg-dev file)

install_missing() {
  local missing=() package as_root=()
  for package in "$@"; do
    [[ $(dpkg-query -W -f '${db:Status-Status}' "$package" 2>/dev/null) == installed ]] || missing+=("$package")
  done
  ((${#missing[@]})) || return 0
  ((EUID == 0)) || as_root=(sudo)
  echo "Installing ${missing[*]}" >&2
  "${as_root[@]}" apt-get update -qq >&2
  "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2
}

# build PRESET [CMAKE OPTION]...
build() {
  install_missing "${BUILD_PACKAGES[@]}"
  cmake --preset "$@" --log-level=WARNING >&2
  cmake --build --preset "$1" --parallel "$(nproc)" ${TARGET:+--target "$TARGET"} >&2
}

build_with_tests() {
  install_missing "${TEST_PACKAGES[@]}"
  build "$1" -DGLINTSIM_TESTS=ON
}
