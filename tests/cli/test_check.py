import json
import shutil
import xml.etree.ElementTree as xml
from pathlib import Path

import pytest

from command import ROOT, SMALL, bake, glintsim, refused, write

STUDY = "material: lid.yaml\nchains: [nested, box]\nlevels: [0, 2]\n"


@pytest.mark.parametrize(
    "expectation, status",
    [
        ("level: 0, at_least: 0.5", 0),
        ("at_least: 0.5", 1),
        ("at_most: 5", 0),
        ("level: 0, at_most: 0.5", 1),
        ("level: 0, near: 1, tolerance: 0.6", 0),
        ("level: 0, near: 3, tolerance_pct: 10", 1),
        ("chain: nested, over: box, level: 2, at_least: 1.5", 0),
        ("chain: box, over: nested, level: 2, at_least: 1", 1),
        ("level: 3, at_least: 0", 2),
        ("chain: nested, over: faceted, at_least: 0", 2),
        ("chain: box, over: box, at_least: 0", 2),
        ("metric: twinkle, at_least: 0", 2),
        ("level: 0", 2),
        ("near: 1", 2),
    ],
)
def test_expectations(expectation, status):
    write("lid.yaml", SMALL)
    done = glintsim(
        "check", write("study.yaml", STUDY + f"expect:\n  - {{{expectation}}}"), "--junit", "out.xml", status=status
    )
    suite = xml.parse("out.xml").find("testsuite")
    assert [int(suite.get(kind)) > 0 for kind in ("failures", "errors")] == [status == 1, status == 2]
    if status == 1:
        assert all(word in done.stdout for word in ("study.yaml:5", "region lid", "level", "expected", "found"))


def test_junit_names_are_distinct_and_do_not_move_with_the_lines():
    write("lid.yaml", SMALL)

    def cases(above):
        write("study.yaml", above + STUDY + "expect: [{at_least: 0}, {at_most: -1}, {at_most: -1}]")
        glintsim("check", "study.yaml", "study.yaml", "--junit", "out.xml", status=1)
        return [(case.get("classname"), case.get("name"), len(case)) for case in xml.parse("out.xml").iter("testcase")]

    found = cases("")
    assert len({case[:2] for case in found}) == len(found) == 24 and cases("# a comment\n") == found
    assert "study.yaml:5" in xml.parse("out.xml").find(".//failure").get("message")


def test_nothing_over_nothing_is_no_pass():
    write("lid.yaml", SMALL.replace("0.25", "0"))
    glintsim("check", write("study.yaml", STUDY + "expect: [{chain: nested, over: box, at_least: 1}]"), status=1)


def test_nothing_to_check_and_a_missing_baseline_are_errors():
    write("lid.yaml", SMALL)
    assert "nothing to check" in refused("check", write("study.yaml", STUDY))
    assert "--update" in refused("check", write("study.yaml", STUDY + "baseline: saved.json\nexpect: [{at_least: 0}]"))
    write("saved.json", "my notes")
    assert "not a baseline" in refused("check", "study.yaml", "--update")
    assert Path("saved.json").read_text() == "my notes"


def test_a_baseline_notices_figures_that_come_and_go():
    write("lid.yaml", SMALL)
    glintsim("check", write("study.yaml", STUDY), "--update")
    assert "8 of 8" in glintsim("check", "study.yaml").stdout
    assert "no longer measured" in glintsim("check", "study.yaml", "--set", "levels=0", status=1).stdout
    assert "no such figure" in glintsim("check", "study.yaml", "--set", "levels=0,1,2", status=1).stdout


def regenerate_mips():
    bake("maps", "--chain", "box", "--as", "dds", "--out", "maps", "--force")


def lose_the_mask():
    path = Path("maps/material.yaml")
    path.write_text(path.read_text().replace("  mask: mask.dds\n", ""))


def flip_an_srgb_tag():
    file = bytearray(Path("maps/roughness.dds").read_bytes())
    file[128] = 29
    write("maps/roughness.dds", bytes(file))


@pytest.mark.parametrize("damage", [regenerate_mips, lose_the_mask, flip_an_srgb_tag])
def test_the_gate_bites(damage):
    bake(write("lid.yaml", SMALL), "--chain", "resolved", "--as", "dds", "--out", "maps")
    glintsim("check", write("gate.yaml", "material: maps\nframings: [0.1, 0.333]\nbaseline: saved.json"), "--update")
    glintsim("check", "gate.yaml")
    damage()
    assert "FAILED" in glintsim("check", "gate.yaml", status=1).stdout


@pytest.mark.parametrize("version", [1, 2])
def test_what_each_format_stored_still_opens(version):
    shutil.copytree(ROOT / f"tests/stored/format-{version}", "stored")
    # The creator's rim lamps, which are behind the face, were a part of the threshold that format 2's files saved.
    saved_threshold = json.loads(Path("stored/baseline.json").read_text())["thresholds"][0]["luminance"]
    upgrade = ["--set", f"threshold={saved_threshold}"] if version == 2 else []
    assert "24 of 24" in glintsim("check", "stored/gate.yaml", *upgrade).stdout
    again = glintsim("run", "stored/study/experiment.yaml", "--format", "csv", *upgrade).stdout
    saved = Path("stored/study/results.csv").read_text()
    for fresh_line, saved_line in zip(again.splitlines()[1:], saved.splitlines()[1:], strict=True):
        assert float(fresh_line.split(",")[8]) == pytest.approx(float(saved_line.split(",")[8]), abs=0.002)
