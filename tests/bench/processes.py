#!/usr/bin/python3
"""Times whole glintsim processes, and prints Markdown tables. Name groups to run only those.

Every time is the median of single runs. Ratios come from alternating rounds, as the machine's speed drifts.
"""
import importlib
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
import timeit
from pathlib import Path
from typing import Any, Callable, Sequence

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


def ours(words: Sequence[str], idle_s: float = 0) -> float:
    """In a virtual machine, memory that has lain idle is slow to touch, and that is what a user's first run meets."""
    time.sleep(idle_s)
    return seconds([GLINTSIM, *words])


def settings(*pairs: str) -> list[str]:
    return [word for pair in pairs for word in ("--set", pair)]


def heading(*columns: str) -> None:
    print("\n| " + " | ".join(columns) + " |\n|" + "---|" * len(columns))


def compare(name: str, words: Sequence[str], other: Timer, rounds: int = 3, idle_s: float = 0) -> None:
    pairs = [(other(), ours(words, idle_s)) for _ in range(rounds)]
    ratio = statistics.median(theirs / own for theirs, own in pairs)
    theirs, own = (statistics.median(side) for side in zip(*pairs))
    print(f"| {name} | {own:.3f} s | {peak_mb[tuple(words)]:.0f} MB | {theirs:.3f} s | {ratio:.2f} |", flush=True)


def alone(name: str, words: Sequence[str], rounds: int = 3) -> None:
    took = statistics.median(ours(words) for _ in range(rounds))
    print(f"| {name} | {took:.3f} s | {peak_mb[tuple(words)]:.0f} MB |", flush=True)


def baseline(recipe: dict[str, float]) -> Timer:
    command = [sys.executable, str(ROOT / "tests/bench/baseline/run.py"), json.dumps(recipe)]
    return lambda: float(subprocess.run(command, capture_output=True, text=True, check=True).stdout.split(",")[-1])


def headline() -> None:
    def with_recipe(name: str, recipe: dict[str, float]) -> None:
        keys = (key.replace("_", ".") if key.startswith("pigment") else f"regions.lid.flakes.{key}" for key in recipe)
        compare(name, TABLE + settings(*map("{}={}".format, keys, recipe.values())), baseline(recipe))

    heading("The table", "glintsim", "Peak", "Baseline", "Times faster")
    compare("Default recipe", TABLE, baseline({}), rounds=5)
    compare("The same, after 3 idle seconds", TABLE, baseline({}), idle_s=3)
    compare("With `skip: false`", TABLE + settings("skip=false"), baseline({}))
    with_recipe("Cover 0.6", {"cover": 0.6})
    with_recipe("Cover 0.6, pigment roughness 1", {"cover": 0.6, "pigment_roughness": 1})
    for name in ("minmax", "coated"):
        compare(f"Under `{name}`", TABLE + ["--profiles", name], baseline({}))


def features() -> None:
    look = ["--metrics", "sparkle_kept_pct,grain_error_pct,colour_error,pixel_error", "--chains", "nested,box,resolved"]
    face = ["measure", "lid", "--framings", "0.333"]
    heading("Command", "Time", "Peak", "Baseline", "Times faster")
    for name, words in {
        "Look metrics of three chains at a face": face + look,
        "The same at the six default framings": face[:3] + ["0.0625,0.1,0.22,0.333,0.5,1.5"] + look,
        "The card of two chains": ["measure", "lid", "--conditions", "standard", "--chains", "nested,box"],
        "`inspect lid`": ["inspect", "lid"],
        "`bake lid`, which fits": ["bake", "lid", "--out", "fitted"],
        "`measure lid` at a face under `fsr2`": face + ["--profiles", "fsr2"],
        "The same under the creator's rig": face + ["--lights", "creator"],
    }.items():
        compare(name, words, baseline({}))


def interfaces() -> None:
    """C++ and Python are timed in a process that has made the call before."""
    sys.path.insert(0, str(ROOT / "build/python"))
    module = importlib.import_module("glintsim")
    face: dict[str, Any] = {"framings": [0.333]}
    look = {"metrics": ["sparkle_kept_pct", "grain_error_pct", "colour_error", "pixel_error"], **face}
    small = {"texture": {"size": [300, 200], "window": [0, 0, 1, 1], "mm_per_uv": [19, 12]}}
    large = {"texture": {"size": [4500, 900], "window": [0, 0, 1, 1], "mm_per_uv": [280, 56]}}
    everywhere = {"regions": [{"rect": [0, 0, 1, 1], "flakes": {"seed": 91, "width_mm": 0.27}}]}
    cases: dict[str, tuple[Any, dict[str, Any]]] = {
        "The published table": ("preset-a", {"chains": ["nested", "box", "faceted"], "levels": [0, 1, 2, 3]}),
        "Look metrics at a face, 300 × 200": ({**small, **everywhere}, look),
        "The same, 4500 × 900": ({**large, **everywhere}, look),
        "`fsr2` at a face, 300 × 200": ({**small, **everywhere}, {"profiles": ["fsr2"], **face}),
        "The same, 4500 × 900 ": ({**large, **everywhere}, {"profiles": ["fsr2"], **face}),
        "The creator's rig at a face, 4500 × 900": ({**large, **everywhere}, {"lights": "creator", **face}),
        "`fitted` at a face, 300 × 200": ({**small, **everywhere}, {"chains": ["fitted"], **face}),
    }
    heading("Work", "Command", "C++", "Python")
    for name, (material, keys) in cases.items():
        source = material if isinstance(material, str) else json.dumps(material)
        pairs = [f"{key}={json.dumps(value)}" for key, value in keys.items()]
        command = statistics.median(ours(["measure", source, *settings(*pairs)]) for _ in range(3))
        library = float(subprocess.check_output([ROOT / "build/tests/glintsim_bench_calls", source, *pairs]))
        python = statistics.median(timeit.repeat(lambda: module.measure(material, **keys), number=1, repeat=4)[1:])
        print(f"| {name.strip()} | {command:.3f} s | {library:.3f} s | {python:.3f} s |", flush=True)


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
        compare(name, small, lambda: ours(large))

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
        compare(f"{recipes} recipes, `published`", words, lambda: ours(words + ["--threads", "1"]), rounds)


def surface() -> None:
    heading("Command", "Time", "Peak")
    alone("`measure`, 64² texture, levels and framings", ["measure", *swatch(64, 64)])
    alone("`measure lid`, levels and framings", ["measure", "lid"])
    alone("`measure`, 16384 × 4096 all flakes, levels 0–3", ["measure", *swatch(16384, 4096), "--levels", "0,1,2,3"], 1)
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
        words = ["bake", "lid", "--chain", "nested", "--as", *form, "--out", name]
        alone(f"`bake lid --chain nested --as {name}`", words, 1)
        alone("`measure` that, levels 0–3", ["measure", name, "--levels", "0,1,2,3"])
    alone("`render` those PNGs", ["render", "png", "--out", "a.png"])
    alone("`render` the DDS files", ["render", "dds", "--out", "a.png"])
    alone(
        "`bake` PNGs to `resolved`", ["bake", "png", "--chain", "resolved", "--as", "dds", "--out", "again"], 1
    )
    alone(
        "`bake`, 4096² all flakes, compressed",
        ["bake", *swatch(4096, 4096), "--chain", "nested", "--as", "dds", "--compress", "--out", "big"],
        1,
    )
    alone("`measure` that, all 13 levels", ["measure", "big", "--levels", "all"])
    alone("`render lid`, PNG", ["render", "lid", "--out", "a.png"])
    alone("`render lid`, GIF at a face", ["render", "lid", "--framing", "0.333", "--out", "a.gif"])
    alone("`check preset-c`", ["check", "preset-c"])
    for index in (1, 2):
        seconds([GLINTSIM, "run", "headline", "--shard", f"{index}/2", "--out", f"part{index}"])
    alone("`merge`, with the report", ["merge", "part1", "part2", "--out", "merged"])


def kernels() -> None:
    # Vector instructions for 16 pixels, counted from the source; the processor issues at most four a cycle.
    operations = {"decal": 102, "angles": 16, "specular": 73, "burley": 17, "scatter": 91, "pq": 138, "temporal": 78}
    command = [str(ROOT / "build/tests/glintsim_bench"), "--benchmark_filter=kernel|clock", "--benchmark_format=json"]
    timed = {row["name"]: row["cpu_time"] for row in json.loads(subprocess.check_output(command))["benchmarks"]}
    cycle_ns = timed.pop("clock/nine_cycles") / 9
    heading(f"Kernel, at {1 / cycle_ns:.1f} GHz", "Cycles a pixel and light", "Least possible")
    for name, nanoseconds in timed.items():
        kernel = name.removeprefix("kernel/")
        print(f"| {kernel} | {nanoseconds / cycle_ns:.2f} | {operations[kernel] / 64:.2f} |")


def main() -> None:
    groups = {group.__name__: group for group in (headline, features, interfaces, scaling, surface, kernels)}
    with tempfile.TemporaryDirectory() as scratch:
        os.chdir(scratch)
        for name in sys.argv[1:] or groups:
            groups[name]()


if __name__ == "__main__":
    main()
