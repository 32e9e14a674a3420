"""Every shipped experiment meets its expectations, and prints what results/ holds."""
import json
import re
from pathlib import Path

import pytest

from command import ROOT, glintsim

SAVED_ON = "AVX2"
NUMBER = re.compile(r"-?\d+\.\d+")
# One check for each published figure, so that none can drop out unseen.
PUBLISHED = {"preset-a": 50, "preset-b": 28, "preset-c": 96, "preset-d": 96, "preset-f": 96, "flake-tracking": 36,
             "shimmer": 45}


def figures(markdown):
    """Its words, and its figures; not the comparisons, whose ratios of tiny shares may move with the processor."""
    kept = [part for part in markdown.split("\n## ") if not part.startswith("The same, chain against chain")]
    text = "\n".join(line for part in kept for line in part.splitlines() if not line.startswith("- "))
    return re.sub(r"[ -]+", " ", NUMBER.sub("", text)), [float(number) for number in NUMBER.findall(text)]


@pytest.mark.parametrize("name", [path.stem for path in (ROOT / "experiments").glob("*.yaml")])
def test_experiment(name):
    fresh = glintsim("run", ROOT / f"experiments/{name}.yaml", "--format", "markdown", "--out", "out").stdout
    passed, total = map(int, re.search(r"(\d+) of (\d+) passed", Path("out/report.html").read_text()).groups())
    assert passed == total == PUBLISHED.get(name, total)
    words, numbers = figures(fresh)
    saved_words, saved_numbers = figures((ROOT / f"results/{name}.md").read_text())
    # A fit is thousands of steps, which make much of the last bits in which instruction sets differ.
    if "fitted" in fresh and (simd := json.loads(Path("out/results.json").read_text())["simd"]) != SAVED_ON:
        pytest.skip(f"its expectations hold, but its figures were saved on {SAVED_ON} and are not compared on {simd}")
    assert words == saved_words, "run scripts/results.sh"
    assert numbers == pytest.approx(saved_numbers, abs=0.002, rel=0.005), "run scripts/results.sh"
