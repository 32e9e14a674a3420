"""What `inspect` says of the card."""
import re
import shlex
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import TEXTURE, card_in, glintsim, rows, swatch, write


def inspected(*words):
    return " ".join(glintsim("inspect", *words).stdout.split())


def test_the_card_fits_a_terminal_and_comes_before_the_levels():
    text = glintsim("inspect", write("a.yaml", swatch())).stdout
    assert max(len(line) for line in text.splitlines() if line.startswith("  ")) <= 80
    assert text.index("worst") < text.index("key-45") < text.index("faded_pct")
    assert card_in(text) == {
        (row["condition"], row["chain"] == "box", row["metric"], row["mm_per_pixel"]):
        round(float(row["value"]) * (1000 if row["metric"] == "flip_error" else 1))
        for row in rows("measure", "a.yaml", "--conditions", "standard", "--chains", "nested,box")}


def test_the_verdict_names_the_worst_condition():
    words = [write("a.yaml", swatch(size=(512, 256))), "--conditions", "key-15,key-65,key-30"]
    worst = min((row for row in rows("measure", *words, "--chains", "box", "--metrics", "peak_kept_pct")),
                key=lambda row: float(row["value"]))
    assert re.search(rf"loses its sparkle, worst under `{worst['condition']}` \(.*?\) at {worst['mm_per_pixel']} mm "
                     rf"per pixel: its brightest sparkles are {float(worst['value']):.0f} %",
                     inspected(*words, "--chain", "box"))


def write_spotted_mips():
    """Level 0 is plain, and every level under it has bright spots."""
    for level in range(8):
        shape = (256 >> level, 512 >> level)
        spots = np.random.default_rng(level).random((shape[0] // 2, shape[1] // 2)) < 0.02 * (level > 0)
        Image.fromarray(np.uint8(90 + 12 * spots.repeat(2, 0).repeat(2, 1))).convert("RGB").save(f"colour_{level}.png")
    return write("a.yaml", "texture: {width_mm: 32}\nmaps: {colour: 'colour_{level}.png', roughness: 0.5}")


def test_too_much_fails():
    text = inspected(write_spotted_mips(), "--conditions", "key-30,even")
    assert "sparkles too much" in text and "looks like" not in text


def test_a_chain_that_loses_nothing_passes():
    text = inspected(write("a.yaml", TEXTURE + "maps: {colour: '#806040', roughness: 0.5}"), "--conditions", "key-30")
    assert "looks like the source" in text and "fails in 0" in text


@pytest.mark.parametrize("more", [[], ["--set", "view=5"]])
def test_a_few_pixels_give_no_verdict(more):
    text = inspected(write("a.yaml", swatch(size=(32, 16))), *more)
    assert "too few pixels for a verdict" in text and "worst" not in text.split("Next:")[0]


def test_a_pass_says_what_was_not_judged():
    text = inspected(write("a.yaml", swatch()), "--chain", "box", "--conditions", "{name: a, lights: environment, "
                     "framings: [0.1, 0.7]}")
    assert "as far as it can be judged" in text and "may fail at 0.7 mm" in text


@pytest.mark.parametrize("command", [["inspect"], ["bake", "--out", "maps"]])
def test_the_verdict_is_on_the_worst_region(command):
    write("a.yaml", swatch(size=(512, 256)).split("regions")[0] + """regions:
  - {name: sequins, rect: [0, 0, 0.5, 1], flakes: {width_mm: 3, cap_mm: 6, cover: 0.4}}
  - {name: fine, rect: [0.5, 0, 1, 1], flakes: {}}""")
    text = glintsim(*command, "a.yaml", "--chain", "box", "--conditions", "key-45").stdout
    assert "loses its sparkle" in text and "worst region is `fine`; 2 of the 2" in text


@pytest.mark.parametrize("setting, cause", [("decal.normal_alpha=0", "NormalAlpha"),
                                            ("regions.a.flakes.tilt_sigma=2", "fades them flat")])
def test_flat_flakes_are_named(setting, cause):
    text = glintsim("inspect", write("a.yaml", swatch()), "--chain", "box", "--set", setting).stdout
    assert re.search(f"What hurts most: .*{cause}", text)


@pytest.mark.parametrize("pigment", ["roughness: 0.12", ""])
def test_a_glossy_pigment_is_named(pigment):
    text = inspected(write("a.yaml", swatch(pigment=pigment)), "--chain", "box", "--conditions", "key-30")
    assert ("pigment is so glossy" in text) == bool(pigment) and "check the normal map" not in text


@pytest.mark.parametrize("more, condition", [([], "key-65"), (["--set", "lights=[[70, 0], [70, 90]]"], "yours")])
def test_the_commands_that_it_offers_run(more, condition):
    material = write("my lid.yaml", swatch())
    for _ in range(2):
        text = glintsim("inspect", material, *more).stdout
        assert f"  {condition} " in text
        glintsim(*shlex.split(re.search(r"^Next: glintsim (.*)", text, re.M)[1]))
        material = "fitted-export"
    assert Path("worst.png").exists()
