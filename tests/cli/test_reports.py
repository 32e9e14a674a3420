"""Pictures, the HTML page, and users' names in every output."""
import html
import json
import os
import re
import subprocess
import xml.etree.ElementTree as xml
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from command import SMALL, glintsim, rows, values, write
from images import floats, pixels

LUMA = [0.2126, 0.7152, 0.0722]
NAMES = ['<b>&|,"', "=1+1"]


def named_study():
    regions = [
        {"name": name, "rect": [0.3, 0.21 + 0.02 * i, 0.31, 0.22 + 0.02 * i], "flakes": {}}
        for i, name in enumerate(NAMES)
    ]
    return write(
        "study.yaml",
        json.dumps(
            {
                "name": "<script>x</script>",
                "material": {"regions": regions},
                "chains": ["nested", "box"],
                "framings": [0.1, 0.2],
                "seeds": 2,
                "expect": [{"at_least": 99}],
            }
        ),
    )


def test_names_stay_text():
    study = named_study()
    assert {row["region"] for row in rows("run", study)} == {NAMES[0], "'=1+1"}
    assert {row["region"] for row in json.loads(glintsim("run", study, "--format", "json").stdout)["rows"]} == set(
        NAMES
    )
    markdown = glintsim("run", study, "--format", "markdown").stdout
    assert "&lt;b&gt;&amp;\\|" in markdown and "<b>" not in markdown and "<script" not in markdown
    glintsim("check", study, "--junit", "out.xml", status=1)
    assert NAMES[0] in xml.parse("out.xml").find("testsuite/testcase").get("name")


def test_the_page_in_a_browser():
    glintsim("run", named_study(), "--out", "out")
    assert not re.search(r'(src|href)="(?!data:)', Path("out/report.html").read_text())
    probe = """<script>onload = () => document.title = JSON.stringify({
      images: [...document.images].map(image => image.naturalWidth), bold: document.querySelectorAll("b").length,
      lines: [...document.querySelectorAll("polyline, polygon")].filter(line => line.getBBox().width > 100).length,
      scripts: document.scripts.length, text: document.body.innerText})</script>"""
    page = Path(write("probed.html", Path("out/report.html").read_text() + probe)).resolve()
    flags = "--headless --disable-gpu --disable-quic --no-first-run --disable-background-networking"
    flags += " --disable-component-update --disable-sync"
    dom = subprocess.run(
        [
            "chromium",
            *flags.split(),
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
            f"--user-data-dir={page.parent}/profile",
            "--dump-dom",
            page.as_uri(),
        ],
        capture_output=True,
        text=True,
        check=True,
    ).stdout
    seen = json.loads(html.unescape(re.search("<title>(.*?)</title>", dom, re.S).group(1)))
    assert seen["images"] == [57, 57, 28, 28] and seen["bold"] == 0 and seen["scripts"] == 1 and seen["lines"] == 16
    assert all(words in seen["text"] for words in (*NAMES, "<script>x</script>", "0 of 8 passed", "±"))


def test_render_writes_what_was_measured():
    words = [write("lid.yaml", SMALL), "--set", "threshold=3", "--set", "lights=[[20, 60]]"]
    after, before = values("measure", *words, "--levels", "1")
    images = {}
    for stage in ("after", "before", "diffuse", "specular", "sparkle"):
        glintsim("render", *words, "--level", "1", "--light", "20,60", "--stage", stage, "--out", "out.exr")
        images[stage] = floats("out.exr")
    assert 100 * (images["after"] @ LUMA > 3).mean() == pytest.approx(after) == 100 * images["sparkle"].mean()
    assert 100 * (images["before"] @ LUMA > 3).mean() == pytest.approx(before) and before > after > 0
    np.testing.assert_allclose(images["diffuse"] + images["specular"], images["before"], rtol=1e-5)


def test_png_goes_through_agx():
    glintsim("render", "--colour", "#6a6a6a", "--set", "lights=environment", "--crop", "1,1", "--out", "grey.png")
    assert pixels("grey.png")[-1, 0] == pytest.approx([127] * 3, abs=3)  # 18 % grey is shown at about a half


def test_chains_side_by_side_and_animations():
    write("lid.yaml", SMALL)
    glintsim(
        "render",
        "lid.yaml",
        "--chains",
        "nested,box,resolved",
        "--stage",
        "gbuffer",
        "--zoom",
        "2",
        "--out",
        "sheet.png",
    )
    assert Image.open("sheet.png").size == (4 * (192 + 4) - 4, 3 * (96 + 24))
    for settings, frames in (([], 36), (["--set", "motion={pan_pixels: 0.5, frames: 5}"], 5)):
        glintsim("render", "lid.yaml", *settings, "--out", "moving.gif")
        gif = Image.open("moving.gif")
        first = np.array(gif.convert("RGB"))
        gif.seek(frames - 1)
        assert gif.n_frames == frames and (np.array(gif.convert("RGB")) != first).any()


def test_a_gif_has_the_colours_of_the_picture_and_no_dither():
    words = ["render", write("a.yaml", SMALL), "--zoom", 3, "--set", "motion={orbit_deg: 20, frames: 2}", "--out"]
    glintsim(*words, "last.png")
    glintsim(*words, "all.gif")
    gif = Image.open("all.gif")
    assert (gif.info["loop"], gif.info["duration"]) == (0, 80)
    gif.seek(1)
    shown, exact = (np.array(image.convert("RGB"), int).reshape(-1, 3) for image in (gif, Image.open("last.png")))
    assert np.abs(shown - exact).mean() < 1 and np.abs(shown - exact).max() < 16
    assert len(np.unique(np.hstack([exact, shown]), axis=0)) == len(np.unique(exact, axis=0)) > 256
