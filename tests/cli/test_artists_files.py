"""Maps as artists' tools save them give the clean file's figure, or a message that names the cause."""
import json
import shutil

import numpy as np
import pytest
from PIL import Image

from command import SMALL, bake, glintsim, refused, values, write
from images import pixels

ROLES = ("normal", "mask", "roughness", "metalness", "colour")
AT = ["--width-mm", 16, "--framings", 0.1]


def save(name, codes):
    Image.fromarray(np.asarray(codes).round().astype(np.uint8)).save(name)
    return name


@pytest.fixture
def clean():
    bake(write("s.yaml", SMALL), "--as", "png", "--chain", "box", "--out", "made")
    for role in ROLES:
        shutil.copy(f"made/{role}_L0.png", f"{role}.png")
    return values(*measure())


def measure(**changes):
    maps = {role: f"{role}.png" for role in ROLES if "packed" not in changes or role not in ("roughness", "metalness")}
    return "measure", write("m.yaml", json.dumps({"maps": {**maps, **changes}})), *AT


def test_a_folder_is_read_by_its_names(clean):
    for role, name in zip(ROLES, ("Normal_DirectX", "Mask", "Roughness", "Metallic", "BaseColor")):
        write(f"art/Lid_{name}.png", open(f"{role}.png", "rb").read())
    assert values("measure", "art", *AT) == clean
    assert "Lid_Metallic.png" in glintsim("measure", "art", *AT).stdout
    shutil.copy("roughness.png", "art/Other_Roughness.png")
    assert "Other_Roughness.png" in refused("measure", "art", *AT)


def test_one_image_a_map_gets_an_importers_mips(clean):
    assert values(*measure(), "--chains", "box") == clean != values(*measure(), "--chains", "stored")


def test_normals(clean):
    normal = pixels("normal.png").astype(float)
    x, y, z = np.moveaxis(normal[..., :3], 2, 0)
    save("gl.png", np.dstack([x, 255 - y, z]))
    assert values(*measure(normal={"file": "gl.png", "green": "opengl"})) == pytest.approx(clean, 1e-3)
    save("swizzled.png", np.dstack([0 * x + 255, y, y, x]))
    assert "ag" in refused(*measure(normal="swizzled.png"))
    assert values(*measure(normal={"file": "swizzled.png", "channel": "ag"})) == clean
    assert "gamma" in refused(*measure(normal=save("gamma.png", 255 * (normal[..., :3] / 255) ** (1 / 2.2))))


def test_gloss_and_packed_maps(clean):
    roughness, metalness = pixels("roughness.png"), pixels("metalness.png")
    save("gloss.png", 255 - roughness)
    assert "invert" in refused(*measure(roughness="gloss.png"))
    assert values(*measure(roughness={"file": "gloss.png", "invert": True})) == pytest.approx(clean, 1e-3)
    save("orm.png", np.dstack([0 * roughness + 255, roughness, metalness]))
    assert "pack" in refused(*measure(roughness="orm.png"))
    assert values(*measure(packed={"file": "orm.png", "packing": "gltf"})) == clean
    save("unity.png", np.dstack([metalness] * 3 + [255 - roughness]))
    assert values(*measure(packed={"file": "unity.png", "packing": "unity"})) == pytest.approx(clean, 1e-3)


def test_a_game_material_takes_the_games_defaults(clean):
    def texture(role):
        return {"DepotPath": {"$value": f"base\\lid\\{role}.xbm"}}

    slots = {"DiffuseTexture": "colour", "NormalTexture": "normal", "NormalAlphaTex": "mask",
             "RoughnessTexture": "roughness", "MetalnessTexture": "metalness"}
    textures = [{"$type": "rRef:ITexture", slot: texture(role)} for slot, role in slots.items()]
    numbers = [{"$type": "Float", name: 1.0} for name in (
        "DiffuseAlpha", "NormalAlpha", "RoughnessMetalnessAlpha", "UseNormalAlphaTex", "NormalsBlendingMode")]

    def figure(listed):
        return values("measure", write("lid.mi.json", json.dumps({"Data": {"RootChunk": {"values": listed}}})), *AT)

    assert figure(textures + numbers) == clean
    assert figure(textures + numbers[::2]) == values(*measure(), "--set", "decal={normal_alpha: 0}") != clean


@pytest.mark.parametrize("chain", ["nested", "resolved"])
def test_wide_flakes_are_kept(chain):
    write("sequins.yaml", SMALL.replace("cover: 0.25", "cover: 0.5\n      width_mm: 3\n      tilt_sigma: 15"))
    kept = values("measure", "sequins.yaml", "--chains", chain, "--levels", "0,2", "--metrics", "sparkle_kept_pct")
    assert kept == pytest.approx([100, 100], abs=25)
