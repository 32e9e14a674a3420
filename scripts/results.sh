#!/usr/bin/env bash
# Rewrites results/ and the README's pictures from the shipped experiments.
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.sh
TARGET=glintsim_cli build release
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
for experiment in experiments/*.yaml; do
  name=$(basename "$experiment" .yaml)
  build/glintsim run "$experiment" --format markdown --out "$scratch/$name" >"$scratch/$name.md"
done
rm -f results/*
cp "$scratch"/*.md results/
cp "$scratch/chains/curve.svg" results/chains.svg
build/glintsim render lid --chains resolved,nested,box --framing 0.333 --zoom 3 --out results/face.png
