"""Sweeps, seeds, folders of results, and shards."""
import json
import os
import pty
import shutil
import signal
import subprocess
import time
from pathlib import Path

import numpy as np
import pytest

from command import GLINTSIM, ROOT, SMALL, bake, files_in, glintsim, refused, rows, values, write

STUDY = """\
material: lid.yaml
chains: [nested, box]
levels: [0, 2]
framings: [0.2]
seeds: 3
sweep: {lod_bias: [0, -0.8], regions.lid.flakes.cover: [0.1, 0.3]}
"""
RESULTS = ("results.csv", "results.json", "results.md", "report.html", "experiment.yaml")


@pytest.fixture(autouse=True)
def study(scratch_folder):
    write("lid.yaml", SMALL)
    write("study.yaml", STUDY)


def results(folder):
    return {name: Path(folder, name).read_bytes() for name in RESULTS}


def test_a_sweep_is_each_of_its_settings_in_turn():
    swept = rows("run", "study.yaml")
    assert list(swept[0])[7:] == ["metric", "value", "lod_bias", "regions.lid.flakes.cover"] and len(swept) == 144
    part = [
        float(row["value"])
        for row in swept
        if (row["lod_bias"], row["regions.lid.flakes.cover"], row["seed"]) == ("-0.8", "0.1", "2")
    ]
    assert part == values(
        "measure",
        "lid.yaml",
        "--chains",
        "nested,box",
        "--levels",
        "0,2",
        "--framings",
        "0.2",
        "--set",
        "lod_bias=-0.8",
        "--set",
        "regions.lid.flakes={cover: 0.1, seed: 2}",
    )


@pytest.mark.parametrize("form", ["csv", "json", "table"])
def test_the_thread_count_and_the_memory_budget_change_no_byte(form):
    words = [
        "run",
        "study.yaml",
        "--format",
        form,
        "--set",
        "metrics=sparkle_pct,mean_luminance,sparkle_width_mm,twinkle",
        "--set",
        "seeds=2",
    ]
    assert (
        len({glintsim(*words, *more).stdout for more in ([], ["--threads", 1], ["--threads", 7], ["--memory", "30M"])})
        == 1
    )


def test_a_long_sweep_keeps_its_order():
    words = ["lid.yaml", "--levels", "2", "--metrics", "sparkle_pct", "--set", "regions.lid.flakes.width_mm=0.6"]
    found = rows("measure", *words, "--set", f"sweep={{threshold: {list(range(1, 301))}, storage: [float, bc]}}")
    assert [int(row["threshold"]) for row in found[::2]] == list(range(1, 301))
    assert float(found[6]["value"]) == values("measure", *words, "--set", "threshold=4")[0] > float(found[-2]["value"])


def test_intervals_and_pairs():
    found = json.loads(glintsim("run", "study.yaml", "--format", "json").stdout)

    def first(rows, **wanted):
        return [
            row
            for row in rows
            if {"metric": "sparkle_pct", "lod_bias": 0, "regions.lid.flakes.cover": 0.3, **wanted}.items()
            <= row.items()
        ]

    nested, box = (
        np.array([row["value"] for row in first(found["rows"], chain=chain, level=2)]) for chain in ("nested", "box")
    )
    mean, pair = first(found["means"], chain="nested", level=2)[0], first(found["comparisons"], level=2)[0]
    assert mean["high"] == pytest.approx(nested.mean() + 4.302653 * nested.std(ddof=1) / 3**0.5)
    assert pair["difference"]["low"] == pytest.approx(
        (nested - box).mean() - 4.302653 * (nested - box).std(ddof=1) / 3**0.5
    )
    assert pair["ratio"]["value"] == pytest.approx(nested.mean() / box.mean())
    assert first(found["comparisons"], level=0)[0]["within_noise"]
    assert "within the noise" in glintsim("run", "study.yaml").stdout


def test_a_folder_runs_again_by_itself():
    bake("lid.yaml", "--chain", "resolved", "--as", "png", "--out", "art")
    bake("lid.yaml", "--chain", "resolved", "--as", "dds", "--out", "art2")
    write("maps.yaml", "material: art\nlevels: [1]\nprofiles: [mine.yaml]\nsweep: {maps.mask: [0.5, art2/mask.dds]}")
    write("mine.yaml", "fade: false")
    first = values("run", "maps.yaml", "--out", "out")
    saved = json.loads(Path("out/results.json").read_text())
    assert saved["glintsim"] and saved["simd"] and saved["settings"]["profiles"][0]["temporal"]["blend"] == "0.05"
    assert len(saved["inputs"]) == 4 * 9 + 1
    shutil.move("out", "moved")
    for name in ("art", "art2"):
        shutil.rmtree(name)
    os.remove("mine.yaml")
    assert values("run", "moved/experiment.yaml") == first
    assert "2 finished cells" in glintsim("run", "moved", "--out", "moved").stderr


@pytest.mark.parametrize("stop", [signal.SIGINT, signal.SIGKILL])
def test_it_goes_on_after_being_stopped(stop):
    words = ["run", "study.yaml", "--set", "seeds=30"]
    running = subprocess.Popen(
        [GLINTSIM, *words, "--out", "out"],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    )
    journal = Path("out/cells.jsonl")
    while running.poll() is None and not (journal.exists() and journal.stat().st_size > 500):
        time.sleep(0.001)
    running.send_signal(stop)
    assert running.wait() == -stop
    journal.write_bytes(journal.read_bytes()[:-9])
    assert "finished cells" in glintsim(*words, "--out", "out").stderr
    glintsim(*words, "--out", "whole")
    assert results("out") == results("whole")


def test_a_cell_whose_inputs_changed_is_never_reused():
    bake("lid.yaml", "--chain", "resolved", "--out", "maps")
    write("maps.yaml", "material: maps\nlevels: [2]")
    seen = [values("run", "maps.yaml", "--out", "out")]
    bake("lid.yaml", "--chain", "box", "--out", "maps")
    for change in ("skip=true", "threshold=2", "fade=false", "decal.normal_alpha=0.5", "lights.turn=7", "storage=bc"):
        seen.append(values("run", "maps.yaml", "--set", change, "--out", "out"))
        assert seen[-1] == values("run", "maps.yaml", "--set", change) and seen[-1] not in seen[:-1]


def test_results_never_replace_the_users_files():
    shutil.copy("study.yaml", "experiment.yaml")
    before = files_in(".")
    assert "--force" in refused("run", "experiment.yaml", "--out", ".")
    assert files_in(".") == before


def test_results_never_replace_another_studys():
    glintsim("run", "study.yaml", "--out", "out")
    before = files_in("out")
    assert '"study"' in refused("run", "preset-a", "--out", "out")
    assert "whole study" in refused("run", "study.yaml", "--shard", "1/2", "--out", "out")
    assert files_in("out") == before


@pytest.mark.parametrize(
    "sweep", ["regions.lid.flakes.seed: [1, 2]", "regions.lid.chain: [box]", "temporal.sigmas: [1], temporal: [none]"]
)
def test_a_sweep_that_would_change_nothing(sweep):
    assert "overrides" in refused("run", "study.yaml", "--set", f"sweep={{{sweep}}}")


def test_a_setting_keeps_the_short_form_beside_it():
    words = ["measure", "lid.yaml", "--framings", "0.2", "--set"]
    assert values(*words, "lid=sphere", "--set", "lid.radius_mm=5") == values(
        *words, "lid={shape: sphere, radius_mm: 5}"
    )


@pytest.mark.parametrize("count", [3, 14])
def test_merged_shards_equal_one_run(count):
    for index in range(1, count + 1):
        glintsim("run", "study.yaml", "--shard", f"{index}/{count}", "--out", f"part{index}")
    parts = [f"part{index}" for index in range(count, 0, -1)]
    assert glintsim("merge", *parts, "--out", "merged").stdout == glintsim("run", "study.yaml", "--out", "whole").stdout
    assert results("merged") == results("whole")


def test_merge_names_missing_and_foreign_shards():
    glintsim("run", "study.yaml", "--shard", "1/3", "--out", "one")
    glintsim("run", "study.yaml", "--shard", "3/3", "--out", "three")
    glintsim("run", "study.yaml", "--shard", "2/3", "--out", "other", "--set", "fade=false")
    assert "shard 2/3 is missing" in refused("merge", "one", "three", "--out", "merged")
    assert "other is foreign" in refused("merge", "other", "one", "three", "--out", "merged")
    assert "both shard 1/3" in refused("merge", "one", "one", "--out", "merged")
    assert not Path("merged").exists()


def test_snakemake_runs_the_shards():
    subprocess.run(
        [
            "snakemake",
            "--snakefile",
            ROOT / "experiments/Snakefile",
            "--cores",
            "2",
            "--config",
            "experiment=study.yaml",
            "shards=3",
            "out=merged",
            f"glintsim={GLINTSIM}",
        ],
        check=True,
        capture_output=True,
    )
    glintsim("run", "study.yaml", "--out", "whole")
    assert results("merged") == results("whole")


def test_progress_is_shown_on_a_terminal():
    ours, theirs = pty.openpty()
    running = subprocess.Popen(
        [GLINTSIM, "run", "study.yaml", "--set", "seeds=20000"], stdout=subprocess.DEVNULL, stderr=theirs
    )
    os.close(theirs)
    shown = os.read(ours, 200)
    running.kill()
    running.wait()
    assert b" left" in shown
    assert glintsim("run", "study.yaml").stderr == ""
