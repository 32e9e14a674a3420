#!/usr/bin/env bash
# Rewrites results/ and the README's pictures from the shipped experiments. Given the path of Lee Perry-Smith's
# head scan, it draws the pictures of that too.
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
rm -f results/*.md
cp "$scratch"/*.md results/
cp "$scratch/curve/curve.svg" results/curve.svg
cp "$scratch/threshold/curve.svg" results/threshold.svg
build/glintsim render lid --chains truth,fitted,nested,box --conditions key-15,creator,even --crop 24,12 --zoom 3 --out results/face.png
(($#)) || exit 0
head=(head-lids --mesh "$1" --unit 0.5 --set 'lid.facing=[0,0,1]' --lights creator --rows 1080 --tone nova)
build/glintsim render "${head[@]}" --chains truth,fitted,box --crop 44,30 --zoom 2 --out results/head.png
build/glintsim render "${head[@]}" --chains fitted --crop 130,60 --out results/head.gif
