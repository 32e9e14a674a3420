#!/usr/bin/env bash
# Prints the tables of docs/performance.md. Arguments name the groups to run: see tests/bench/processes.py.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.sh
build_with_tests release
exec /usr/bin/python3 -B tests/bench/processes.py "$@"
