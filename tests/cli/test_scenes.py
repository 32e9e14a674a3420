"""Meshes, cameras and probes, in files that the tests write."""
import os

import numpy as np
import pytest

from command import SMALL, TEXTURE, glintsim, refused, rows, values, write
from images import floats, oiiotool
from meshes import ball, flat, glb, grid, obj

LIGHTS = ["--framings", 0.1, "--set", "lights={rings: [15, 35], per_ring: 8}"]
FIGURES = [*LIGHTS, "--metrics", "sparkle_pct,mean_luminance"]


@pytest.fixture(autouse=True)
def material(scratch_folder):
    write("lid.yaml", SMALL.replace("cover: 0.25", "cover: 0.5\n      width_mm: 0.3"))


def test_a_quad_is_the_flat_lid_however_it_is_saved():
    expected = values("measure", "lid.yaml", *FIGURES)
    positions, uvs, triangles = quad = grid(flat)
    files = {"plain.obj": obj(*quad), "plain.glb": glb(*quad), "tangents.glb": glb(*quad, [1, 0, 0, 1]),
             "mirrored.obj": obj(positions * [-1, 1, 1], uvs, triangles[:, ::-1]),
             "floor.obj": obj(*grid(lambda x, y: (x, 0 * x, -y)))}
    for name, contents in files.items():
        assert values("measure", "lid.yaml", "--mesh", write(name, contents), *FIGURES) == pytest.approx(expected, 0.03)


def test_a_fine_sphere_is_the_sphere():
    found = values("measure", "lid.yaml", "--mesh", write("ball.glb", glb(*grid(ball, 64))), *FIGURES)
    assert found == pytest.approx(values("measure", "lid.yaml", "--set", "lid=sphere", *FIGURES), 0.03)


def test_normals_lean_the_way_that_the_tangents_say():
    write("lean.yaml", TEXTURE + "maps: {normal: [0.2, 0.3], roughness: 0.4}")

    def lit(*words):
        return values("measure", "lean.yaml", "--framings", 0.3, "--metrics", "mean_luminance",
                      "--set", "sweep={lights: [[[40, 56]], [[40, -56]], [[40, 124]]]}", *words)

    toward, flipped, mirrored = lit()
    positions, uvs, triangles = quad = grid(flat)
    assert toward > 2 * flipped
    assert lit("--mesh", write("a.glb", glb(*quad)))[0] == pytest.approx(toward, 0.03)
    assert lit("--mesh", write("b.glb", glb(*quad, [1, 0, 0, 1])))[0] == pytest.approx(toward, 0.03)
    assert lit("--mesh", write("c.glb", glb(*quad, [1, 0, 0, -1])))[1] == pytest.approx(toward, 0.03)
    other_side = glb(positions * [-1, 1, 1], uvs, triangles[:, ::-1])
    assert lit("--mesh", write("d.glb", other_side))[2] == pytest.approx(toward, 0.03)


def test_a_roof_hides_what_is_under_it_and_casts_a_shadow():
    floor, roof = grid(flat), grid(lambda x, y: (x + 8, y, 0 * x + 3))
    write("roofed.obj", obj(np.vstack([floor[0], roof[0]]), np.vstack([floor[1], roof[1] * 0]),
                            np.vstack([floor[2], roof[2] + 4])))
    glintsim("render", "lid.yaml", "--mesh", "roofed.obj", "--chain", "box", "--light", "45,0", "--framing", 0.2,
             "--set", "scatter=none", "--out", "a.exr")
    picture = floats("a.exr")[..., 1]
    middle = picture.shape[1] // 2
    assert picture[:, middle - 11:middle - 3].max() < 1e-6 < picture[:, :middle - 17].min()
    assert np.ptp(picture[:, middle + 3:]) < 0.02 < np.ptp(picture[:, :middle - 17])


def test_the_mesh_gives_the_scale():
    write("big.obj", obj(*grid(lambda x, y: (2 * x, 2 * y, 0 * x))))
    assert "32 and 16 mm" in glintsim("measure", "lid.yaml", "--mesh", "big.obj", *LIGHTS).stdout


def test_bad_meshes():
    positions, uvs, triangles = quad = grid(flat)

    def message(name, contents):
        return refused("measure", "lid.yaml", "--mesh", write(name, contents), *LIGHTS)

    assert "no UVs" in message("bare.obj", obj(positions, [], triangles))
    assert "no triangle uses" in message("corner.obj", obj(positions, uvs / 10, triangles))
    assert "cut short" in message("cut.glb", glb(*quad)[:-10])
    assert "cut short" in message("cut.obj", obj(*quad)[:-4])
    assert "unit" in message("mm.obj", obj(positions * 1000, uvs, triangles))
    assert values("measure", "lid.yaml", "--mesh", "mm.obj", "--unit", "mm", *LIGHTS)[0] > 0
    os.truncate(write("huge.glb", b"glTF"), 300 << 20)
    assert "limit" in refused("measure", "lid.yaml", "--mesh", "huge.glb")


def test_a_run_with_no_mesh_loads_no_mesh_library():
    def loaded(*words):
        return glintsim("measure", "lid.yaml", *LIGHTS, *words, env={**os.environ, "LD_DEBUG": "files"}).stderr

    assert "embree" not in loaded() and "embree" in loaded("--mesh", write("quad.obj", obj(*grid(flat))))


def test_a_camera_is_its_framings():
    found = rows("measure", "lid.yaml", "--rows", "1080,2160", "--fov-deg", 15, "--distance-m", 1.2)
    assert sorted({row["mm_per_pixel"] for row in found}) == ["0.1463", "0.2926"]
    assert found == rows("measure", "lid.yaml", "--framings", "0.2926,0.1463")


def test_probes():
    oiiotool("--pattern", "constant:color=2,2,2", "64x32", 3, "-d", "float", "-o", "even.exr")
    for name, gain in (("lamp.exr", 1), ("bright.exr", 8)):
        oiiotool("--pattern", "constant:color=0.1,0.1,0.1", "128x64", 3, "--fill:color=900,900,900", "2x2+10+28",
                 "--mulc", gain, "-d", "float", "-o", name)

    def under(probe, *words):
        return values("measure", "lid.yaml", "--framings", 0.1, "--metrics", "sparkle_pct,mean_luminance",
                      "--set", f"lights={{probe: {probe}, turns: 4}}", *words)

    bare = ["--set", "regions.lid.flakes.cover=0"]
    assert under("even.exr", *bare, "--set", "pigment.colour=#ffffff", "--set", "specular.lobes=[1]") == [
        0, pytest.approx(2 * 1.04, 0.01)]
    assert under("lamp.exr", *bare, "--set", "lid=sphere")[0] == 0
    assert 0 < under("lamp.exr")[0] == pytest.approx(under("bright.exr")[0], 0.1)
