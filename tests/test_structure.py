"""The parts of the code depend on each other in one direction only, and the library exports only its API."""
import re
import subprocess
from pathlib import Path

from command import GLINTSIM, ROOT

SIM = [f"sim/{part}" for part in ("core", "texture", "formats", "scene", "shading", "temporal", "render", "metrics")]
# What each folder may include, beside itself. The first folder that matches is the one that counts.
ALLOWED = {
    **{part: SIM[:index] for index, part in enumerate(SIM)},
    "bake/flakes": SIM[:2],
    "bake/chains": [*SIM[:2], "bake/flakes"],
    "bake/fit": [*SIM[:-1], "bake/flakes"],
    "bake": SIM[:-1],
    "experiments/api": ["glintsim"],
    "experiments/cli": ["glintsim"],
    "experiments/python": ["glintsim"],
    "experiments/harness/front": ["sim", "bake", "experiments/harness", "glintsim"],
    "experiments/harness": ["sim", "bake"],
}


def includes():
    for folder in ("sim", "bake", "experiments"):
        for path in (ROOT / folder).rglob("*"):
            for header in re.findall(r'#include "(.*/.*)"', path.read_text()) if path.suffix in (".h", ".cpp") else []:
                yield path.relative_to(ROOT), Path(header)


def test_each_part_includes_only_those_below_it():
    found = list(includes())
    assert len(found) > 500
    for path, header in found:
        part = next(part for part in ALLOWED if path.is_relative_to(part))
        assert any(header.is_relative_to(other) for other in [part, *ALLOWED[part]]), f"{path} includes {header}"


def test_the_tree_of_yaml_stays_in_config():
    for path, header in includes():
        if header.name in ("node.h", "fields.h", "yaml.h", "readers.h"):
            assert path.parent.name in ("config", "front"), f"{path} includes {header}"


def test_only_the_api_is_exported():
    library = Path(GLINTSIM).parent / "libglintsim.so"
    symbols = subprocess.check_output(["nm", "-DC", "--defined-only", library], text=True).splitlines()
    assert len(symbols) > 20
    assert [line for line in symbols if "glintsim::" not in line or "glint::" in line] == []
