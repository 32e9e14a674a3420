"""A folder's material.yaml, and the textures beside it."""
import shutil
from pathlib import Path

import pytest

from command import SMALL, bake, glintsim, refused, values, write

QUICK = ["--framings", 0.1, "--set", "lights={rings: [20], per_ring: 4}"]
SCALE = "texture: {width_mm: 16}\n"


@pytest.fixture(autouse=True)
def expected(scratch_folder):
    bake(write("s.yaml", SMALL), "--as", "png", "--chain", "nested", "--out", "baked")
    for name in ("normal", "mask", "roughness", "metalness", "colour"):
        write(f"art/lid_{name}.png", Path(f"baked/{name}_L0.png").read_bytes())
    return values("measure", "art", "--width-mm", 16, *QUICK)


@pytest.mark.parametrize("more", ["", "format: 2", "maps: {}", "maps: {normal: lid_normal.png}", "notes: mine",
                                  "maps: {normal: {green: directx}}"])
def test_the_textures_that_it_does_not_name_are_found(expected, more):
    write("art/material.yaml", SCALE + more)
    assert values("measure", "art", *QUICK) == values("measure", "art/material.yaml", *QUICK) == expected
    assert "took lid_mask.png for the mask" in glintsim("measure", "art", *QUICK).stdout


def test_they_are_what_is_baked_and_archived(expected):
    write("art/material.yaml", SCALE)
    bake("art", "--chain", "box", "--out", "export")
    assert values("measure", "export", *QUICK) == pytest.approx(expected, 1e-3)
    glintsim("run", write("study.yaml", "material: art"), "--set", "framings=0.1", *QUICK[2:], "--out", "st")
    shutil.rmtree("art")
    assert values("run", "st") == expected


def test_a_map_can_be_left_out_and_a_bakes_list_is_not_added_to(expected):
    write("art/material.yaml", SCALE + "maps: {metalness: none}")
    without = values("measure", "art", *QUICK)
    assert without != expected
    named = ", ".join(f"{name}: lid_{name}.png" for name in ("normal", "mask", "roughness", "colour"))
    write("art/material.yaml", SCALE + f"format: 2\nmaps: {{{named}}}")
    assert values("measure", "art", *QUICK) == without
    assert "did not use lid_metalness.png" in glintsim("measure", "art", *QUICK).stdout


def test_a_recipe_beside_textures_stays_a_recipe():
    write("art/material.yaml", SMALL)
    assert values("measure", "art", *QUICK) == values("measure", "s.yaml", *QUICK)


def test_images_with_no_telling_names_are_not_taken_for_the_default_recipe():
    write("odd/sparkle.png", Path("art/lid_normal.png").read_bytes())
    write("odd/material.yaml", SCALE)
    assert "sparkle.png" in refused("measure", "odd")


def test_a_folder_of_textures_comes_before_a_built_in(expected):
    shutil.copytree("art", "lid")
    assert values("measure", "lid", "--width-mm", 16, *QUICK) == expected


def test_textures_that_it_cannot_take_are_never_passed_over():
    write("art/material.yaml", "texture: {width_mm: 16, size: [256, 128]}")
    assert "remove size" in refused("measure", "art")
    shutil.copytree("art", "outer/textures", ignore=shutil.ignore_patterns("*.yaml"))
    write("outer/material.yaml", SCALE)
    assert "textures/lid_colour.png" in refused("measure", "outer")


def test_a_file_that_lends_a_channel_is_still_its_own_map():
    write("art/material.yaml", SCALE + "maps: {mask: {file: lid_colour.png, channel: a}}")
    assert "took lid_colour.png for the colour" in glintsim("measure", "art", *QUICK).stdout
    write("art/material.yaml", SCALE + "regions: [{name: q, coverage: lid_mask.png}]")
    assert "lid_mask.png has another use" in glintsim("measure", "art", *QUICK).stdout
