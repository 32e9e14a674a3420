#!/usr/bin/env bash
# Builds the wheel against conda-forge's libraries, as environment.yml lists them, and runs the Python and command tests
# on it. It needs micromamba, mamba or conda.
set -euo pipefail
cd "$(dirname "$0")/.."
conda=$(command -v micromamba || command -v mamba || command -v conda) || {
  echo "Install micromamba, mamba or conda first." >&2
  exit 1
}
prefix=$PWD/build-conda/env
[[ -d $prefix ]] || "$conda" env create --yes --quiet --prefix "$prefix" --file environment.yml
"$conda" run --prefix "$prefix" pip install --no-build-isolation --no-deps --force-reinstall -C build-dir=build-conda/wheel .
cd tests
GLINTSIM=$prefix/bin/glintsim "$conda" run --prefix "$prefix" python -B -m pytest -q -p no:cacheprovider python \
  cli/test_{reference,look,scenes,artists_files,maps,dds,bake,yaml}.py
