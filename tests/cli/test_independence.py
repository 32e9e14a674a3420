"""A cell's figure depends on its own settings, and on nothing that ran before it or beside it."""
import json
import os
import random
import signal
import subprocess
import sys
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from command import GLINTSIM, SMALL, files_in, glintsim, refused, rows, values, write

TINY = """\
texture: {size: [128, 64], window: [0, 0, 1, 1], mm_per_uv: [8, 4]}
regions: [{name: a, rect: [0, 0, 1, 1], flakes: {}}]
"""


@pytest.fixture
def art():
    glintsim("bake", write("s.yaml", TINY), "--as", "png", "--chain", "nested", "--out", "art")


def cells(*words):
    found = rows(*words)
    return {frozenset((key, text) for key, text in row.items() if key != "value"): row["value"] for row in found}


def any_axes(draw):
    def some(*choices):
        return draw.sample(choices, 2)

    lists = {"chains": some("nested", "box", "resolved", "truth", "coverage", "fitted"), "seeds": some(1, 2, 3, 9),
             "profiles": some("engine", "published", "coated", "fsr2"), "framings": some(0.1, 0.17, 0.3)}
    sweep = dict(some(("regions.a.flakes.cover", [0.1, 0.4]), ("storage", ["float", "bc"]), ("lod_bias", [0, -0.7]),
                      ("decal.UseNormalAlphaTex", [0, 1]), ("view", [0, 30]), ("threshold", [1, 3])))
    return lists, sweep


@pytest.mark.parametrize("seed", range(6))
def test_alone_shuffled_resumed_and_sharded(seed):
    draw = random.Random(seed)
    lists, sweep = any_axes(draw)
    write("s.yaml", TINY)

    def study(change):
        axes = {key: change(axis) for key, axis in lists.items()}
        return write("study.yaml", json.dumps({
            "material": "s.yaml", "lights": {"rings": [25], "per_ring": 3}, "fit_effort": 0.02, **axes,
            "metrics": ["sparkle_pct", "mean_luminance", "grain_error_pct"],
            "sweep": {key: change(axis) for key, axis in sweep.items()}}))

    whole = cells("run", study(list))
    assert len(whole) == 3 * 64 and len(set(whole.values())) > 20
    assert cells("run", study(lambda axis: axis[::-1]), "--threads", 1) == whole
    for _ in range(3):
        alone = cells("run", study(lambda axis: [draw.choice(axis)]), "--out", "resumed")
        assert len(alone) == 3 and alone.items() <= whole.items()
    assert cells("run", study(list), "--out", "resumed") == whole
    for index in (1, 2, 3):
        glintsim("run", "study.yaml", "--shard", f"{index}/3", "--out", f"part{index}")
    assert cells("merge", "part3", "part1", "part2", "--out", "merged") == whole


def test_swept_map_files_alone_together_and_merged(art):
    names = ["art/normal_L{level}.png", "art/normal_L0.png"]
    write("study.yaml", json.dumps({"material": "art", "framings": 0.333, "metrics": "mean_luminance",
                                    "sweep": {"maps.normal": names}}))
    both = values("run", "study.yaml")
    assert both[0] != both[1]
    assert both[1:] == values("measure", "art", "--framings", 0.333, "--metrics", "mean_luminance",
                              "--normal", names[1])
    for index in (1, 2):
        glintsim("run", "study.yaml", "--shard", f"{index}/2", "--out", f"part{index}")
    assert rows("merge", "part1", "part2", "--out", "merged") == rows("run", "study.yaml")


def test_a_regions_own_seed_is_not_recalled_for_a_studys():
    regions = "[{rect: [0, 0, 0.5, 1], flakes: {seed: 1}}, {rect: [0.5, 0, 1, 1], flakes: {seed: 2}}]"
    write("two.yaml", TINY.split("regions")[0] + f"regions: {regions}")
    glintsim("run", write("study.yaml", "material: two.yaml\nlevels: 0"), "--out", "st")
    assert rows("run", "study.yaml", "--set", "seeds=3", "--out", "st") == rows("run", "study.yaml", "--set", "seeds=3")


def test_settings_are_never_ignored():
    write("s.yaml", TINY)
    write("study.yaml", "material: s.yaml\nlevels: 0\nsweep: {regions.a.flakes.cover: [0.1, 0.2]}")
    assert values("run", "study.yaml", "--set", "regions.*.flakes.cover=0.6") == values(
        "measure", "s.yaml", "--levels", 0, "--set", "regions.a.flakes.cover=0.6")
    assert "overrides" in refused("run", "study.yaml", "--set", "sweep={regions.a.flakes.cover: [0.1], "
                                  "regions.0.flakes.cover: [0.3, 0.4]}")
    assert "base" in refused("measure", "s.yaml", "--set", "profile.base=published")


def test_a_bake_and_its_recipe_agree_off_the_lid():
    glintsim("bake", write("s.yaml", TINY), "--chain", "box", "--out", "maps")
    scene = ["--framings", 0.1, "--metrics", "mean_luminance", "--set", "lid={shape: sphere, radius_mm: 1.5}"]
    expected = values("measure", "s.yaml", "--chains", "box", *scene)
    assert values("measure", "maps", *scene) == pytest.approx(expected, 1e-4)


def test_a_study_run_again_keeps_no_stale_curve():
    write("study.yaml", f"material: {write('s.yaml', TINY)}\nframings: [0.1, 0.2]")
    glintsim("run", "study.yaml", "--out", "st")
    assert Path("st/curve.svg").exists()
    glintsim("run", "study.yaml", "--set", "framings=0.1", "--out", "st")
    assert not Path("st/curve.svg").exists()


def test_nobody_elses_file_is_replaced(art):
    write("study.yaml", "material: s.yaml\nlevels: 0")
    write("mine/package.json", '{"name": "glintsim", "version": "1"}')
    write("mine/page.xml", "<notes/>")
    write("mine/cells.jsonl", '{"mine": 1}\n')
    before = files_in(".")
    glintsim("check", "study.yaml", "--update", "--set", "baseline=mine/package.json", status=2)
    glintsim("check", "study.yaml", "--junit", "mine/page.xml", status=2)
    refused("run", "study.yaml", "--out", "mine")
    refused("bake", "art", "--as", "dds", "--chain", "box", "--out", "art")
    assert files_in(".") == before


def test_a_baseline_that_is_a_link_stays_one():
    write("study.yaml", f"material: {write('s.yaml', TINY)}\nlevels: 0\nbaseline: link.json")
    glintsim("check", "study.yaml", "--update", "--set", "baseline=real.json")
    os.symlink("real.json", "link.json")
    glintsim("check", "study.yaml", "--update")
    assert Path("link.json").is_symlink()


def test_ctrl_c_leaves_nothing_behind():
    bake = subprocess.Popen([GLINTSIM, "bake", write("s.yaml", SMALL), "--effort", "100", "--out", "maps"])
    time.sleep(1)
    bake.send_signal(signal.SIGINT)
    assert bake.wait() == -signal.SIGINT
    assert list(files_in(".")) == ["s.yaml"]


@pytest.mark.parametrize("settings", ["framings: 0.01", "levels: 0\nthreshold: 0.1\nmetrics: sparkles_per_cm2"])
def test_peak_memory_follows_the_budget(settings):
    write("study.yaml", f"material: lid\n{settings}")
    script = ("import resource, subprocess, sys; print(subprocess.run(sys.argv[1:], capture_output=True).returncode, "
              "resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)")
    command = [GLINTSIM, "run", "study.yaml", "--out", "st", "--memory", "40M"]
    status, peak_mb = map(float, subprocess.check_output([sys.executable, "-c", script, *command]).split())
    assert status in (0, 2) and peak_mb < 1.3 * 40 + 20


def test_every_material_and_level_counts_towards_the_cell_limit():
    write("s.yaml", TINY)
    write("study.yaml", "material: [s.yaml, lid]\nlevels: all\nseeds: 600000")
    assert "cells" in refused("run", "study.yaml")


def test_names_as_people_and_programs_write_them(art):
    os.rename("art/normal_L0.png", "nörmal.png")
    assert values("measure", write("m.json", json.dumps({"maps": {"normal": "nörmal.png"}})), "--levels", 0)
    write("art/normal_L0.png", Path("nörmal.png").read_bytes())
    assert values("measure", "art", "--levels", 0, "--set", "decal.normal_mode=0")
    assert values("measure", "s.yaml", "--levels", 0, "--profile", write("p, v2.yaml", "exposure: 2"))
    name = write(os.fsdecode(b"caf\xe9.yaml"), "name: a\uffffb\nmaterial: s.yaml\nlevels: 0\nexpect: [{at_least: 0}]")
    subprocess.run([GLINTSIM, "check", name, "--junit", "out.xml"], capture_output=True)
    assert ElementTree.parse("out.xml").find(".//testcase") is not None
