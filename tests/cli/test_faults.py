"""Limits and failures: the right figure or a clear error, and never half a file."""
import os
import resource
import subprocess

import numpy as np
import pytest

from command import GLINTSIM, SMALL, bake, files_in, glintsim, refused, values, write
from images import dds

EVERY_METRIC = (
    "sparkle_pct,flicker_pct,sparkles_per_cm2,sparkle_width_mm,mean_luminance,flakes,faded_pct,tilt_median_deg,"
    "with_skin_pct,flashing_mean_pct,twinkle,flashing_pixels_pct,speckle,pinpoints_pct,grain_twinkle,"
    "motion_survival_pct"
)


def small_disk():
    resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))


@pytest.mark.parametrize(
    "words",
    [
        ["bake", "lid.yaml", "--as", "dds", "--out", "out"],
        ["render", "lid.yaml", "--out", "out/a.png"],
        ["check", "study.yaml", "--update", "--set", "baseline=out/saved.json"],
    ],
)
def test_a_full_disk_leaves_the_old_files(words):
    write("lid.yaml", SMALL)
    write("study.yaml", "material: lid.yaml")
    glintsim(*words)
    before = files_in("out")
    assert (
        "cannot write" in glintsim(*words, "--set", "regions.lid.flakes.seed=2", status=3, preexec_fn=small_disk).stderr
    )
    assert files_in("out") == before


def test_a_study_goes_on_after_a_full_disk():
    write("lid.yaml", SMALL)
    write("study.yaml", "material: lid.yaml\nseeds: 4")
    glintsim("run", "study.yaml", "--out", "out", status=3, preexec_fn=small_disk)
    assert list(files_in("out")) == ["cells.jsonl"]
    assert glintsim("run", "study.yaml", "--out", "out").stdout == glintsim("run", "study.yaml").stdout


def test_an_unwritable_folder():
    write("file", "")
    assert "file/maps" in bake(write("lid.yaml", SMALL), "--out", "file/maps", status=3).stderr


def test_a_closed_pipe_and_a_full_output():
    reader, writer = os.pipe()
    os.close(reader)
    with open("/dev/full", "wb") as full:
        for output in (writer, full):
            done = subprocess.run(
                [GLINTSIM, "measure", write("lid.yaml", SMALL)], stdout=output, stderr=subprocess.PIPE, text=True
            )
            assert done.returncode == 3 and "standard output" in done.stderr


@pytest.mark.parametrize("value", [np.nan, np.inf])
def test_a_texel_that_is_no_number(value):
    write("map.dds", dds((2, 1), np.array([0.5, value], "<f4").tobytes(), 41))
    assert "map.dds: texel (1, 0)" in refused("measure", "--roughness", "map.dds")


@pytest.mark.parametrize("chain", ["nested", "resolved", "coverage"])
def test_no_flakes_at_all(chain):
    found = values(
        "measure",
        write("lid.yaml", SMALL.replace("0.25", "0")),
        "--chains",
        chain,
        "--framings",
        "0.2",
        "--metrics",
        EVERY_METRIC,
    )
    assert np.isfinite(found).all() and found[:4] == [0] * 4


def test_a_decal_or_a_region_that_covers_nothing():
    write("clear.dds", dds((2, 2), bytes(16), 29))
    assert "covers nothing" in refused("measure", "--colour", "clear.dds")
    write("lid.yaml", SMALL.replace("rect: [0.2, 0.2, 0.8, 0.8]", "coverage: clear.dds"))
    assert "no pixel" in refused("measure", "lid.yaml")


def test_an_alias_bomb():
    lines = ["a0: &a0 [x, x]"] + [f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]" for i in range(1, 12)]
    assert "aliases" in refused("measure", write("bomb.yaml", "\n".join(lines)))
    assert "aliases" in refused("measure", write("loop.yaml", "a: &a [*a]"))


def test_a_sweep_of_a_billion_cells():
    axes = ", ".join(
        f"regions.lid.flakes.{key}: {[i / 1000 for i in range(1000)]}" for key in ("cover", "roughness", "metalness")
    )
    assert "1e+09 cells" in refused("run", write("study.yaml", f"material: lid\nlevels: 0\nsweep: {{{axes}}}"))


def test_limits_of_flakes_and_memory():
    assert "20 million" in refused("measure", "lid", "--set", "regions.lid.flakes.width_mm=0.002")
    whole = ["measure", "--chains", "coverage"]  # this chain reads all of the glitter at once
    for command in (whole, ["inspect"], ["bake", "--out", "maps"], ["render", "--out", "a.png"]):
        assert "--memory" in refused(*command, "lid", "--set", "texture.size=[16384,16384]", "--memory", "200M")
    assert not os.listdir()


def test_a_large_recipe_is_measured_without_holding_its_maps():
    swatch = ["measure", "preset-a", "--levels", "0,1", "--chains", "nested,box", "--set", "regions.lid.rect=[0,0,1,1]",
              "--set", "texture={size: [4096, 1024], window: [0, 0, 1, 1], mm_per_uv: [256, 64]}",
              "--set", "lights=[[20, 0]]"]
    assert values(*swatch, "--memory", "100M") == values(*swatch)  # level 0 alone is 128 MB
