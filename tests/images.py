"""Writes image files without glintsim, and reads back what glintsim makes of them."""
import re
import shutil
import struct
import subprocess

import numpy as np
from PIL import Image

from command import bake, write

FOURCC, RGB, ALPHA_PIXELS, LUMINANCE = 0x4, 0x40, 0x1, 0x20000


def dds(size, data, dxgi=None, fourcc=b"\0\0\0\0", flags=FOURCC, bits=0, masks=(0, 0, 0, 0), mips=0, caps2=0, array=1):
    """A header with no flag but the required ones, and no linear size."""
    head = b"DDS " + struct.pack("<7I44x", 124, 0x1007, size[1], size[0], 0, 0, mips)
    head += struct.pack("<2I4s5I", 32, flags, b"DX10" if dxgi else fourcc, bits, *masks)
    head += struct.pack("<5I", 0x1000, caps2, 0, 0, 0)
    return head + (struct.pack("<5I", dxgi, 3, 0, array, 0) if dxgi else b"") + bytes(data)


def oiiotool(*words):
    return subprocess.run(["oiiotool", *map(str, words)], check=True, capture_output=True, text=True).stdout


def floats(path, level=0):
    """An EXR's level, as rows x columns x channels."""
    oiiotool(path, "--selectmip", level, "-d", "float", "-o", "level.exr")
    text = oiiotool("--dumpdata", "level.exr")
    width, height = map(int, re.search(r"(\d+) x +(\d+)", text).groups())
    return np.array([line.split(":")[1].split() for line in text.splitlines()[1:]], float).reshape(height, width, -1)


def decoded(role, spec, level=0):
    """A map as the simulator has it: baked to EXR, which is lossless."""
    shutil.rmtree("decoded", ignore_errors=True)
    write("decode.yaml", f"maps: {{{role}: {spec}}}\nregions: [{{rect: [0.3, 0.2, 0.302, 0.203]}}]")
    bake("decode.yaml", "--chain", "stored", "--out", "decoded")
    return floats(f"decoded/{role}.exr", level)


def pixels(path):
    return np.array(Image.open(path))


def linear(code):
    return np.where(code > 0.04045, ((code + 0.055) / 1.055) ** 2.4, code / 12.92)
