"""Against the NumPy oracle, on recipes that nothing was tuned to."""
import json

import numpy as np
import pytest

import flakes
import measure
import pipeline
from command import values, write

CHAINS = {"nested": None, "box": flakes.box_chain, "faceted": flakes.faceted_chain}


def any_recipe(seed):
    draw = np.random.default_rng(seed)
    own = {
        "seed": seed,
        "width_mm": draw.uniform(0.1, 0.4),
        "width_sigma": draw.uniform(0, 0.5),
        "cover": draw.uniform(0.05, 0.6),
        "tilt_floor": draw.uniform(0, 15),
        "tilt_sigma": draw.uniform(5, 40),
        "tilt_max": draw.uniform(30, 80),
        "retention": draw.uniform(0.5, 1),
        "roughness": sorted(draw.uniform(0.1, 0.45, 2)) if seed % 2 else draw.uniform(0.1, 0.35),
        "metalness": sorted(draw.uniform(0, 1, 2)) if seed % 3 == 0 else draw.uniform(0.4, 1),
        "colour": f"#{draw.integers(0x800000, 0x1000000):06x}",
    }
    if seed % 4 == 0:
        own.update(large_share=0.1, large_mm=0.6, cluster_mm=2.5, cluster_floor=0.3)
    pigment = {"colour": f"#{draw.integers(0x1000000):06x}", "roughness": draw.uniform(0.35, 0.75), "covers": "window"}
    texture = {"size": [256, 128], "window": [0.1, 0.2, 0.6, 0.7], "mm_per_uv": draw.uniform(15, 38, 2).tolist()}
    rect = [0.13, 0.26, 0.51, 0.66]  # its apron wraps round the texture
    write(
        "recipe.yaml", json.dumps({"texture": texture, "pigment": pigment, "regions": [{"rect": rect, "flakes": own}]})
    )
    return flakes.Recipe(
        **own, **texture, region=rect, pigment=pigment["colour"], pigment_roughness=pigment["roughness"]
    )


def build(recipe, name):
    nested = flakes.nested_chain([recipe], 9)
    return CHAINS[name](nested[0], 9) if CHAINS[name] else nested


@pytest.mark.parametrize("profile", ["engine", "published"])
@pytest.mark.parametrize("seed", range(1, 7))
def test_by_level(seed, profile):
    recipe, name = any_recipe(seed), list(CHAINS)[seed % 3]
    chain = build(recipe, name)
    expected = [share for level in range(4) for share in measure.at_level(recipe, chain, level, profile)[::-1]]
    assert max(expected) > 0.01
    found = values("measure", "recipe.yaml", "--chains", name, "--profiles", profile, "--levels", "0,1,2,3")
    assert found == pytest.approx(expected, abs=0.002, rel=0.005)


@pytest.mark.parametrize(
    "seed, profile, framing, bias",
    [
        (6, "engine", 0.13, 0),
        (8, "engine", 0.21, -0.8),
        (9, "engine", 0.3, -1.5),
        (12, "engine", 0.09, 0.5),
        (10, "published", 0.05, 0),
        (3, "published", 0.17, -0.4),
    ],
)
def test_by_framing(seed, profile, framing, bias):
    recipe, name = any_recipe(seed), list(CHAINS)[seed % 3]
    lights = [pipeline.direction(ring, azimuth) for ring in (20, 40) for azimuth in range(0, 360, 60)]
    expected = measure.at_framing(recipe, build(recipe, name), framing, profile, bias, lights=lights)[::-1]
    assert max(expected) > 0.01
    found = values(
        "measure",
        "recipe.yaml",
        "--chains",
        name,
        "--profiles",
        profile,
        "--framings",
        framing,
        "--set",
        f"lod_bias={bias}",
        "--set",
        "lights={rings: [20, 40], per_ring: 6}",
    )
    assert found == pytest.approx(expected, abs=0.002, rel=0.01)
