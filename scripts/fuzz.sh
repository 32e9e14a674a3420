#!/usr/bin/env bash
# Fuzzes our parsers with libFuzzer, under ASan and UBSan. Usage: scripts/fuzz.sh [SECONDS]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.sh
install_missing clang-22 libclang-rt-22-dev
TARGET=glintsim_cli build release
TARGET=parser_fuzzer build fuzz
cd build-fuzz
mkdir -p corpus
for form in dds "dds --compress" png; do
  read -ra words <<<"$form"
  ../build/glintsim bake lid --set 'texture.size=[12,6]' --chain box --as "${words[@]}" --out "made/$form" >/dev/null
done
printf '{"material": "lid", "lights": "creator", "profiles": "fsr2", "camera": {"rows": [1080]}}' >made/scene.yaml
printf '{"Data": {"RootChunk": {"values": [{"%s": "Float", "NormalAlpha": 1}]}}}' "\$type" >made/game.json
printf '{"scenes": [{"nodes": [0]}], "nodes": [{"children": [1]}, {"mesh": 0}], "accessors": [{"count": 3}],
  "meshes": [{"primitives": [{"attributes": {"POSITION": 0}, "indices": 0, "mode": 4}]}]}' >made/head.gltf

# seed PARSER FILE...
seed() {
  for file in "${@:2}"; do
    { printf %b "\\0$1"; cat "$file"; } >"corpus/$(cksum <"$file")"
  done
}
seed 0 made/*/*.dds
seed 1 made/*/*_L0.png
seed 2 made/scene.yaml ../experiments/*.yaml
seed 3 made/game.json
seed 4 made/head.gltf
exec ./parser_fuzzer -max_total_time="${1:-60}" -max_len=4096 -timeout=5 corpus
