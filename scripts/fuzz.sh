#!/usr/bin/env bash
# Fuzzes the DDS reader with libFuzzer, under ASan and UBSan. Usage: scripts/fuzz.sh [SECONDS] [FOLDER OF SEED FILES]...
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/setup.sh
install_missing clang libclang-rt-14-dev
TARGET=glintsim_cli build release
TARGET=dds_fuzzer build fuzz
corpus=build-fuzz/corpus
for form in plain --compress; do
  build/glintsim bake lid --set 'texture.size=[12,6]' --as dds ${form%plain} --out "$corpus/form$form" >/dev/null
done
exec build-fuzz/dds_fuzzer -max_total_time="${1:-60}" -max_len=4096 -artifact_prefix=build-fuzz/ "$corpus" "${@:2}"
