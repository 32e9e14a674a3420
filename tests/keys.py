"""Every key of an experiment, with two values of each, in experiments that between them reach all of the keys.

test_every_key.py asks glintsim for the keys of each mapping here, and fails on one that is missing.
"""
import copy
import json
from pathlib import Path

import numpy as np
from PIL import Image

from command import write
from images import oiiotool
from meshes import ball, flat, grid, obj


class Two(tuple):
    """Two values of a key. The first is the one that it has unless it is varied."""

    def __new__(cls, first, second):
        return super().__new__(cls, (first, second))


FLAKES = dict(width_mm=Two(0.3, 0.2), width_sigma=Two(0.3, 0.1), cover=Two(0.4, 0.2), tilt_floor=Two(5, 15),
              tilt_sigma=Two(20, 10), tilt_max=Two(50, 25), roughness=Two(0.25, [0.1, 0.4]), metalness=Two(0.8, 0.4),
              colour=Two("#e8c46a", ["#ff0000", "#00ff00"]), seed=Two(1, 2), retention=Two(0.7, 0.3),
              cap_mm=Two(1.2, 0.3), large_share=Two(0.1, 0.4), large_mm=Two(0.6, 0.4), cluster_mm=Two(1, 2),
              cluster_floor=Two(0.5, 0.1))
GRAIN = dict(share=Two(0.8, 0.4), tilt=Two([13, 18], 25), roughness=Two(0.26, 0.4), metalness=Two(0.3, 0.8),
             base_roughness=Two(0.5, 0.3), base_metalness=Two(0, 0.5), seed=Two(3, 4))
PIGMENT = dict(colour=Two("#6d4a7e", "#204080"), roughness=Two(0.5, 0.6), metalness=Two(0, 0.2),
               covers=Two("regions", "window"), feather_mm=Two(1, 0.2))
RECIPE = dict(
    format=2, name="recipe", notes=Two("a note", ["two", "notes"]), pigment=PIGMENT,
    texture=dict(size=Two([64, 32], [48, 24]), window=Two([0, 0, 1, 1], [0, 0, 1.2, 1]), mm_per_uv=Two([8, 4], [6, 5])),
    accent=dict(ev=Two(10, 40), share=Two(0.2, 0.6), size=Two(32, 16), colour=Two("#ffffff", "#ff0000")),
    regions=[dict(name="a", rect=Two([0, 0, 0.4, 1], [0, 0, 0.35, 0.9]), flakes=FLAKES,
                  measure=Two([0.05, 0.1, 0.3, 0.8], [0, 0, 0.3, 0.5])),
             dict(name="b", mirror_of="a", chain="box"),
             dict(name="c", rect=[0.4, 0, 0.6, 1], grain=GRAIN, coverage=Two("shape.png", "mask.png"))])
REGIONS = dict(
    texture=dict(size=[64, 32], window=[0, 0, 1, 1], mm_per_uv=[8, 4]),
    regions=[dict(name="a", rect=[0, 0, 0.3, 1], flakes=dict(cover=0.4), chain=Two("box", "nested")),
             dict(name="b", rect=[0.35, 0, 0.65, 1], flakes=dict(cover=0.2)),
             dict(name="c", rect=[0.7, 0, 1, 1], mirror_of=Two("a", "b"))])
MAPS = dict(
    name="maps", pigment=PIGMENT, texture=dict(width_mm=Two(8, 5)),
    maps=dict(
        normal=dict(file=Two("normal.png", "other/normal.png"), channel=Two("rg", "gr"), flip_rows=Two(False, True),
                    green=Two("directx", "opengl"), signed=Two(False, True)),
        mask=dict(file=Two("mask.png", "shape.png"), invert=Two(False, True)), colour=Two("colour.png", "#808080"),
        roughness=Two(0.25, "mask.png"), metalness=Two(0.8, 0.3), secondary_mask=Two("shape.png", 0.5)),
    accent=dict(mask=Two("mask.png", 0), colour="#ff8000", ev=100),
    skin=dict(colour=Two("colour.png", "#c8967d"), roughness=Two(0.6, 0.4), metalness=Two(0, 0.3),
              normal=Two([0, 0], "normal.png")),
    decal=dict(normal_mode=Two(1, 0), diffuse_alpha=Two(0.9, 0.5), normal_alpha=Two(1, 0.6),
               surface_alpha=Two(0.9, 0.5), contrast=Two(0, 0.4), roughness_scale=Two(1, 1.3),
               roughness_bias=Two(0, 0.1), metalness_scale=Two(1, 0.5), metalness_bias=Two(0, 0.1),
               tint=Two("#ffffff", "#80ff80"), use_mask=Two(True, False), secondary_mask_influence=Two(0.3, 0.8),
               secondary_mask_uv_scale=Two(1, 3), uv_rotation=Two(0, 0.5), uv_scale_x=Two(1, 2),
               uv_scale_y=Two(1, -1), uv_offset_x=Two(0, 0.3), uv_offset_y=Two(0, 0.2)))
PACKED = dict(
    name="packed", texture=dict(width_mm=8),
    maps=dict(normal="normal.png",
              packed=dict(file=Two("colour.png", "other/colour.png"), packing=Two("gltf", "unity"))),
    skin=dict(packed=dict(file="colour.png", packing="assetto", exponent=Two(30, 200))),
    decal=dict(file=Two("a.mi.json", "b.mi.json"), diffuse_alpha=0.5, surface_alpha=0.5,
               secondary_mask=Two(0.2, "mask.png"), secondary_mask_influence=0.5))

CLAMPED = dict(
    format=2, name="clamped", base="engine", anisotropy=Two(16, 1), lod_bias=Two(0, -0.7), dropped_mips=Two(0, 2),
    jitter_frames=Two(2, 3), coarse_shading=Two(False, True), normal_blend=Two("encoded", "unit"),
    fade=Two(True, False), gbuffer_bits=Two(0, 6), diffuse=Two("burley", "lambert"), exposure=Two(1, 2),
    nits=Two(100, 1000), anti_firefly=Two(False, True), rcas=dict(stops=Two(0.2, 2)),
    specular=dict(distribution=Two("ggx", "blinn"), visibility=Two("smith", "quarter"), lobes=Two([1, 1.5], [1]),
                  lobe_mix=Two(1, 0.2)),
    scatter=dict(size_mm=Two(0.5, 1), falloff=Two([255, 178, 165], [50, 50, 50]), taps=Two(11, 17),
                 metal_lends=Two(True, False)),
    temporal=dict(window=Two("cross", "3x3"), clamp=Two("sigma", "minmax"), sigmas=Two(1, 0.3),
                  space=Two("pq", "linear"), channels=Two("rgb", "luminance"), blend=Two(0.05, 0.4),
                  raises=Two(True, False)),
    coat=dict(strength=Two(0.5, 1), roughness=Two(0.2, 0.4), f0=Two(0.04, 0.2)))
UPSCALED = dict(name="upscaled", base="fsr2", upscale=Two(1.2, 1.5), sharpness=Two("none", 0.5))
EITHER = dict(name="either", temporal="none", upscaler=Two("fsr2", "none"))

RINGS = dict(rings=Two([20], [10, 35]), per_ring=Two(2, 3), turn=Two(0, 40), roughness_shift=Two(0, 0.1))
RIG = dict(format=2, name="rig", lid_m=Two([0, 0, 0], [0.1, 0, 0]), turn_deg=Two(0, 20), exposure=Two(1, 2), lamps=[
    dict(name="sun", axis=Two([0.3, -0.2, 1], [0, 0.3, 1]), irradiance=Two(3, 1), colour=Two("#ffffff", "#ff8040"),
         gain=Two(1, 0.5), roughness_shift=Two(0, 0.1), shadows=Two(True, False)),
    dict(type="spot", position_m=Two([0.1, 0.1, -0.6], [0, 0.2, -0.5]), axis=[0, 0, 1], lumens=Two(10, 30),
         radius_m=Two(10, 1), falloff=Two("inverse_square", "linear"), outer_deg=Two(90, 50), inner_deg=Two(0, 40),
         softness=Two(1, 4))])
TURNS = dict(turns=Two(2, 3), span_deg=Two(40, 90), turn=Two(0, 15))
FEW = [[20, 0], [30, 120]]
CONDITION = dict(format=2, name="own", description="mine", framings=[0.3], view=10, lights=FEW,
                 motion=dict(pan_pixels=0.5, frames=2), profile="fsr2")

# These hold the lists whose items make cells, and what only reads the figures.
CHECKED = dict(
    format=2, name="study", material=RECIPE, profiles=["engine"], chains=["box"], levels=[0], framings=[0.2],
    metrics=["sparkle_pct"], seeds=[1], lights=FEW, sweep={"threshold": [1, 2]},
    plot=dict(x="threshold", y="sparkle_pct"), baseline=dict(file="saved.json", tolerance=0.1, tolerance_pct=1),
    expect=[dict(material="recipe", region="a", chain="box", profile="engine", metric="sparkle_pct", level=0, seed=1,
                 where={"threshold": 1}, at_least=0, at_most=100, near=1, tolerance=100, tolerance_pct=1),
            dict(framing=0.2, at_least=0, over=dict(level=0))],
    published=dict(format=2, name="theirs", source="them", figures=[dict(chain="box", values=[1])]))

CARD = dict(material="tiny.yaml", expect=[dict(condition="own", metric="flip_error", at_most=1)],
            conditions=dict(format=2, name="card", framings=[0.2], conditions=[CONDITION, "even"]))

SCENE = dict(storage=Two("float", "bc"), skip=Two(True, False), view=Two(0, [30, 90]))
EXPERIMENTS = {
    "recipe": dict(material=RECIPE, lights=FEW, threshold=Two(2, 4)),
    "maps": dict(material=MAPS, lights=RINGS, **SCENE),
    "packed": dict(material=PACKED, lights=Two("rig.yaml", {"rig": "other/rig.yaml", "turns": 2}), profiles=[EITHER]),
    "clamp": dict(material="tiny.yaml", profiles=[CLAMPED], lights=FEW, view=Two(50, 0),
                  fit_effort=Two(0.02, 0.04)),
    "rig": dict(material="tiny.yaml", lights=dict(rig=RIG, **TURNS), profiles=[UPSCALED],
                lid=dict(shape=Two("sphere", "cylinder"), radius_mm=Two(12, 6))),
    "rig file": dict(material="tiny.yaml", lights=dict(rig=Two("rig.yaml", "other/rig.yaml"), turns=2),
                     lid=Two("flat", {"mesh": "quad.obj"})),
    "probe": dict(material="tiny.yaml", lights=dict(probe=Two("sky.exr", "other/sky.exr"), turns=2)),
    "motion": dict(material="tiny.yaml", lights=FEW,
                   motion=dict(pan_pixels=Two(0.5, [0, 0.3]), orbit_deg=Two(0, 10), pull_back_pct=Two(0, 5),
                               frames=Two(2, 3))),
    "regions": dict(material=REGIONS),
    "lamps": dict(material="tiny.yaml", lights=dict(turns=2, rig=dict(lamps=Two(
        [dict(type="point", position_m=[0.1, 0.1, -0.6])],
        [dict(type="spot", position_m=[0.1, 0.1, -0.6], axis=[0, 0, 1])])))),
    "mesh": dict(material="tiny.yaml", lights=FEW,
                 lid=dict(mesh=Two("quad.obj", "ball.obj"), unit=Two(0.5, 0.3), part=Two("skin", "SKIN"),
                          facing=Two([0, 0, 1], [0.3, 0, 1])),
                 camera=dict(rows=Two(200, 300), fov_deg=Two(30, 20), distance_m=Two(0.05, 0.08))),
}


def walk(tree, path=()):
    """Each key's and each listed mapping's path, with its value."""
    items = tree.items() if isinstance(tree, dict) else enumerate(tree) if isinstance(tree, list) else []
    for key, value in items:
        if isinstance(tree, dict) or isinstance(value, dict):
            yield (*path, key), value
            yield from walk(value, (*path, key))


def with_value(tree, path, value):
    changed = copy.deepcopy(tree)
    holder = changed
    for step in path[:-1]:
        holder = holder[step]
    holder[path[-1]] = value
    return changed


def plain(tree):
    """With the first of each two values."""
    if isinstance(tree, dict):
        return {key: plain(value) for key, value in tree.items()}
    return [plain(item) for item in tree] if isinstance(tree, list) else tree[0] if isinstance(tree, Two) else tree


def write_files():
    write("tiny.yaml", "{texture: {size: [64, 32], window: [0, 0, 1, 1], mm_per_uv: [8, 4]}, "
                       "regions: [{name: a, rect: [0, 0, 1, 1], flakes: {width_mm: 0.35, cover: 0.4}}]}")
    write("quad.obj", "o skin\n" + obj(*grid(flat)))
    write("ball.obj", "o skin\n" + obj(*grid(ball, 4)))
    for seed, folder in enumerate((Path("."), Path("other"))):
        draw = np.random.default_rng(seed)
        write(folder / "rig.yaml", json.dumps({"lamps": [{"axis": [0.2 + 0.2 * seed, 0.1, 1]}]}))
        lean = draw.uniform(-0.3, 0.3, (8, 16, 2))
        normal = np.dstack([lean, np.sqrt(1 - (lean**2).sum(2))]) / 2 + 0.5
        for name, codes in dict(normal=normal, colour=draw.uniform(0.3, 1, (8, 16, 4)),
                                mask=draw.uniform(0.2, 1, (8, 16)), shape=draw.uniform(0.4, 1, (8, 16))).items():
            Image.fromarray(np.uint8(255 * codes).repeat(4, 0).repeat(4, 1)).save(folder / f"{name}.png")
        oiiotool("--pattern", "constant:color=0.1,0.1,0.1", "32x16", 3, "--fill:color=90,90,90", f"1x1+{2 + seed}+7",
                 "-d", "float", "-o", folder / "sky.exr")
        values = [{"NormalAlpha": 1 - seed / 2}, {"NormalsBlendingMode": seed}] + [{"RoughnessBias": 0.2}] * seed
        write("ab"[seed] + ".mi.json", json.dumps({"Data": {"RootChunk": {"values": values}}}))
