#!/usr/bin/env bash
# Installs what is missing, builds, and runs the tests. `scripts/test.sh sanitize` does so under ASan and UBSan.
# Further arguments go to CTest.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.sh
preset=${1:-release}
build_with_tests "$preset"
ctest --preset "$preset" --parallel "$(nproc)" "${@:2}"
