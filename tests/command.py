"""Runs the built command, as a user would."""
import csv
import io
import os
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
GLINTSIM = os.environ.get("GLINTSIM", str(ROOT / "build/glintsim"))

# 16 x 8 mm, with texels of 1/16 mm.
TEXTURE = "texture: {window: [0, 0, 1, 1], mm_per_uv: [16, 8]}\n"
SMALL = """\
texture: {size: [256, 128], window: [0, 0, 1, 1], mm_per_uv: [16, 8]}
pigment: {colour: "#6d4a7e", roughness: 0.5}
regions:
  - name: lid
    rect: [0.2, 0.2, 0.8, 0.8]
    flakes:
      cover: 0.25
      seed: 10
"""


def swatch(flakes="{}", size=(256, 128), pigment=""):
    """A recipe that is all one region, with texels of 1/16 mm."""
    texture = f"{{size: {list(size)}, window: [0, 0, 1, 1], mm_per_uv: {[side / 16 for side in size]}}}"
    return (f"texture: {texture}\npigment: {{covers: window, {pigment}}}\n"
            f"regions: [{{name: a, rect: [0, 0, 1, 1], flakes: {flakes}}}]\n")


def glintsim(*words, status=0, **options):
    done = subprocess.run([GLINTSIM, *map(str, words)], capture_output=True, text=True, **options)
    assert done.returncode == status, done.stdout + done.stderr
    return done


def bake(*words, **options):
    """With a card of one condition, for tests that are about the maps."""
    return glintsim("bake", *words, "--conditions", "even", **options)


def refused(*words, **options):
    """The one message of a run that exits with 2."""
    done = glintsim(*words, status=2, **options)
    assert done.stdout == "" and done.stderr.count("\n") == 1, done.stderr
    return done.stderr


def peak_mb(*words, status=0):
    """The most memory that a run held. A child starts with its parent's peak, so a small process starts it."""
    script = ("import resource, subprocess, sys; print(subprocess.run(sys.argv[1:], capture_output=True).returncode, "
              "resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024)")
    found, peak = subprocess.check_output([sys.executable, "-c", script, GLINTSIM, *map(str, words)]).split()
    assert int(found) == status
    return float(peak)


def rows(*words):
    return list(csv.DictReader(io.StringIO(glintsim(*words, "--format", "csv").stdout)))


def values(*words):
    return [float(row["value"]) for row in rows(*words)]


def card_in(text):
    """The figures of a printed card, by condition, whether they are box's, metric and framing."""
    _, framings, *lines = text[text.index("  condition "):].split("\n\n")[0].splitlines()
    columns = [(metric, framing) for metric in ("peak_kept_pct", "grain_error_pct", "flip_error")
               for framing in dict.fromkeys(framings.split()[1:])]
    card = {}
    for words in map(str.split, lines):
        if len(words) > len(columns) + 1:
            condition = words[0]
        for column, figure in zip(columns, words[-len(columns):]):
            card[condition, words[-len(columns) - 1] == "box", *column] = int(figure.lstrip("*~"))
    return card


def write(name, text):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_bytes(text if isinstance(text, bytes) else text.encode())
    return name


def files_in(folder):
    return {str(path.relative_to(folder)): path.read_bytes() for path in Path(folder).rglob("*") if path.is_file()}
