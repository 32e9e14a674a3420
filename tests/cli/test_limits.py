"""Small files and requests that ask for much: they stay within the budget, or are refused at once."""
import os
import subprocess

import pytest
from PIL import Image

from command import GLINTSIM, SMALL, glintsim, peak_mb, refused, values, write
from meshes import flat, glb, grid

ON_A_MESH = ["measure", "lid.yaml", "--framings", 0.3, "--mesh"]
GIF = ["render", "lid", "--zoom", 2, "--out", "a.gif"]


@pytest.fixture(autouse=True)
def material(scratch_folder):
    write("lid.yaml", SMALL)


def nested(depth):
    return glb(*grid(flat), nodes=[{"children": [node]} for node in range(1, depth)] + [{"mesh": 0}])


def instances(count):
    return glb(*grid(flat, 100), nodes=[{"children": list(range(1, count + 1))}] + [{"mesh": 0}] * count)


def test_nodes_may_be_nested_a_thousand_deep():
    assert values(*ON_A_MESH, write("a.glb", nested(1000))) == values(*ON_A_MESH, write("b.glb", nested(1)))
    assert "1000 deep" in refused(*ON_A_MESH, write("c.glb", nested(30000)))
    assert "1000 deep" in refused(*ON_A_MESH, write("d.glb", glb(*grid(flat), nodes=[{"children": [0]}])))
    doubling = [{"children": [node, node]} for node in range(1, 60)] + [{"mesh": 0}]
    assert "two parents" in refused(*ON_A_MESH, write("e.glb", glb(*grid(flat), nodes=doubling)))
    twice = nested(3).replace(b'"scenes": [{"nodes": [0]}]', b'"scenes":[{"nodes":[0,1]}]')
    assert "node 1 twice" in refused(*ON_A_MESH, write("g.glb", twice))
    assert "64 deep" in refused(*ON_A_MESH, write("f.gltf", '{"extras": ' + "[" * 10**5 + "]" * 10**5 + "}"))


def test_a_name_in_a_mesh_need_not_be_utf_8():
    named = glb(*grid(flat), nodes=[{"mesh": 0, "name": "tete"}])
    latin = named.replace(b"tete", b"t\xeate")
    assert values(*ON_A_MESH, write("a.glb", latin)) == values(*ON_A_MESH, write("b.glb", named))


def test_a_sweep_does_not_hold_every_mesh():
    sweep = "sweep={lid.unit: [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2]}"
    words = [*ON_A_MESH, write("a.glb", instances(3)), "--set", sweep, "--set", "lights=[[20, 0]]"]
    assert values(*words, "--memory", "60M") == values(*words)


def test_instances_count_towards_the_limit_and_the_budget():
    assert "20000000 triangles" in refused(*ON_A_MESH, write("many.glb", instances(1000)))
    assert peak_mb(*ON_A_MESH, write("some.glb", instances(150)), "--memory", "100M", status=2) < 100
    assert peak_mb(*ON_A_MESH, write("few.glb", instances(10)), "--memory", "100M") < 100 + 60  # with the libraries


def test_a_refusal_names_a_need_only_where_that_is_known():
    assert "more memory than the budget of 30 MB" in refused("inspect", "lid", "--memory", "30M")
    assert "at least 6" in refused(*ON_A_MESH, write("some.glb", instances(150)), "--memory", "100M")


def test_a_gif_stays_within_the_budget():
    assert peak_mb(*GIF, "--memory", "150M") < 150
    assert Image.open("a.gif").n_frames == 36


@pytest.mark.parametrize("words", [["bake", "lid", "--out", "locked/maps"], ["run", "study.yaml", "--out", "locked"],
                                   ["render", "lid", "--chain", "fitted", "--out", "locked/a.png"],
                                   ["check", "study.yaml", "--junit", "locked/a.xml"],
                                   ["check", "study.yaml", "--update", "--set", "baseline=locked/a.json"]])
def test_a_read_only_folder_is_found_before_the_work(words):
    write("study.yaml", "material: lid\nchains: fitted\nexpect: [{at_least: 0}]")
    os.mkdir("locked", 0o555)
    as_a_user = ["setpriv", "--bounding-set=-dac_override"] if os.geteuid() == 0 else []
    # The work itself would be refused, with status 2, for want of memory.
    glintsim(*[word.replace("locked", "open") for word in words], "--memory", "20M", status=2)
    done = subprocess.run([*as_a_user, GLINTSIM, *words, "--memory", "20M"], capture_output=True, text=True)
    assert done.returncode == 3 and "cannot write in locked" in done.stderr


def test_a_folder_that_only_seems_writable_is_found_before_the_work():
    assert "cannot write in /proc/x" in glintsim("bake", "lid", "--out", "/proc/x", "--memory", "20M", status=3).stderr


@pytest.mark.parametrize("words, cause", [
    (["render", "lid", "--out", "taken/preview.png"], "not an ordinary file"),
    (["render", "lid", "--out", "a" * 300 + ".png"], "too long"),
    (["bake", "lid", "--out", "taken", "--force"], "not an ordinary file"),
    (["bake", "lid", "--out", "link"], "broken link"),
    (["bake", "lid", "--out", ""], "empty"),
    (["run", "headline", "--out", ""], "empty"),
    (["check", "headline", "--junit", "taken"], "not an ordinary file"),
])
def test_a_name_that_cannot_be_written_is_found_before_the_work(words, cause):
    os.makedirs("taken/preview.png")
    os.symlink("nowhere", "link")
    assert cause in refused(*words, "--memory", "1M")


def test_a_gif_has_a_largest_side():
    write("a.yaml", "{texture: {size: [2100, 4], window: [0, 0, 1, 1], mm_per_uv: [210, 0.4]}, "
                    "regions: [{rect: [0, 0, 1, 1], flakes: {}}]}")
    assert "65535" in refused("render", "a.yaml", "--chain", "box", "--zoom", 32, "--out", "a.gif")
