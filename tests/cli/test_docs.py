"""Runs the commands that the manual and the help show.

A page's `sh` blocks are run in order. A `yaml` block that starts with a file's name in a comment is saved first.
Its `python` blocks are run as one program.
"""
import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

from command import GLINTSIM, ROOT, glintsim, write

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def assert_links_hold(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text()):
        target = page.parent / file if file else page
        assert target.exists(), f"{page}: {file}"
        if anchor:
            headings = re.findall(r"^#+ (.*)", target.read_text(), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", line).lower().replace(" ", "-") for line in headings], anchor


def shell(script):
    path = f"{Path(GLINTSIM).parent}:{os.environ['PATH']}"
    done = subprocess.run(
        ["bash", "-eo", "pipefail", "-c", script], env={**os.environ, "PATH": path}, capture_output=True, text=True
    )
    assert done.returncode == 0, script + done.stdout + done.stderr


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_page(page):
    text = page.read_text()
    os.symlink(ROOT / "experiments", "experiments")
    for language, block in re.findall(r"```(\w+)\n(.*?)```", text, re.S):
        if language == "sh":
            shell(block)
        elif language == "yaml" and (name := re.match(r"# (\S+\.yaml)\n", block)):
            write(name.group(1), block)
    if program := "".join(re.findall(r"```python\n(.*?)```", text, re.S)):
        subprocess.run([sys.executable, "-c", program], check=True)
        assert Path("mine.png").exists()
    assert_links_hold(page)


@pytest.mark.parametrize("page, count", [("README.md", 9), ("docs/chains.md", 27)])
def test_the_card_is_the_one_in_the_results(page, count):
    saved = {tuple(cells[:3]): cells[3:] for cells in map(re.compile(r"[^\s|]+").findall,
                                                          (ROOT / "results/card.md").read_text().splitlines())}
    shown = re.findall(r"^\| `([\w-]+)` \|(?: (0\.\d+) \|)? (\d+ / .*)", (ROOT / page).read_text(), re.M)
    assert len(shown) == count
    for condition, framing, figures in shown:
        expected = [float(saved[metric, condition, framing or "0.333"][chain]) * scale for chain in range(3)
                    for metric, scale in (("peak_kept_pct", 1), ("grain_error_pct", 1), ("flip_error", 1000))]
        assert list(map(int, re.findall(r"\d+", figures))) == pytest.approx(expected, abs=0.55)


@pytest.mark.parametrize("command", ["measure", "bake", "inspect", "render", "run", "check", "merge"])
def test_the_example_in_the_help(command):
    if command == "merge":
        for index in (1, 2):
            glintsim("run", "preset-a", "--shard", f"{index}/2", "--out", f"part{index}")
    shell(glintsim(command, "--help").stdout.split("Example:")[1])
