#!/usr/bin/python3
"""Times whole glintsim processes, and prints Markdown tables. Name groups to run only those.

Ratios come from alternating rounds, as the machine's speed drifts: the median, then the least and the most.
"""
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Callable, Sequence

ROOT = Path(__file__).resolve().parents[2]
GLINTSIM = str(ROOT / "build/glintsim")
TABLE = ["measure", "preset-a", "--chains", "nested,box,faceted", "--levels", "0,1,2,3"]
Timer = Callable[[], float]
peak_mb: dict[tuple[str, ...], float] = {}


def seconds(command: Sequence[str]) -> float:
    start = time.perf_counter()
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(process.pid, 0)
    took = time.perf_counter() - start
    if status != 0:
        sys.exit(f"failed: {' '.join(command)}")
    peak_mb[tuple(command[1:])] = usage.ru_maxrss / 1024
    return took


def ours(words: Sequence[str], tries: int = 3) -> float:
    """The best of a few: in a virtual machine, memory that has lain idle is slow to touch."""
    return min(seconds([GLINTSIM, *words]) for _ in range(tries))


def settings(*pairs: str) -> list[str]:
    return [word for pair in pairs for word in ("--set", pair)]


def heading(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns))


def compare(name: str, words: Sequence[str], other: Timer, rounds: int = 3, tries: int = 5) -> None:
    pairs = [(other(), ours(words, tries)) for _ in range(rounds)]
    ratios = [theirs / own for theirs, own in pairs]
    theirs, own = (statistics.median(side) for side in zip(*pairs))
    print(
        f"| {name} | {own:.3f} s | {peak_mb[tuple(words)]:.0f} MB | {theirs:.3f} s | "
        f"{statistics.median(ratios):.1f} ({min(ratios):.1f}–{max(ratios):.1f}) |",
        flush=True,
    )


def alone(name: str, words: Sequence[str], tries: int = 3) -> None:
    print(f"| {name} | {ours(words, tries):.3f} s | {peak_mb[tuple(words)]:.0f} MB |", flush=True)


def against_baseline(name: str, recipe: dict[str, float], rounds: int = 3) -> None:
    def baseline() -> float:
        command = [sys.executable, str(ROOT / "tests/bench/baseline/run.py"), json.dumps(recipe)]
        return float(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split(",")[-1])

    keys = {key: "pigment.roughness" if key == "pigment_roughness" else f"regions.lid.flakes.{key}" for key in recipe}
    compare(name, TABLE + settings(*(f"{keys[key]}={value}" for key, value in recipe.items())), baseline, rounds)


def headline() -> None:
    heading("`engine` table", "glintsim", "Peak", "Dense baseline", "Ratio")
    against_baseline("Default recipe", {}, rounds=5)
    against_baseline("Seed 7, width 0.3 mm, tilt σ 15°", {"seed": 7, "width_mm": 0.3, "tilt_sigma": 15})
    against_baseline("Cover 0.6", {"cover": 0.6})
    against_baseline("Roughness 0.6", {"roughness": 0.6})
    against_baseline("Cover 1, width 0.1 mm", {"cover": 1, "width_mm": 0.1})
    against_baseline("Cover 0.6, metalness 0.05", {"cover": 0.6, "metalness": 0.05, "roughness": 0.15})
    against_baseline("Cover 0.6, pigment roughness 0.8", {"cover": 0.6, "pigment_roughness": 0.8})
    against_baseline("Cover 0.6, pigment roughness 1", {"cover": 0.6, "pigment_roughness": 1})


def reference() -> None:
    def numpy(*words: str) -> Timer:
        return lambda: seconds([sys.executable, str(ROOT / "tests/reference/measure.py"), *words])

    heading("Table", "glintsim", "Peak", "NumPy reference", "Ratio")
    compare("`published`, by level", TABLE + ["--profiles", "published"], numpy("--profile", "published"))
    framings = ["0.1", "0.22", "0.333", "0.5"]
    compare(
        "`engine`, nested at four framings",
        ["measure", "preset-a", "--framings", ",".join(framings)],
        numpy("--chains", "nested", "--mm-per-pixel", *framings),
        rounds=1,
    )


def profiles() -> None:
    heading("Profile", "glintsim", "Peak", "`engine`, dense", "Ratio")
    for name in ("published", "forecast", "blinn", "minmax", "coated"):
        both = TABLE + ["--framings", "0.333"]
        compare(f"`{name}`", both + ["--profiles", name], lambda: ours(both + settings("skip=false"), 1), tries=1)


def study(recipes: int) -> list[str]:
    covers = [round(0.1 + 0.1 * i / (recipes // 10), 4) for i in range(recipes // 10)]
    Path(f"{recipes}.yaml").write_text(
        json.dumps(
            {
                "material": "preset-a",
                "chains": ["nested", "box", "faceted"],
                "profiles": "published",
                "levels": [0, 1, 2, 3],
                "sweep": {"regions.lid.flakes.cover": covers, "regions.lid.flakes.tilt_sigma": list(range(20, 30))},
            }
        )
    )
    return ["run", f"{recipes}.yaml", "--format", "csv"]


def swatch(width: int, height: int, *more: str) -> list[str]:
    """Default flakes all over a texture, with texels of 1/16 mm."""
    texture = f"texture={{size: [{width}, {height}], window: [0, 0, 1, 1], mm_per_uv: [{width / 16}, {height / 16}]}}"
    return ["preset-a", *settings(texture, "regions.lid.rect=[0,0,1,1]", *more)]


def scaling() -> None:
    def tenfold(name: str, small: list[str], large: list[str]) -> None:
        compare(name, small, lambda: ours(large), tries=3)

    heading("Ten times the", "Before", "Peak", "After", "Ratio")
    levels = ["--levels", "0,1,2,3"]
    tenfold("Texels and flakes", ["measure", *swatch(1600, 1024), *levels], ["measure", *swatch(16000, 1024), *levels])
    few, many = (
        ["measure", *swatch(2048, 1024, f"regions.lid.flakes.cover={cover}"), *levels] for cover in (0.06, 0.6)
    )
    tenfold("Flakes alone", few, many)
    tenfold("Lights", TABLE + settings("lights.per_ring=20"), TABLE + settings("lights.per_ring=200"))
    tenfold("Cells", study(10), study(100))
    heading("Study", "Two cores", "Peak", "One core", "Ratio")
    for recipes, rounds in ((100, 3), (1000, 1)):
        words = study(recipes)
        compare(f"{recipes} recipes, `published`", words, lambda: ours(words + ["--threads", "1"], 1), rounds, tries=1)


def surface() -> None:
    heading("Command", "Time", "Peak")
    alone("`measure`, 64² texture, levels and framings", ["measure", *swatch(64, 64)])
    alone("`measure lid`, levels and framings", ["measure", "lid"])
    alone("`measure`, 16384 × 4096 all flakes, levels 0–3", ["measure", *swatch(16384, 4096), "--levels", "0,1,2,3"], 2)
    alone("`measure`, dense shimmer, levels and framings", ["measure", "grain-2-strong"])
    alone(
        "`measure`, 1,000 lights, levels 0–3",
        ["measure", "lid", "--levels", "0,1,2,3", *settings("lights.per_ring=200")],
    )
    corners = [(0.28 + 0.022 * (i % 20), 0.18 + 0.014 * (i // 20)) for i in range(200)]
    regions = [{"rect": [u, v, u + 0.02, v + 0.012], "flakes": {"seed": i}} for i, (u, v) in enumerate(corners)]
    Path("regions.yaml").write_text(json.dumps({"regions": regions}))
    alone("`measure`, 200 regions, levels 0–3", ["measure", "regions.yaml", "--levels", "0,1,2,3"])
    face = ["measure", "lid", "--framings", "0.333"]
    alone(
        "`measure`, all eight chains at a face",
        face + ["--chains", "nested,resolved,box,faceted,variance,toksvig,vmf,coverage"],
    )
    alone("`measure`, sphere at a face", face + settings("lid=sphere"))
    alone("`measure`, 32 frames of a pan at a face", face + settings("motion.pan_pixels=0.5"))
    for metric in ("sparkle_width_mm", "mean_luminance", "speckle"):
        alone(f"`measure`, `{metric}` at 0.1 mm", ["measure", "lid", "--framings", "0.1", "--metrics", metric])
    alone("`run flake-tracking`, one seed", ["run", "flake-tracking", *settings("seeds=1")])
    for form in (["dds"], ["dds", "--compress"], ["exr"], ["png"]):
        name = " ".join(form)
        alone(f"`bake lid --as {name}`, 13 levels of `resolved`", ["bake", "lid", "--as", *form, "--out", name])
        alone("`measure` that, levels 0–3", ["measure", name, "--levels", "0,1,2,3"])
    alone(
        "`bake` painted maps to `resolved`", ["bake", "png", "--chain", "resolved", "--as", "dds", "--out", "painted"]
    )
    alone(
        "`bake`, 4096² all flakes, compressed",
        ["bake", *swatch(4096, 4096), "--chain", "nested", "--as", "dds", "--compress", "--out", "big"],
        1,
    )
    alone("`measure` that, all 13 levels", ["measure", "big", "--levels", "all"])
    alone("`inspect lid`", ["inspect", "lid"])
    alone("`render lid`, PNG", ["render", "lid", "--out", "a.png"])
    alone("`render lid`, GIF at a face", ["render", "lid", "--framing", "0.333", "--out", "a.gif"])
    alone("`check preset-c`", ["check", "preset-c"])
    for index in (1, 2):
        seconds([GLINTSIM, "run", "headline", "--shard", f"{index}/2", "--out", f"part{index}"])
    alone("`merge`, with the report", ["merge", "part1", "part2", "--out", "merged"])


def kernels() -> None:
    # Vector instructions for 16 pixels, counted from the source; the processor issues at most four a cycle.
    operations = {"decal": 102, "angles": 16, "specular": 81, "burley": 17, "scatter": 301, "pq": 309, "temporal": 78}
    command = [str(ROOT / "build/tests/glintsim_bench"), "--benchmark_filter=kernel|clock", "--benchmark_format=json"]
    timed = {row["name"]: row["cpu_time"] for row in json.loads(subprocess.check_output(command))["benchmarks"]}
    cycle_ns = timed.pop("clock/nine_cycles") / 9
    heading(f"Kernel, at {1 / cycle_ns:.1f} GHz", "Cycles a pixel and light", "Least possible")
    for name, nanoseconds in timed.items():
        kernel = name.removeprefix("kernel/")
        print(f"| {kernel} | {nanoseconds / cycle_ns:.2f} | {operations[kernel] / 64:.2f} |")


def main() -> None:
    groups = {group.__name__: group for group in (headline, reference, profiles, scaling, surface, kernels)}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[1:] or groups:
            groups[name]()


if __name__ == "__main__":
    main()
