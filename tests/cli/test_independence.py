"""A cell's figure depends on its own settings, and on nothing that ran before it or beside it."""
import csv
import json
import os
import signal
import subprocess
import time
from pathlib import Path
from xml.etree import ElementTree

import pytest

from command import GLINTSIM, SMALL, bake, files_in, glintsim, peak_mb, refused, rows, values, write
from meshes import flat, grid, obj

TINY = """\
texture: {size: [128, 64], window: [0, 0, 1, 1], mm_per_uv: [8, 4]}
regions: [{name: a, rect: [0, 0, 1, 1], flakes: {}}]
"""


@pytest.fixture
def art():
    bake(write("s.yaml", TINY), "--as", "png", "--chain", "nested", "--out", "art")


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


@pytest.mark.parametrize("key, choices", [("lid", ["flat", {"mesh": "quad.obj"}]), ("lid.unit", [1, 0.5]),
                                          ("lid.mesh", ["quad.obj", "small.obj"])])
def test_each_point_has_the_scale_of_its_own_lid(key, choices):
    write("quad.obj", obj(*grid(flat)))
    write("small.obj", obj(*grid(lambda x, y: (x / 3, y / 3, 0 * x))))
    words = ["measure", write("s.yaml", TINY), "--mesh", "quad.obj", "--framings", 0.1, "--metrics", "sparkle_pct"]
    if key != "lid.unit":
        del words[2:4]
    alone = [values(*words, "--set", f"{key}={json.dumps(choice)}")[0] for choice in choices]
    assert values(*words, "--set", f"sweep={json.dumps({key: choices})}") == alone and alone[0] != alone[1]


def test_cameras_at_one_framing_differ_on_a_mesh():
    write("quad.obj", obj(*grid(flat)))
    write("study.yaml", f"material: {write('s.yaml', TINY)}\nlid: quad.obj\nmetrics: mean_luminance\n"
                        "lights: [[20, 0]]")
    near, far = (["--set", f"camera={{rows: {rows}, fov_deg: 30, distance_m: {metres}}}"]
                 for rows, metres in ((200, 0.05), (800, 0.2)))
    alone = [values("run", "study.yaml", *camera)[0] for camera in (near, far)]
    assert alone[0] != alone[1]
    assert [values("run", "study.yaml", *camera, "--out", "st")[0] for camera in (near, far)] == alone
    both = rows("run", "study.yaml", "--set", "camera={rows: [200, 800], fov_deg: 30, distance_m: [0.05, 0.2]}",
                "--out", "st")
    assert {row["camera.distance_m"]: float(row["value"]) for row in both if row["mm_per_pixel"] == "0.134"} == dict(
        zip(("0.05", "0.2"), alone))
    assert rows("run", "st") == both


def test_a_rig_that_is_edited_during_a_study_is_read_once():
    write("rig.yaml", "lamps: [{axis: [0.3, 0, 1]}]")
    write("study.yaml", f"material: {write('s.yaml', TINY)}\nframings: 0.1\nlights: rig.yaml\nseeds: 40")
    expected = rows("run", "study.yaml")
    running = subprocess.Popen([GLINTSIM, "run", "study.yaml", "--out", "st"], stdout=subprocess.DEVNULL)
    while not Path("st/cells.jsonl").exists():
        assert running.poll() is None
        time.sleep(0.001)
    running.send_signal(signal.SIGSTOP)
    assert not Path("st/results.csv").exists()
    write("rig.yaml", "lamps: [{axis: [0, 0.6, 1]}]")
    running.send_signal(signal.SIGCONT)
    assert running.wait() == 0
    assert list(csv.DictReader(Path("st/results.csv").read_text().splitlines())) == expected == rows("run", "st")


@pytest.mark.parametrize("sweep", ["lights: [a.yaml, b.yaml]", "lights: [{rig: a.yaml}, {rig: b.yaml}]",
                                   "lights.rig: [a.yaml, b.yaml]"])
def test_shards_of_swept_rigs_merge_byte_for_byte(sweep):
    write("a.yaml", "lamps: [{axis: [0.3, 0, 1]}]")
    write("b.yaml", "lamps: [{axis: [0, 0.6, 1]}]")
    write("study.yaml", f"material: {write('s.yaml', TINY)}\nframings: 0.2\nsweep:\n  {sweep}")
    glintsim("run", "study.yaml", "--out", "whole")
    glintsim("run", "study.yaml", "--shard", "1/2", "--out", "part1")
    glintsim("run", "whole", "--shard", "2/2", "--out", "part2")
    glintsim("merge", "part1", "part2", "--out", "merged")
    assert Path("merged/results.json").read_bytes() == Path("whole/results.json").read_bytes()


def test_a_packed_option_replaces_a_folders_own_maps(art):
    words = ["measure", "art", "--levels", 0, "--metrics", "mean_luminance"]
    packed = values(*words, "--packed", "art/colour_L0.png", "--packing", "gltf")
    assert packed == values(*words, "--set", "maps.roughness={file: art/colour_L0.png, channel: g}",
                            "--set", "maps.metalness={file: art/colour_L0.png, channel: b}") != values(*words)


def test_under_fsr2_no_metric_changes_another():
    words = ["measure", "lid", "--profiles", "fsr2", "--framings", 0.1, "--set", "lights=[[20, 0], [30, 90]]"]
    assert values(*words, "--metrics", "sparkle_pct,pixel_error")[:1] == values(*words, "--metrics", "sparkle_pct")


def test_a_swept_scale_replaces_the_materials_own():
    words = ["measure", write("s.yaml", TINY), "--framings", 0.1, "--metrics", "sparkle_pct"]
    write("study.yaml", "material: s.yaml\nframings: 0.1\nmetrics: sparkle_pct\nsweep: {texture.width_mm: [6, 12]}")
    assert values("run", "study.yaml") == values(*words, "--width-mm", 6) + values(*words, "--width-mm", 12)
    assert "the same thing" in refused("run", "study.yaml", "--set", "texture.mm_per_uv=[8, 4]")


def test_each_seeds_folder_counts():
    for seed in (1, 2):
        bake(write("s.yaml", TINY), "--chain", "box", "--set", f"seeds=[{seed}]", "--out", f"e{seed}")
    words = ["measure", "e{seed}", "--framings", 0.1, "--metrics", "sparkle_pct", "--set"]
    assert values(*words, "seeds=[1, 2]")[:2] == values(*words, "seeds=[1]")[:1] + values(*words, "seeds=[2]")[:1]
    write("e2/material.yaml", Path("e2/material.yaml").read_text().replace("[8, 4]", "[6, 3]"))
    assert "seeds 1 and 2 differ" in refused(*words, "seeds=[1, 2]")


@pytest.mark.parametrize("words, cause", [
    (["bake", "art", "--packing", "unity", "--out", "new"], "--packed"),
    (["measure", "art", "--packed", "art/colour_L0.png", "--packing", "gltf", "--roughness", 1, "--metalness", 0],
     "would not be used"),
    (["bake", "s.yaml", "--chain", "box", "--effort", 2, "--out", "new"], "fitted"),
    (["bake", "s.yaml", "--set", "storage=bc", "--out", "new"], "--compress"),
    (["bake", "s.yaml", "--set", "sweep={fade: [true, false]}", "--out", "new"], "no use for sweep"),
    (["bake", "s.yaml", "--profile", "engine,fsr2", "--out", "new"], "one profile"),
    (["inspect", "s.yaml", "--set", "seeds=3"], "one seed"),
    (["inspect", "s.yaml", "--chain", "box,nested"], "one chain"),
    (["inspect", "s.yaml", "--set", "framings=0.5"], "no use for framings"),
    (["render", "s.yaml", "--set", "metrics=twinkle", "--out", "new.png"], "no use for metrics"),
    (["render", "s.yaml", "--zoom", 2, "--out", "new.exr"], "zoom"),
    (["render", "s.yaml", "--tone", "game", "--stage", "normal", "--out", "new.png"], "tone"),
    (["render", "s.yaml", "--lights", "creator", "--light", 20, "--out", "new.png"], "excludes"),
    (["measure", "s.yaml", "--unit", "cm"], "needs a mesh"),
    (["measure", "s.yaml", "--set", "expect=[{at_least: 99}]"], "no use for expect"),
    (["measure", "s.yaml", "--set", "fit_effort=5"], "fitted"),
    (["measure", "s.yaml", "--set", "lid.radius_mm=3"], "no radius"),
    (["run", "headline", "--force"], "--out"),
    (["run", "headline", "--set", "sweep={fit_effort: [1, 2]}"], "fitted"),
    (["inspect", "s.yaml", "--set", "fit_effort=2"], "fitted"),
    (["render", "s.yaml", "--set", "fit_effort=2", "--out", "new.png"], "fitted"),
    (["bake", "s.yaml", "--set", "regions.a.flakes.retention=0.5", "--out", "new"], "nested"),
    (["measure", "s.yaml", "--set", "lid={radius_mm: 3}"], "no radius"),
    (["measure", "s.yaml", "--profiles", "fsr2", "--set", "jitter_frames=3"], "its own jitter"),
    (["measure", "s.yaml", "--conditions", "upscaled", "--set", "jitter_frames=3"], "its own jitter"),
    (["measure", "s.yaml", "--profiles", "minmax", "--set", "temporal.sigmas=2"], "temporal.clamp"),
    (["measure", "s.yaml", "--set", "regions.a.flakes.large_mm=1"], "large_share"),
    (["measure", "s.yaml", "--set", "regions.a.flakes.cluster_mm=1"], "cluster_floor too"),
    (["measure", "s.yaml", "--set", "regions.a.flakes.cluster_floor=0.5"], "cluster_mm too"),
    (["measure", "s.yaml", "--set", "decal.SecondaryMaskUVScale=2"], "no secondary mask"),
    (["measure", "s.yaml", "--set", "lights={lamps: [{axis: [0, 0, 1]}]}", "--set", "lights.lamps.0.shadows=false"],
     "only a mesh"),
    (["measure", "art", "--set", "pigment.feather_mm=2"], "alpha"),
    (["measure", "s.yaml", "--set", "pigment.covers=window", "--set", "pigment.feather_mm=2"], "covers to regions"),
    (["measure", "s.yaml", "--profile", "fsr2", "--set", "temporal.blend=0.2"], "--set temporal.blend: the profile"),
    (["measure", "art", "--set", "pigment.covers=window"], "alpha"),
    (["measure", "art", "--packed", "art/colour_L0.png", "--packing", "gltf", "--set", "maps.packed.exponent=3"],
     "assetto"),
])
def test_an_option_that_would_do_nothing_is_refused(art, words, cause):
    assert cause in refused(*words)
    assert not list(Path().glob("new*"))


def test_a_setting_that_serves_some_cells_is_taken():
    both = ["measure", write("s.yaml", TINY), "--framings", 0.1, "--metrics", "sparkle_pct",
            "--profiles", "engine,fsr2"]
    (engine, upscaled), (changed, same) = values(*both), values(*both, "--set", "jitter_frames=3")
    assert changed != engine and same == upscaled
    sweep = "sweep={lid.shape: [flat, sphere], lid.radius_mm: [3, 6]}"
    assert len(set(values(*both[:-2], "--set", sweep))) == 3


def test_a_file_that_sweeps_an_idle_key_opens_and_says_so():
    write("study.yaml", f"material: {write('s.yaml', TINY)}\nlevels: 0\nsweep: {{lid.radius_mm: [3, 6]}}")
    assert "study.yaml:3: radius_mm has no effect" in glintsim("run", "study.yaml").stdout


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
    bake(write("s.yaml", TINY), "--chain", "box", "--out", "maps")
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
    baking = subprocess.Popen([GLINTSIM, "bake", write("s.yaml", SMALL), "--effort", "100", "--out", "maps"])
    time.sleep(1)
    baking.send_signal(signal.SIGINT)
    assert baking.wait() == -signal.SIGINT
    assert list(files_in(".")) == ["s.yaml"]


@pytest.mark.parametrize("settings, status", [("framings: 0.05", 0), ("framings: 0.01", 2),
                                              ("levels: 0\nthreshold: 0.1\nmetrics: sparkles_per_cm2", 2)])
def test_peak_memory_follows_the_budget(settings, status):
    write("study.yaml", f"material: lid\n{settings}")
    assert peak_mb("run", "study.yaml", "--out", "st", "--memory", "40M", status=status) < 1.3 * 40 + 20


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
