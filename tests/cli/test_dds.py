import io
import struct

import numpy as np
import pytest
from PIL import Image

from command import SMALL, bake, glintsim, refused, rows, values, write
from images import ALPHA_PIXELS, LUMINANCE, RGB, dds, decoded, linear, pixels

SIZE = (7, 5)
CODES = np.random.default_rng(1).integers(0, 256, (5, 7, 4), np.uint8)
WORDS = np.random.default_rng(2).integers(0, 65536, (5, 7, 4)).astype("<u2")
BLOCKS = b"\x40" + np.random.default_rng(3).bytes(4 * 16 - 1)  # as BC7, the first block has alpha
XY = CODES[..., :2] / 255 * 2 - 1


@pytest.mark.parametrize(
    "role, file, expected",
    [
        ("colour", dds(SIZE, CODES, 29), np.dstack([linear(CODES[..., :3] / 255), CODES[..., 3] / 255])),
        ("colour", dds(SIZE, CODES, 27), np.dstack([linear(CODES[..., :3] / 255), CODES[..., 3] / 255])),
        ("colour", dds(SIZE, CODES, 28), CODES / 255),
        ("colour", dds(SIZE, CODES, 93), linear(CODES[..., 2::-1] / 255)),
        (
            "colour",
            dds(SIZE, CODES, flags=RGB | ALPHA_PIXELS, bits=32, masks=(0xFF0000, 0xFF00, 0xFF, 0xFF000000)),
            np.dstack([linear(CODES[..., 2::-1] / 255), CODES[..., 3] / 255]),
        ),
        ("colour", dds(SIZE, (CODES / 256).astype("<f2").tobytes(), 10), CODES / 256),
        ("colour", dds(SIZE, (CODES / 256).astype("<f4").tobytes(), fourcc=struct.pack("<I", 116)), CODES / 256),
        ("normal", dds(SIZE, CODES[..., :2].tobytes(), 49), XY),
        ("normal", dds(SIZE, CODES[..., :2].tobytes(), flags=RGB, bits=16, masks=(0xFF, 0xFF00, 0, 0)), XY),
        ("normal", dds(SIZE, CODES[..., :2].tobytes(), 51), np.maximum(CODES[..., :2].view("i1") / 127, -1)),
        (
            "normal",
            dds(SIZE, WORDS[..., :2].tobytes(), flags=RGB, bits=32, masks=(0xFFFF, 0xFFFF0000, 0, 0)),
            WORDS[..., :2] / 65535 * 2 - 1,
        ),
        (
            "mask",
            dds(SIZE, WORDS[..., 0].tobytes(), flags=LUMINANCE, bits=16, masks=(0xFFFF, 0, 0, 0)),
            WORDS[..., :1] / 65535,
        ),
        ("mask", dds(SIZE, CODES[..., 0].tobytes(), flags=RGB, bits=8, masks=(0xFF, 0, 0, 0)), CODES[..., :1] / 255),
        ("mask", dds(SIZE, CODES[..., 0].tobytes(), 65), CODES[..., :1] / 255),
        ("roughness", dds(SIZE, CODES, 29), linear(CODES[..., :1] / 255)),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_uncompressed_layouts(role, file, expected):
    write("map.dds", file)
    spec = "{file: map.dds, channel: r}" if role == "roughness" else "map.dds"
    np.testing.assert_allclose(decoded(role, spec), expected, atol=1e-6)


@pytest.mark.parametrize(
    "ours, pillows",
    [
        ({"fourcc": b"DXT1"}, {}),
        ({"fourcc": b"DXT3"}, {}),
        ({"fourcc": b"DXT5"}, {}),
        ({"dxgi": 99}, {}),
        ({"dxgi": 72}, {"fourcc": b"DXT1"}),
        ({"dxgi": 76}, {"fourcc": b"DXT5"}),
    ],
)
def test_colour_blocks_decode_as_in_pillow(ours, pillows):
    expected = np.array(Image.open(io.BytesIO(dds(SIZE, BLOCKS, **(pillows or ours))))) / 255
    found = decoded("colour", write("map.dds", dds(SIZE, BLOCKS, **ours)))
    np.testing.assert_allclose(found[..., :3], linear(expected[..., :3]), atol=1e-6)
    np.testing.assert_allclose(found[..., 3], expected[..., 3], atol=1 / 255)  # Pillow rounds down to 8 bits


@pytest.mark.parametrize(
    "header",
    [
        {"fourcc": b"ATI2"},
        {"fourcc": b"BC5U"},
        {"dxgi": 83},
        {"dxgi": 82},
        {"fourcc": b"ATI2", "bits": struct.unpack("<I", b"A2XY")[0]},
    ],
)
def test_bc5_has_x_first_and_trailing_bytes_do_not_matter(header):
    expected = np.array(Image.open(io.BytesIO(dds(SIZE, BLOCKS, fourcc=b"ATI2"))))[..., :2] / 255 * 2 - 1
    found = decoded("normal", write("map.dds", dds(SIZE, BLOCKS + b"trailing", **header)))
    np.testing.assert_allclose(found, expected, atol=2 / 255)


def test_signed_blocks():
    half = bytes([127, 0x81]) + (0o10).to_bytes(6, "little")  # from 1 to -1; the second texel is the second end
    assert decoded("normal", write("map.dds", dds((2, 1), half * 2, fourcc=b"BC5S"))).tolist() == [[[1, 1], [-1, -1]]]
    assert decoded("mask", write("map.dds", dds((1, 1), half, fourcc=b"BC4S"))).item() == 1


def test_levels_count_from_the_longer_side_and_fill_whole_blocks():
    def flat(code, blocks):
        return (bytes([code, code]) + bytes(6)) * blocks

    write("map.dds", dds((13, 3), flat(10, 4) + flat(20, 2) + flat(30, 1) + flat(40, 1), fourcc=b"BC4U", mips=4))
    for level, shape in enumerate([(3, 13), (1, 6), (1, 3), (1, 1)]):
        np.testing.assert_allclose(
            decoded("mask", "map.dds", level)[..., 0], np.full(shape, 10 * (level + 1) / 255), 1e-6
        )


@pytest.mark.parametrize(
    "file, cause",
    [
        (dds(SIZE, BLOCKS, 95), "BC6H"),
        (dds(SIZE, CODES, 28, caps2=0xFE00), "cube"),
        (dds(SIZE, CODES, 28, array=2), "array"),
        (dds(SIZE, CODES, 28, caps2=0x200000), "volume"),
        (dds(SIZE, CODES, fourcc=b"YUY2"), "YUY2"),
        (dds(SIZE, CODES, 28)[:-1], "truncated"),
        (dds((16384, 16384), CODES, 2), "truncated"),
        (dds((16385, 1), CODES, 28), "16384"),
        (b"\x89PNG" + bytes(200), "not a DDS"),
    ],
    ids=lambda value: str(value)[-8:],
)
def test_refused_by_name(file, cause):
    message = refused("measure", "--normal", write("map.dds", file))
    assert cause in message and "map.dds" in message


def test_a_short_chain_is_clamped_and_reported():
    write("normal.dds", dds(SIZE, np.uint8(CODES // 8 + [112, 112, 224, 224]), 28))
    assert "1 of 3 mip levels" in glintsim("measure", "--normal", "normal.dds", "--framings", "0.2").stdout
    assert "--chains box" in refused("measure", "--normal", "normal.dds", "--levels", "1")
    assert len(values("measure", "--normal", "normal.dds", "--levels", "1", "--chains", "box")) == 2


def test_maps_of_different_sizes_have_their_own_level_of_detail():
    write("normal.dds", dds((8, 8), bytes([128] * 4 * 85), 28, mips=4))
    write("metalness.dds", dds((16, 16), bytes([0] * 256 + [255] * 64 + [0] * 21), 61, mips=5))

    def light(metalness):
        return values(
            "measure",
            "--normal",
            "normal.dds",
            "--metalness",
            metalness,
            "--levels",
            "0",
            "--metrics",
            "mean_luminance",
        )

    assert light("metalness.dds") == pytest.approx(light(1), rel=1e-6) and light(1) != light(0)


def test_wrong_srgb_tags_are_flagged():
    grey = CODES[..., [0, 0, 0, 3]].tobytes()
    write("srgb.dds", dds(SIZE, grey, 29))
    write("plain.dds", dds(SIZE, grey, 28))
    assert "roughness map is tagged sRGB" in glintsim("inspect", "--roughness", "srgb.dds").stdout
    assert "colour map is tagged linear" in glintsim("inspect", "--colour", "plain.dds").stdout
    assert "tagged" not in glintsim("inspect", "--colour", "srgb.dds", "--roughness", "plain.dds").stdout


def test_what_we_write_opens_in_pillow_with_the_same_pixels():
    write("lid.yaml", SMALL)
    bake("lid.yaml", "--chain", "resolved", "--as", "png", "--out", "png")
    bake("lid.yaml", "--chain", "resolved", "--as", "dds", "--out", "plain")
    report = bake("lid.yaml", "--chain", "resolved", "--as", "dds", "--compress", "--out", "small").stdout
    assert "BC5 error" in report and "BC4 error" in report
    for role in ("normal", "mask", "roughness", "metalness", "colour"):
        png = np.atleast_3d(pixels(f"png/{role}_L0.png"))
        np.testing.assert_array_equal(pixels(f"plain/{role}.dds")[..., : png.shape[2]], png)
        with open(f"plain/{role}.dds", "rb") as file:
            assert struct.unpack("<37I", file.read(148))[32] == (29 if role == "colour" else 28)
        ours = decoded(role, f"small/{role}.dds")
        if role == "colour":  # Pillow knows BC3 only under a legacy header
            file = open("small/colour.dds", "rb").read()
            assert struct.unpack_from("<I", file, 128) == (78,)
            write("small/colour.dds", dds((256, 128), file[148:], fourcc=b"DXT5"))
        theirs = np.atleast_3d(pixels(f"small/{role}.dds"))[..., : ours.shape[2]] / 255
        assert np.abs(theirs - png[..., : ours.shape[2]] / 255).mean() < 0.02
        if role == "colour":
            theirs[..., :3] = linear(theirs[..., :3])
        np.testing.assert_allclose((ours + 1) / 2 if role == "normal" else ours, theirs, atol=1.01 / 255)


def test_storage_is_what_the_files_hold():
    write("lid.yaml", SMALL)
    scales = ["--levels", "0,2", "--framings", "0.1"]
    for storage, flags in (("unorm8", []), ("bc", ["--compress"])):
        bake("lid.yaml", "--as", "dds", "--chain", "nested", *flags, "--out", storage)
        assert values("measure", storage, *scales) == values(
            "measure", "lid.yaml", "--set", f"storage={storage}", *scales
        )
        assert rows("measure", storage, *scales)[0]["chain"] == "stored"
