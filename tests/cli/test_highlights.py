"""What counts as a sparkle: beside a highlight or a sheen, and under a rig."""
import json

import numpy as np
import pytest
from PIL import Image

from command import glintsim, swatch, values, write

LIGHTS = ["--set", "lights={rings: [10, 20, 30], per_ring: 4}", "--metrics", "sparkle_pct"]


@pytest.mark.parametrize("lid", ["flat", "{shape: sphere, radius_mm: 25}"])
@pytest.mark.parametrize("tilt", [10, 12, 16])
def test_pictures_that_look_alike_count_alike(lid, tilt):
    write("a.yaml", swatch(f"{{cover: 1, tilt_sigma: {tilt}}}", (384, 256)))
    truth, nested = values("measure", "a.yaml", "--chains", "truth,nested", "--framings", 0.1, "--set", f"lid={lid}",
                           *LIGHTS)
    assert 0.5 * truth < nested < 1.5 * truth


def test_no_small_change_of_tilt_switches_the_count():
    """Under 10°, most flakes are faded flat. The rest stand alone, so the temporal filter dims them as any others."""
    write("a.yaml", swatch("{cover: 1}", (384, 256)))
    sweep = f"sweep={{regions.a.flakes.tilt_sigma: {np.arange(6, 16, 0.5).tolist()}}}"
    counts = np.reshape(values("measure", "a.yaml", "--chains", "truth,nested", "--framings", 0.1, "--set", sweep,
                               *LIGHTS), (-1, 2))
    assert np.exp(np.abs(np.diff(np.log(counts), axis=0))).max() < 3


@pytest.mark.parametrize("lid", ["flat", "{shape: sphere, radius_mm: 25}"])
def test_flakes_that_have_melted_into_a_sheen_do_not_sparkle(lid):
    write("a.yaml", swatch("{cover: 1, tilt_sigma: 10}", (768, 512)))
    assert max(values("measure", "a.yaml", "--chains", "truth,box", "--framings", 1.5, "--set", f"lid={lid}",
                      *LIGHTS)) < 0.3


@pytest.mark.parametrize("lid", ["flat", "sphere"])
@pytest.mark.parametrize("foil", [np.s_[:], np.s_[:, :200], np.s_[30:220, 100:330]], ids=["all", "half", "patch"])
def test_foil_does_not_sparkle(foil, lid):
    metal = np.zeros((256, 512))
    metal[foil] = 1
    Image.fromarray(np.uint8(255 * metal)).save("metalness.png")
    Image.fromarray(np.uint8(128 - 77 * metal)).save("roughness.png")
    write("a.yaml", "{texture: {width_mm: 32}, pigment: {}, "
                    "maps: {colour: '#e8c46a', roughness: roughness.png, metalness: metalness.png}}")
    assert values("measure", "a.yaml", "--chains", "truth,box", "--framings", "0.1,0.333", "--set", f"lid={lid}",
                  *LIGHTS) == [0] * 4
    assert values("measure", "a.yaml", "--chains", "truth,box", "--framings", 0.333, "--set", f"lid={lid}",
                  "--set", "lights={rig: creator, turns: 2}", "--metrics", "sparkle_pct") == [0] * 2


def under(*lamps):
    write("a.yaml", swatch("{cover: 0.3}"))
    write("rig.yaml", json.dumps({"lamps": lamps}))
    found = json.loads(glintsim("measure", "a.yaml", "--lights", "rig.yaml", "--framings", 0.1, "--format", "json",
                                "--metrics", "sparkle_pct,mean_luminance").stdout)
    return [found["thresholds"][0]["luminance"], *(row["value"] for row in found["rows"])]


def test_a_lamp_behind_the_face_changes_nothing():
    front = {"axis": [0.3, -0.4, 1]}
    assert under(front, {"position_m": [0, 0.1, 0.5], "lumens": 100}) == under(front)
    assert under(front)[1] > 0.1


def test_a_lamp_comes_over_the_horizon_by_degrees():
    behind, ahead = (under({"axis": [0.3, -0.4, 1]}, {"position_m": [0.5, 0, z], "lumens": 100}) for z in (1e-3, -1e-3))
    assert ahead[0] == pytest.approx(behind[0], rel=0.02)


def test_a_lamp_split_in_two_changes_nothing():
    lamp, fill = {"position_m": [0.2, 0.2, -0.6]}, {"axis": [0.5, 0, 1], "irradiance": 0.5}
    assert under({**lamp, "lumens": 30}, fill, {**lamp, "lumens": 10}) == pytest.approx(
        under({**lamp, "lumens": 40}, fill), rel=1e-3)
