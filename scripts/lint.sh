#!/usr/bin/env bash
# Formatting, linting and type checks.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.sh
install_missing clang-format-22 clang-tidy-22 flake8 mypy shellcheck
build_with_tests release

git ls-files -z '*.cpp' '*.h' | xargs -0 clang-format-22 --dry-run --Werror
shellcheck --external-sources scripts/*.sh .ci/run
/usr/bin/python3 -m flake8
/usr/bin/python3 -m mypy --strict tests/bench/processes.py experiments/python/glintsim
# The kernels are the same for every instruction set, so one is enough. The flags and pragmas are GCC's, and so is the
# check for deprecated names, which Clang makes inside RapidCheck. The analyser's default budget is too slow.
flags=(-DHWY_COMPILE_ONLY_STATIC -Wno-unknown-warning-option -Wno-unknown-pragmas
  -Wno-missing-designated-field-initializers -Wno-deprecated-declarations -Xclang -analyzer-config -Xclang max-nodes=15000)
# The units that the build compiles, and the two programs that it leaves to others. The speed baseline is a fixed
# yardstick, and stays as it was written.
mapfile -t units < <(grep -oP '"file": "\K[^"]+' build/compile_commands.json | grep -v /generated/)
printf '%s\0' "${units[@]}" tests/{fuzz,package}/*.cpp |
  xargs -0 -n 1 -P "$(nproc)" clang-tidy-22 -p build --quiet "${flags[@]/#/--extra-arg=}" 2> >(grep -v 'warnings\? generated' >&2)
