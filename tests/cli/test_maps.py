"""One material in every form, and the traps of other image formats."""
import shutil
import struct
import subprocess
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, PngImagePlugin

from command import SMALL, TEXTURE, bake, glintsim, refused, values, write
from images import dds, decoded, linear, pixels

SCALES = ["--levels", "0,1,2", "--framings", "0.1"]
ROLES = ("normal", "mask", "roughness", "metalness", "colour")
CODES = np.random.default_rng(1).integers(1, 256, (5, 7, 4), np.uint8)


def baked(*flags, out="baked"):
    bake(write("lid.yaml", SMALL), "--chain", "nested", "--out", out, *flags)
    return out


def edited(folder, old, new):
    text = Path(folder, "material.yaml").read_text()
    assert old in text
    return write(f"{folder}/edited.yaml", text.replace(old, new))


def test_a_bake_read_back_measures_the_same():
    metrics = ["--metrics", "sparkle_pct,mean_luminance,speckle"]
    assert values("measure", baked(), *SCALES, *metrics) == values("measure", "lid.yaml", *SCALES, *metrics)
    swatch = ["--set", "pigment.covers=window"]  # or level 0's mask would hold the feather, and a recipe's would not
    chains = ["--chains", "box,faceted,variance,toksvig,vmf,coverage", *SCALES]
    assert values("measure", baked(*swatch), *chains) == values("measure", "lid.yaml", *swatch, *chains)


def test_every_form_of_eight_bits_measures_the_same():
    expected = values("measure", baked("--as", "png"), *SCALES)
    assert expected[0] > 0.5
    assert values("measure", baked("--as", "dds", out="dds"), *SCALES) == expected
    for ending in (".tga", ".tif"):
        for path in Path("baked").glob("*.png"):
            Image.open(path).save(path.with_suffix(ending))
        assert values("measure", edited("baked", ".png", ending), *SCALES) == expected
    for role in ROLES:  # as one file, whose further images are its mips
        levels = [Image.open(f"baked/{role}_L{level}.png") for level in range(9)]
        levels[0].save(f"baked/{role}.tiff", save_all=True, append_images=levels[1:])
    assert values("measure", edited("baked", "_L{level}.png", ".tiff"), *SCALES) == expected


def test_tiled_tiff_and_exr_keep_authored_mips():
    for level in range(3):
        Image.new("L", (4 >> level, 4 >> level), 51 * (level + 1)).save(f"{level}.png")
    for name in ("mips.tx", "mips.exr"):
        subprocess.run(["maketx", "0.png", "--mipimage", "1.png", "--mipimage", "2.png", "-o", name], check=True)
        assert [decoded("mask", name, level)[0, 0, 0] for level in range(3)] == pytest.approx([0.2, 0.4, 0.6], abs=2e-4)


@pytest.mark.parametrize("ending", ["png", "tga", "tif"])
def test_alpha_is_never_premultiplied(ending):
    Image.fromarray(CODES).save(f"map.{ending}")
    expected = np.dstack([linear(CODES[..., :3] / 255), CODES[..., 3] / 255])
    np.testing.assert_allclose(decoded("colour", f"map.{ending}"), expected, atol=1e-6)
    bake("decode.yaml", "--as", "png", "--out", "again")
    np.testing.assert_array_equal(pixels("again/colour_L0.png"), CODES)


@pytest.mark.parametrize("chunk, data", [(b"gAMA", struct.pack(">I", 45455)), (b"sRGB", b"\0")])
def test_the_role_sets_the_curve(chunk, data):
    info = PngImagePlugin.PngInfo()
    info.add(chunk, data)
    Image.fromarray(CODES).save("map.png", pnginfo=info)
    np.testing.assert_allclose(decoded("roughness", "{file: map.png, channel: r}"), CODES[..., :1] / 255, atol=1e-6)
    np.testing.assert_allclose(decoded("colour", "map.png")[..., :3], linear(CODES[..., :3] / 255), atol=1e-6)


def test_sixteen_bits_palette_and_grey_with_alpha():
    words = CODES[..., 0].astype("u2") * 251
    Image.fromarray(words).save("deep.png")
    np.testing.assert_allclose(decoded("mask", "deep.png")[..., 0], words / 65535, atol=1e-6)
    palette = Image.fromarray(CODES[..., :3]).quantize(16)
    palette.save("palette.png")
    np.testing.assert_allclose(
        decoded("colour", "palette.png"), linear(np.array(palette.convert("RGB")) / 255), atol=1e-6
    )
    Image.fromarray(CODES[..., :2], "LA").save("grey.png")
    expected = np.dstack([linear(CODES[..., [0, 0, 0]] / 255), CODES[..., 1] / 255])
    np.testing.assert_allclose(decoded("colour", "grey.png"), expected, atol=1e-6)
    assert "grey" in refused("measure", "--normal", "grey.png")


def test_green_rows_and_channel_are_separate_settings():
    codes = CODES // 4 + 96
    Image.fromarray(codes).save("map.png")
    signed = codes / 255 * 2 - 1
    for setting, expected in (("green: up", signed[..., :2] * [1, -1]), ("flip_rows: true", signed[::-1, :, :2])):
        np.testing.assert_allclose(decoded("normal", f"{{file: map.png, channel: rg, {setting}}}"), expected, atol=1e-6)
    np.testing.assert_allclose(decoded("normal", "{file: map.png, channel: ag}"), signed[..., [3, 1]], atol=1e-6)
    np.testing.assert_allclose(decoded("mask", "{file: map.png, channel: b}"), codes[..., 2:3] / 255, atol=1e-6)


def test_float_normals_may_be_signed_or_not():
    for values_in_file in ([-0.5, 0.25], [0.25, 0.625]):
        write("map.dds", dds((1, 1), np.array(values_in_file, "<f4").tobytes(), 16))
        assert decoded("normal", "map.dds").tolist() == [[[-0.5, 0.25]]]


def test_damaged_files_and_gaps_are_named():
    baked("--as", "png")
    whole = Path("baked/normal_L0.png").read_bytes()
    assert "cut.png" in glintsim("measure", "--normal", write("cut.png", whole[: len(whole) // 2]), status=2).stderr
    assert "bad.exr" in refused("measure", "--normal", write("bad.exr", b"not an image"))
    huge = b"IHDR" + struct.pack(">2I5B", 20000, 20000, 8, 2, 0, 0, 0)
    huge = whole[:12] + huge + struct.pack(">I", zlib.crc32(huge)) + whole[33:]
    assert "16384" in refused("measure", "--normal", write("huge.png", huge))
    shutil.copy("baked/mask_L1.png", "baked/mask_L2.png")
    assert "level 2 must be 64 × 32" in refused("measure", "baked")
    Path("baked/mask_L2.png").unlink()
    assert "mask_L2.png is missing" in refused("measure", "baked")


def test_maps_need_no_yaml_and_the_report_says_what_it_assumed():
    baked("--as", "dds")
    report = glintsim("measure", *[word for role in ROLES for word in (f"--{role}", f"baked/{role}.dds")]).stdout
    for said in ("by mip level", "by framing", "assumed scale", "assumed pigment: #", "median", "threshold 4."):
        assert said in report
    assert (
        "no mask map" in glintsim("measure", "--normal", "baked/normal.dds", "--metalness", "1", "--levels", "0").stdout
    )


def test_the_uv_transform_tiles_and_turns():
    baked()
    maps = "maps: {" + ", ".join(f"{role}: baked/{role}.exr" for role in ROLES) + "}\npigment: {}\n"
    whole = "regions: [{rect: [0, 0, 1, 1]}]\n"
    once = values("measure", write("once.yaml", maps + whole + TEXTURE), "--levels", "0", "--framings", "0.125")
    tiled = maps + whole + "texture: {mm_per_uv: [48, 24]}\ndecal: {UVScaleX: 3, UVScaleY: 3}"
    assert values("measure", write("tiled.yaml", tiled), "--levels", "0", "--framings", "0.125") == pytest.approx(
        once, rel=1e-3
    )
    turned = write("turned.yaml", maps + whole + TEXTURE + "decal: {UVRotation: 1}")
    assert values("measure", turned, "--levels", "0") == once[:2]
    assert values("measure", turned, "--framings", "0.125") == pytest.approx(once[2:], rel=0.1)


def test_skin_shows_where_the_decal_does_not_cover():
    Image.new("RGB", (2, 2), "white").save("skin.png")
    material = write(
        "lid.yaml", SMALL + "decal: {DiffuseAlpha: 0, RoughnessMetalnessAlpha: 0}\nskin: {colour: skin.png}"
    )
    light = ["--levels", "0", "--set", "lights=environment", "--metrics", "mean_luminance"]
    assert values("measure", material, *light) == pytest.approx([1.04], abs=1e-5)
    bake(material, "--out", "baked")
    Path("skin.png").unlink()
    assert values("measure", "baked", *light) == pytest.approx([1.04], abs=1e-5)


def test_a_region_takes_its_shape_from_an_image():
    y, x = np.mgrid[:64, :128]
    Image.fromarray(np.uint8(255 * (np.hypot(x - 63.5, y - 31.5) < 20))).save("disc.png")
    write("lid.yaml", SMALL.replace("rect: [0.2, 0.2, 0.8, 0.8]", "coverage: disc.png"))
    bake("lid.yaml", "--as", "png", "--chain", "nested", "--out", "baked")
    coverage = (pixels("baked/colour_L0.png")[64, :, 3] / 255) ** 2
    assert coverage[128] == 1 and coverage[128 + 40 + 8] == pytest.approx(0.45, abs=0.05) and coverage[128 + 58] == 0
    assert pixels("baked/mask_L0.png")[:, :80].max() == 0
    share = values("measure", "lid.yaml", "--levels", "0")[0]
    assert 0.8 < share < 2 and values("measure", "baked", "--levels", "0")[0] == pytest.approx(share, rel=0.02)
