"""Conditions, wherever an experiment goes."""
import json
from pathlib import Path

import pytest

from command import ROOT, glintsim, refused, rows, swatch, values, write
from images import floats, pixels

OWN = """\
framings: [0.25]
conditions:
  - {name: dusk, lights: {rig: desk.yaml, turns: 2}, profile: {lod_bias: -1}}
  - {name: aside, view: 20, lights: [[30, 10]], framings: 0.4}
  - even
"""
CARD = ["--metrics", "peak_kept_pct,grain_error_pct,flip_error"]


@pytest.fixture(autouse=True)
def files(scratch_folder):
    write("a.yaml", swatch(size=(128, 64)))
    write("mine/conditions.yaml", OWN)
    write("mine/desk.yaml", "lamps: [{axis: [0.3, -0.4, 1]}]")


@pytest.mark.parametrize("name, settings", [
    ("key-45", ["lights={rings: [45], per_ring: 12, turn: 7}"]), ("even", ["lights=environment"]),
    ("oblique", ["lights={rings: [30], per_ring: 12, turn: 7}", "view=35"]),
    ("upscaled", ["lights={rig: creator, turns: 8, span_deg: 96}", "profiles=fsr2"]),
    ("moving", ["lights={rings: [30], per_ring: 12, turn: 7}", "motion={pan_pixels: 0.25}"])])
def test_a_condition_is_its_settings(name, settings):
    words = ["measure", "a.yaml", "--framings", 0.333]
    by_hand = rows(*words, *CARD, *(word for one in settings for word in ("--set", one)))
    assert "condition" not in by_hand[0]
    assert values(*words, "--conditions", name) == [float(row["value"]) for row in by_hand]


def test_a_copy_of_the_built_in_file_is_the_card():
    write("copy.yaml", (ROOT / "fixtures/conditions/standard.yaml").read_text())
    words = ["measure", "a.yaml", "--framings", 0.7, "--conditions"]
    assert rows(*words, "copy.yaml") == rows(*words, "standard")


def test_a_standard_name_keeps_its_lights():
    write("far.yaml", "conditions: [{name: oblique, framings: [0.5]}]")
    assert rows("measure", "a.yaml", "--conditions", "far.yaml") == rows(
        "measure", "a.yaml", "--conditions", "oblique", "--framings", 0.5)


def test_a_file_of_ones_own():
    found = rows("measure", "a.yaml", "--conditions", "mine/conditions.yaml", "--metrics", "flip_error")
    assert [(row["condition"], row["mm_per_pixel"]) for row in found] == [
        ("dusk", "0.25"), ("aside", "0.4"), ("even", "0.25")]
    assert [float(found[0]["value"])] == values(
        "measure", "a.yaml", "--set", "lights={rig: mine/desk.yaml, turns: 2}", "--set", "lod_bias=-1",
        "--framings", 0.25, "--metrics", "flip_error")


def test_a_study_keeps_its_conditions_and_is_sharded():
    write("study.yaml", "{material: a.yaml, chains: [box, nested], seeds: 2, conditions: mine/conditions.yaml}")
    whole = rows("run", "study.yaml", "--out", "whole")
    for index in (1, 2):
        glintsim("run", "study.yaml", "--shard", f"{index}/2", "--out", f"part{index}")
    write("mine/desk.yaml", "lamps: [{axis: [0, 0, 1]}]")
    glintsim("merge", "part1", "part2", "--out", "merged")
    assert Path("merged/results.csv").read_text() == Path("whole/results.csv").read_text()
    assert rows("run", "whole") == whole
    means = json.loads(Path("whole/results.json").read_text())["means"]
    assert len(means) == len(whole) / 2 and {mean["condition"] for mean in means} == {"dusk", "aside", "even"}
    changed = rows("run", "study.yaml", "--out", "whole")
    assert {new["condition"] for new, old in zip(changed, whole) if new != old} == {"dusk"}


def test_expectations_and_baselines_go_by_the_condition():
    gate = {"material": "a.yaml", "chains": "box", "conditions": ["key-65", "even"], "framings": 0.333}
    bound = {"metric": "peak_kept_pct", "at_least": 50}
    failed = glintsim("check", write("gate.yaml", json.dumps({**gate, "expect": [bound]})), status=1).stdout
    assert "key-65" in failed and "even" not in failed
    glintsim("check", write("gate.yaml", json.dumps({**gate, "expect": [
        {**bound, "condition": "even"},
        {"metric": "flip_error", "condition": "even", "over": {"condition": "key-65"}, "at_most": 0.6}]})), "--update")
    assert "8 of 8" in glintsim("check", "gate.yaml").stdout
    saved = json.loads(Path("gate.baseline.json").read_text())
    for row in saved["rows"]:
        row["condition"] = {"even": "key-65", "key-65": "even"}[row["condition"]]
    write("gate.baseline.json", json.dumps(saved))
    glintsim("check", "gate.yaml", status=1)


def test_pictures():
    words = ["render", "a.yaml", "--chain", "box", "--framing", 0.2]
    glintsim(*words, "--conditions", "even", "--out", "named.exr")
    glintsim(*words, "--set", "lights=environment", "--out", "by-hand.exr")
    assert (floats("named.exr") == floats("by-hand.exr")).all()
    glintsim(*words, "--conditions", "even", "--out", "one.png")
    glintsim(*words, "--conditions", "even,key-30,creator", "--out", "three.png")
    assert len(pixels("three.png")) > 2.5 * len(pixels("one.png"))


@pytest.mark.parametrize("conditions, more, cause", [
    ("key-20", [], "key-30"), ("even,standard", [], "two conditions"), ("key-30", ["--lights", "creator"], "lights"),
    ("loop.yaml", [], "lists itself"), ("bare.yaml", [], "no name"), ("dark.yaml", [], "no light reaches"),
    ("typo.yaml", [], "unknown key 'light'"),
    ("upscaled", ["--profile", "fsr2", "--set", "sweep={upscale: [1, 2]}"], "its own upscale")])
def test_bad_conditions(conditions, more, cause):
    write("dark.yaml", "{name: a, lights: {rig: {lamps: [{position_m: [0, 0.1, 0.5]}]}}}")
    write("loop.yaml", "conditions: [loop.yaml]")
    write("bare.yaml", "conditions: [{view: 3}]")
    write("typo.yaml", "{name: a, light: creator}")
    assert cause in refused("measure", "a.yaml", "--conditions", conditions, *more)
