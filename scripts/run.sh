#!/usr/bin/env bash
# Installs what is missing, builds build/glintsim, and runs the headline experiment. Arguments go to `glintsim run`.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.sh
build release
exec build/glintsim run experiments/headline.yaml "$@"
