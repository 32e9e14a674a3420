"""What counts as a sparkle: beside a highlight or a sheen, and under a rig."""
import json

import numpy as np
import pytest
from PIL import Image

from command import glintsim, swatch, values, write
from images import floats

LIGHTS = ["--set", "lights={rings: [10, 20, 30], per_ring: 4}", "--metrics", "sparkle_pct"]
UNFILTERED = ["--set", "temporal=none", "--set", "jitter_frames=1"]


def count_and_share_over_threshold(*words):
    found = json.loads(glintsim("measure", *words, "--metrics", "sparkle_pct", "--format", "json").stdout)
    glintsim("render", *words, "--out", "a.exr")
    over = floats("a.exr") @ [0.2126, 0.7152, 0.0722] > found["thresholds"][0]["luminance"]
    return found["rows"][0]["value"], 100 * over.mean()


@pytest.mark.parametrize("lid", ["flat", "{shape: sphere, radius_mm: 25}"])
@pytest.mark.parametrize("tilt", [12, 14, 16])
def test_pictures_that_look_alike_count_alike(lid, tilt):
    """With less tilt, they are not alike: the temporal filter dims the few flakes that stand out."""
    write("a.yaml", swatch(f"{{cover: 1, tilt_sigma: {tilt}}}", (384, 256)))
    truth, nested = values("measure", "a.yaml", "--chains", "truth,nested", "--framings", 0.1, "--set", f"lid={lid}",
                           *LIGHTS)
    assert 0.5 * truth < nested < 1.5 * truth


@pytest.mark.parametrize("lid", ["flat", "{shape: sphere, radius_mm: 25}", "cylinder"])
def test_one_picture_counts_the_same_as_a_chain_and_as_its_truth(lid):
    """With a texel to a pixel and no filter, they differ only in the sampler's blur where the lid curves."""
    write("a.yaml", swatch("{cover: 1}", (192, 192)))
    counts = np.reshape(values("measure", "a.yaml", "--chains", "truth,box", "--framings", 0.0625,
                               "--set", f"lid={lid}",
                               "--set", "sweep={regions.a.flakes.tilt_sigma: [7, 8, 9, 10, 12]}", *UNFILTERED,
                               "--set", "lights={rings: [10, 20], per_ring: 2}", "--metrics", "sparkle_pct"), (-1, 2))
    assert counts.min() > 0.5
    assert counts[:, 1] == pytest.approx(counts[:, 0], rel=0.01 if lid == "flat" else 0.3)


@pytest.mark.parametrize("pigment", ["roughness: 1", "roughness: 1, colour: '#f0f0f0'", "roughness: 0.5"])
def test_on_any_pigment_ordinary_glitter_counts_every_pixel_over_the_threshold(pigment):
    count, share = count_and_share_over_threshold(write("a.yaml", swatch(pigment=pigment)), "--level", 0,
                                                  "--set", "lights=[[15, 30]]")
    assert count == pytest.approx(share, rel=0.01) and share > 0.1


def test_a_sheen_is_known_where_pixels_lie_on_the_texels_of_a_level():
    write("a.yaml", swatch("{cover: 1}", (512, 256)))
    truth, box = values("measure", "a.yaml", "--chains", "truth,box", "--framings", 0.5, *LIGHTS)
    assert box < 0.1 * truth


def test_away_from_a_sheen_dense_glitter_counts_every_pixel_over_the_threshold():
    """So a chain that counts less than its truth there has lost sparkle, and the rule is not to blame."""
    words = [write("a.yaml", swatch("{cover: 1, tilt_sigma: 8}")), "--framing", 0.1, "--set", "lights=[[25, 30]]"]
    counts = [count_and_share_over_threshold(*words, "--chain", chain) for chain in ("truth", "nested")]
    assert [count for count, _ in counts] == pytest.approx([share for _, share in counts], rel=0.1)
    assert counts[1][1] < 0.5 * counts[0][1]


def test_flakes_that_are_faded_flat_do_not_all_stop_counting_at_once():
    write("a.yaml", swatch("{cover: 1}"))
    sweep = f"sweep={{regions.a.flakes.tilt_sigma: {np.arange(6, 10, 0.25).tolist()}}}"
    counts = values("measure", "a.yaml", "--chains", "truth", "--levels", 0, "--set", sweep, *LIGHTS)
    assert counts[-1] > 5 * counts[0] and np.exp(np.abs(np.diff(np.log(counts)))).max() < 1.5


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
