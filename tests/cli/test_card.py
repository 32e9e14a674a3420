"""The card's figures, against the NumPy oracle."""
import csv

import numpy as np
import pytest

import card
from command import ROOT, glintsim, refused, rows, swatch, values, write
from images import floats
from meshes import ball, flat, glb, grid, obj
from test_reference import any_recipe

METRICS = ("peak_kept_pct", "grain_error_pct", "flip_error")
LOOK = ["--metrics", ",".join(METRICS)]


def assert_close(found, peak, grain, flip):
    assert found == [pytest.approx(peak, abs=0.2), pytest.approx(grain, abs=0.2), pytest.approx(flip, abs=3e-4)]


def test_the_expected_card():
    found = {(row["condition"], row["mm_per_pixel"], row["chain"], row["metric"]): float(row["value"]) for row in rows(
        "measure", write("a.yaml", swatch("{seed: 991}", (512, 256))), "--conditions", "standard", "--chains",
        "box,nested,resolved")}
    expected = list(csv.DictReader((ROOT / "tests/expected/card.csv").open()))
    assert len(expected) == 8 * 3 * 3 and len(found) == 9 * 3 * 3 * 3
    for row in expected:
        assert_close([found[row["condition"], row["mm_per_pixel"], row["chain"], metric] for metric in METRICS],
                     *(float(row[metric]) for metric in METRICS))


def drawn(chain, *words):
    glintsim("render", *words, "--chain", chain, "--out", "picture.exr")
    return floats("picture.exr").transpose(2, 0, 1)[None, :3]


@pytest.mark.parametrize("seed, settings", [
    (21, []), (22, ["view=40"]), (23, ["profiles=minmax"]), (24, ["motion={pan_pixels: [0.3, 0.6], frames: 9}"]),
    (25, ["motion={orbit_deg: 4, frames: 5}", "profiles=fsr2"]), (26, ["motion={pull_back_pct: 3, frames: 6}"])])
def test_the_figures_are_those_of_the_pictures(seed, settings):
    any_recipe(seed)
    words = ["recipe.yaml", "--set", "lights=[[25, 40]]", *(word for one in settings for word in ("--set", one))]
    assert_close(values("measure", *words, "--chains", "box", "--framings", 0.15, *LOOK),
                 *card.figures(*(drawn(chain, *words, "--framing", 0.15) for chain in ("box", "truth"))))


def test_a_picture_of_many_tiles_on_any_thread_count():
    words = [write("a.yaml", swatch("{seed: 5}", (1024, 512))), "--set", "lights=[[35, 200]]"]
    measure = ["measure", *words, "--chains", "nested", "--framings", 0.1, *LOOK]
    found = values(*measure, "--threads", 1)
    assert found == values(*measure, "--threads", 5)
    assert_close(found, *card.figures(*(drawn(chain, *words, "--framing", 0.1) for chain in ("nested", "truth"))))


def test_the_truth_is_ideal_and_a_motion_is_not_the_still():
    words = ["measure", write("a.yaml", swatch()), "--framings", 0.333, "--conditions", "key-30,moving"]
    assert values(*words, "--chains", "truth") == [100, 0, 0] * 2
    still, moving = np.reshape(values(*words, "--chains", "resolved"), (2, 3))
    assert moving[0] < still[0] - 3


@pytest.mark.parametrize("flakes", ["{}", "{cover: 0}"])
def test_an_outline_is_not_counted(flakes):
    words = ["measure", write("a.yaml", swatch(flakes, (512, 256))), "--chains", "box", "--framings", 0.333,
             "--set", "lights={rings: [30], per_ring: 6}", *LOOK]
    write("quad.obj", obj(*grid(lambda x, y: flat(2 * x, 2 * y))))
    peak, grain, flip = values(*words)
    assert values(*words, "--mesh", "quad.obj") == [
        pytest.approx(peak, abs=6), pytest.approx(grain, abs=2), pytest.approx(flip, abs=0.015)]


def test_an_outline_that_crosses_many_tiles():
    words = ["measure", write("a.yaml", swatch(size=(1024, 512))), "--chains", "box", "--framings", 0.125,
             "--set", "lights=[[30, 0]]", "--metrics", "grain_error_pct,flip_error"]
    write("quad.obj", obj(*grid(lambda x, y: flat(4 * x, 4 * y))))
    assert values(*words, "--mesh", "quad.obj") == pytest.approx(values(*words), rel=0.06)


def test_plain_pigment_on_a_sphere_has_the_grain_of_its_truth():
    words = ["measure", write("a.yaml", swatch("{cover: 0}")), "--chains", "box", "--framings", 0.2,
             "--set", "lights={rings: [30], per_ring: 3}", "--metrics", "grain_error_pct"]
    assert values(*words, "--mesh", write("ball.glb", glb(*grid(ball, 32))))[0] < 5
    assert "outline" in refused(*words, "--mesh", "ball.glb", "--framings", 3)
