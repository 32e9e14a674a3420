"""bake, inspect, and chains for painted maps."""
from pathlib import Path

import numpy as np
import pytest
import yaml
from PIL import Image

from command import GLINTSIM, SMALL, bake, card_in, files_in, glintsim, refused, rows, values, write
from images import pixels


def findings(*words, level="0"):
    return {row["metric"]: float(row["value"]) for row in rows("inspect", *words, "--conditions", "even")
            if row["level"] == level}


def test_fitted_is_the_default_and_a_region_may_name_its_own():
    write("lid.yaml", SMALL)
    assert "box" in bake("lid.yaml", "--out", "default").stdout and Path("default/preview.png").exists()
    assert values("measure", "default", "--levels", "1") == values(
        "measure", "lid.yaml", "--levels", "1", "--chains", "fitted"
    )
    two = SMALL.replace("0.8, 0.8]", "0.4, 0.8]") + "  - {name: right, mirror_of: lid, chain: box}\n"
    bake(write("two.yaml", two), "--chain", "nested", "--out", "two")
    own = rows("measure", "two.yaml", "--levels", "2", "--metrics", "sparkle_pct")
    assert [row["chain"] for row in own] == ["nested", "box"]
    assert values("measure", "two", "--levels", "2", "--metrics", "sparkle_pct") == [float(row["value"]) for row in own]


@pytest.mark.parametrize("form, scale", [(["exr"], [16, 8]), (["png"], [16, 8]), (["dds"], [100, 8]),
                                         (["dds", "--compress"], [16, 8])])
@pytest.mark.skipif("sanitize" in GLINTSIM, reason="the whole card takes minutes")
def test_what_it_prints_is_what_it_wrote(form, scale):
    printed = glintsim("bake", write("lid.yaml", SMALL.replace("0.2, 0.2, 0.8, 0.8", "0, 0, 1, 1")), "--set",
                       f"texture.mm_per_uv={scale}", "--effort", 0.1, "--as", *form, "--out", "maps").stdout
    measured = rows("measure", "maps", "--chains", "stored,box", "--conditions", "standard")
    assert len(measured) == 9 * 3 * 3 * 2
    assert card_in(printed) == {
        (row["condition"], row["chain"] == "box", row["metric"], row["mm_per_pixel"]):
        round(float(row["value"]) * (1000 if row["metric"] == "flip_error" else 1)) for row in measured}


def test_dds_comes_with_the_games_constants():
    bounds = np.array([[0.273193359375, 1 - 0.8212890625], [0.7265625, 1 - 0.67626953125]])
    window = (bounds + np.diff(bounds, axis=0) / 62 * [[-1], [1]]).ravel().tolist()  # a margin of 1/64 of the result
    bake("lid", "--set", f"texture={{size: [64, 16], window: {window}}}", "--as", "dds", "--out", "maps")
    decal = yaml.safe_load(Path("maps/material.yaml").read_text())["decal"]
    found = [float(decal[name]) for name in ("UVScaleX", "UVOffsetX", "UVScaleY", "UVOffsetY")]
    assert found == pytest.approx([2.136780, 0.000261, 6.680135, -1.661879], abs=1e-6)
    assert "same thing" in refused("measure", "maps", "--set", "texture.window=[0,0,1,1]")


def test_the_accent_is_a_sixth_map():
    write("lid.yaml", SMALL + "accent: {ev: 40, size: 128}")
    bake("lid.yaml", "--chain", "nested", "--out", "maps")
    assert rows("measure", "maps", "--levels", "0")[2]["metric"] == "stylised_accent_pct"
    assert values("measure", "maps", "--levels", "0") == values("measure", "lid.yaml", "--levels", "0")
    assert values("measure", "maps", "--levels", "0")[2] > 0
    assert "ev is 0" in refused("measure", "lid.yaml", "--set", "accent.ev=0")


def test_never_overwrites_what_it_did_not_write():
    write("lid.yaml", SMALL)
    write("maps/mask.exr", "mine")
    assert "--force" in refused("bake", "lid.yaml", "--out", "maps")
    assert files_in("maps") == {"mask.exr": b"mine"}
    bake("lid.yaml", "--out", "maps", "--force")
    bake("lid.yaml", "--out", "maps", "--chain", "box")
    write("maps/normal.exr", "painted over")
    before = files_in("maps")
    assert "has changed" in refused("bake", "lid.yaml", "--out", "maps")
    assert files_in("maps") == before


def test_no_command_replaces_its_own_input():
    bake(write("lid.yaml", SMALL), "--as", "png", "--out", "lid")
    write("gate.yaml", "material: lid\nexpect: [{at_least: 0}]")
    before = files_in(".")
    assert "own input" in refused("bake", "lid", "--chain", "box", "--as", "png", "--out", "lid")
    assert "maps" in refused("render", "lid", "--out", "lid/normal_L0.png")
    assert "not a JUnit report" in refused("check", "gate.yaml", "--junit", "gate.yaml")
    assert files_in(".") == before
    assert "not the built-in" in glintsim("measure", "lid").stdout


def test_soft_discs_cut_out_by_alpha():
    draw = np.random.default_rng(1)
    y, x = np.mgrid[:256, :512]
    mask, normal = np.zeros((256, 512)), np.zeros((256, 512, 3))
    for row, column in np.ndindex(23, 46):
        disc = np.clip(3 - np.hypot(x - 11 * column - draw.uniform(4, 7), y - 11 * row - draw.uniform(4, 7)), 0, 1)
        azimuth = draw.uniform(0, 2 * np.pi)
        mask += disc
        normal += disc[..., None] * draw.uniform(0.2, 0.5) * np.array([np.cos(azimuth), np.sin(azimuth), 0])
    Image.fromarray(np.uint8(normal * 127.5 + 128)).save("normal.png")
    Image.fromarray(np.uint8(mask * 255)).save("mask.png")
    Image.fromarray(np.uint8(np.dstack([np.full((256, 512, 3), 220), mask * 255]))).save("colour.png")
    maps = "maps: {normal: normal.png, mask: mask.png, colour: colour.png, roughness: 0.22, metalness: 1}"
    write("discs.yaml", maps + "\npigment: {}\nregions: [{rect: [0.27, 0.18, 0.73, 0.32]}]\n")
    scale = ["--set", "texture={window: [0.2686, 0.1757, 0.7312, 0.3267], mm_per_uv: [71, 101]}"]
    assert findings("discs.yaml", *scale)["flakes"] == pytest.approx(23 * 46, rel=0.05)
    box, resolved = values("measure", "discs.yaml", *scale, "--chains", "box,resolved", "--framings", "0.333")[::2]
    assert resolved > 0.1 > 10 * box


def test_painted_flakes_are_recovered_from_level_0():
    big = [
        "--set",
        "texture={size: [1024, 256], window: [0.28, 0.2, 0.4, 0.24]}",
        "--set",
        "regions.lid.rect=[0.285,0.203,0.395,0.237]",
    ]
    bake("lid", *big, "--as", "png", "--chain", "nested", "--out", "theirs")
    for path in Path("theirs").glob("*_L[1-9]*.png"):
        path.unlink()
    for chain, scales in (("resolved", ["--framings", "0.1,0.333"]), ("nested", ["--levels", "0,1,2"])):
        bake("theirs", "--chain", chain, "--out", chain)
        assert values("measure", chain, *scales) == pytest.approx(
            values("measure", "lid", *big, "--chains", chain, *scales), rel=0.2
        )


@pytest.mark.parametrize("normal", ["flat", "noise", "smooth"])
def test_maps_with_no_separable_flakes(normal):
    codes = {
        "flat": np.full((128, 128, 3), 128),
        "noise": np.random.default_rng(0).integers(40, 215, (128, 128, 3)),
        "smooth": np.mgrid[:128, :128][0][..., None] // 4 * [1, 1, 0] + [120, 110, 250],
    }[normal]
    Image.fromarray(np.uint8(codes)).save("normal.png")
    assert "no separable flakes" in refused("bake", "--normal", "normal.png", "--chain", "resolved", "--out", "maps")
    assert not Path("maps").exists()


def test_inspect_finds_what_hurts():
    found = findings("lid")
    assert found["faded_pct"] == pytest.approx(37, abs=1) and found["gpu_mib"] == 14
    assert found["under_2_texels_pct"] < 10 and found["undilated_pct"] < 5 and 15 < found["skips_scattering_pct"] < 25
    write("lid.yaml", SMALL)
    assert findings("lid.yaml", "--set", "regions.lid.flakes.tilt_floor=12")["faded_pct"] == 0
    assert "chain is nested" in glintsim("inspect", "lid.yaml").stdout
    assert "chain is averaged" in glintsim("inspect", "lid.yaml", "--chain", "box").stdout
    assert findings("lid.yaml", "--chain", "box", level="2")["under_2_texels_pct"] > 60

    bake("lid.yaml", "--as", "png", "--chain", "nested", "--out", "maps")
    normal = pixels("maps/normal_L0.png")
    normal[pixels("maps/mask_L0.png") < 128] = 128
    Image.fromarray(normal).save("maps/normal_L0.png")
    assert "not dilated" in glintsim("inspect", "maps").stdout
