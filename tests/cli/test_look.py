"""The truth and the look metrics, against the NumPy oracle and its figures."""
import csv
import json

import pytest

import pipeline
import truth
from command import GLINTSIM, ROOT, SMALL, glintsim, refused, rows, values, write
from test_reference import any_recipe, build

LOOK = ",".join(truth.METRICS)


def assert_close(found, kept, grain, colour, pixel):
    assert found == [pytest.approx(kept, abs=0.5, rel=0.01), pytest.approx(grain, abs=0.5),
                     pytest.approx(colour, rel=0.01), pytest.approx(pixel, rel=0.01)]


@pytest.mark.skipif("sanitize" in GLINTSIM, reason="the same code, on a large map")
def test_the_expected_figures():
    expected = list(csv.DictReader((ROOT / "tests/expected/look.csv").open()))
    framings = ",".join({row["mm_per_pixel"] for row in expected})
    found = rows("measure", "preset-a", "--chains", "truth,nested,box", "--framings", framings, "--metrics",
                 f"sparkle_pct,{LOOK}")

    def of(chain, row):
        return [float(own["value"]) for own in found
                if own["chain"] == chain and float(own["mm_per_pixel"]) == float(row["mm_per_pixel"])]

    for row in expected:
        assert of("truth", row)[0] == pytest.approx(float(row["truth_sparkle_pct"]), abs=0.003)
        assert_close(of(row["chain"], row)[1:], *(float(row[metric]) for metric in truth.METRICS))


@pytest.mark.parametrize("seed, name, framing", [(6, "nested", 0.13), (9, "box", 0.17), (8, "faceted", 0.21)])
def test_on_recipes_that_nothing_was_tuned_to(seed, name, framing):
    recipe = any_recipe(seed)
    chain = build(recipe, name)
    lights = [pipeline.direction(ring, azimuth) for ring in (20, 40) for azimuth in range(0, 360, 60)]
    (pictures,) = truth.truths(recipe, build(recipe, "nested")[0], [framing], lights)
    found = values("measure", "recipe.yaml", "--chains", name, "--framings", framing, "--metrics", LOOK,
                   "--set", "lights={rings: [20, 40], per_ring: 6}")
    assert_close(found, *truth.look(recipe, chain, framing, pictures, lights).values())


def test_the_truth_cannot_be_baked():
    assert "truth" in refused("bake", "lid", "--chain", "truth", "--out", "maps")


def test_one_gate_takes_a_folder_of_materials():
    for seed in (1, 2):
        write(f"looks/{seed}.yaml", SMALL.replace("seed: 10", f"seed: {seed}"))
    gate = {"material": "looks/*.yaml", "framings": 0.25, "metrics": "grain_error_pct",
            "expect": [{"metric": "grain_error_pct", "at_most": 30}]}
    write("gate.yaml", json.dumps(gate))
    assert "2 of 2" in glintsim("check", "gate.yaml", "--set", "chains=truth").stdout
    glintsim("check", "gate.yaml", "--set", "chains=box", status=1)
    assert "matches" in refused("run", "gate.yaml", "--set", "material=looks/*.png")
