"""The parts of the code depend on each other in one direction only, and the library exports only its API."""
import re
import subprocess
from pathlib import Path

from command import GLINTSIM, ROOT

SIM = [f"sim/{part}" for part in ("core", "texture", "formats", "scene", "shading", "temporal", "render", "metrics")]
HARNESS = [f"experiments/harness/{part}" for part in ("model", "config", "study", "report", "picture", "commands")]
CONFIG = [f"experiments/harness/config/{part}" for part in ("yaml", "import", "material", "scene")]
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
    **{part: ["sim", "bake", "glintsim/request.h", HARNESS[0], *CONFIG[:index]] for index, part in enumerate(CONFIG)},
    HARNESS[1]: ["sim", "bake", "glintsim/request.h", HARNESS[0]],
    HARNESS[-1]: ["sim", "bake", "glintsim", *HARNESS],
    **{part: ["sim", "bake", *HARNESS[:index]] for index, part in enumerate(HARNESS[:-1]) if index != 1},
}


def includes(*folders):
    for folder in folders:
        for path in (ROOT / folder).rglob("*"):
            for header in re.findall(r'#include "(.*/.*)"', path.read_text()) if path.suffix in (".h", ".cpp") else []:
                yield path.relative_to(ROOT), Path(header)


def test_each_part_includes_only_those_below_it():
    found = list(includes("sim", "bake", "experiments"))
    assert len(found) > 500
    for path, header in found:
        part = next(part for part in ALLOWED if path.is_relative_to(part))
        assert any(header.is_relative_to(other) for other in [part, *ALLOWED[part]]), f"{path} includes {header}"


def test_the_tree_of_yaml_stays_in_config():
    found = list(includes("experiments"))
    knows_nodes = {Path(CONFIG[0], "node.h")}
    while more := {path for path, header in found if header in knows_nodes} - knows_nodes:
        knows_nodes |= more
    assert len(knows_nodes) > 20
    assert [path for path in knows_nodes if not path.is_relative_to(HARNESS[1])] == []


def test_the_pipeline_knows_no_filter_by_name():
    assert not re.search("Fsr2|[uU]pscaler|Clamp", (ROOT / "sim/render/stages.cpp").read_text())


def test_the_python_modules_import_each_other_one_way():
    order = ["_native", "_request", "_results", "__init__", "__main__"]
    for path in (ROOT / "experiments/python/glintsim").glob("*.py*"):
        imported = {own or module for module, own in re.findall(r"from \.(?:(\w+)| import (\w+))", path.read_text())}
        assert imported <= set(order[:order.index(path.stem)]), path.name


def test_unit_tests_of_the_simulator_and_the_baker_need_no_harness():
    found = [pair for pair in includes("tests") if pair[0].parts[1] in ("sim", "bake", "scenario.h", "scenario.cpp")]
    assert len(found) > 30
    assert [(path, header) for path, header in found if header.parts[0] not in ("sim", "bake", "tests")] == []


def test_only_the_api_is_exported():
    library = Path(GLINTSIM).parent / "libglintsim.so"
    symbols = subprocess.check_output(["nm", "-DC", "--defined-only", library], text=True).splitlines()
    assert len(symbols) > 20
    assert [line for line in symbols if "glintsim::" not in line or "glint::" in line] == []
