"""Whatever key is varied, a figure is what its cell gives alone; and whatever stands in a key, nothing crashes."""
import json
import random
import re
import shutil
import subprocess

import pytest

from command import GLINTSIM, glintsim, refused, rows, write
from keys import CARD, CHECKED, EXPERIMENTS, FEW, REGIONS, Two, plain, walk, with_value, write_files

ALL = {**EXPERIMENTS, "checked": CHECKED, "card": CARD}
# Their keys are the user's own.
FREE_MAPPINGS = ("sweep", "where")
# These change no figure, but only say what a thing is.
LABELS = {"format", "name"}
# These say which cells there are, and the property draws them as lists. Its profiles differ in their `base`.
DRAWN = {"material", "profiles", "base", "chains", "levels", "framings", "metrics", "seeds", "conditions"}
# A lamp's type decides its other keys, so whole lamps are varied.
VARIED_WHOLE = {"type"}
# These only read figures, but for the conditions, whose keys are those of an experiment.
NOT_SWEPT = {"conditions", "plot", "baseline", "expect", "published"}
# Every other key must change a figure, or the property would hold for it by default.
CHANGE_NO_FIGURE = {
    "recipe": {"material.notes"},
    "maps": {"skip", "pigment.covers", "pigment.feather_mm"},  # a colour map says where the pigment lies
    "rig": {"lights.rig.lamps.0.shadows"},  # only a mesh casts them
    "mesh": {"lid.part"},
}


@pytest.fixture(scope="module")
def files(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(folder := tmp_path_factory.mktemp("files"))
        write_files()
    return folder


@pytest.fixture(autouse=True)
def here(files, scratch_folder):
    shutil.copytree(files, ".", dirs_exist_ok=True)


def saved(experiment):
    return write("study.yaml", json.dumps(experiment))


def kind_of(path):
    """One name for the mappings that take the same keys."""
    steps = [step for step in path if isinstance(step, str)]
    if steps[-2:-1] in (["maps"], ["skin"]):
        return "map"
    return {"over": "expect", "figures": "expect", "published": "expect"}.get(steps[-1], steps[-1]) if steps else ""


def can_vary(path, value):
    holds_keys = isinstance(value, dict) or isinstance(value, list) and isinstance(value[0], dict)
    return isinstance(value, Two) or holds_keys or path[-1] in LABELS | DRAWN | VARIED_WHOLE or path[0] in NOT_SWEPT


def test_no_key_is_unknown_to_these_tests():
    offered, written, varied = set(), set(), set()
    for experiment in ALL.values():
        for path, mapping in [((), experiment), *walk(experiment)]:
            if not isinstance(mapping, dict) or set(path) & set(FREE_MAPPINGS):
                continue
            message = refused("run", saved(with_value(plain(experiment), (*path, "zzz"), 1)))
            keys = re.search(r"unknown key 'zzz'; choose from (.*)", message)[1].split(", ")
            offered |= {(kind_of(path), key) for key in keys}
            written |= {(kind_of(path), key) for key in mapping}
            varied |= {(kind_of(path), key) for key, value in mapping.items() if can_vary((*path, key), value)}
    assert len(offered) > 200
    assert offered - written == {("skin", "mask")}  # skin refuses a mask by name
    assert written - varied == set()


def cells(*words):
    found = rows(*words)
    by_cell = {frozenset((key, text) for key, text in row.items() if key != "value"): row["value"] for row in found}
    assert len(by_cell) == len(found)
    return by_cell


def has_an_effect(key, figures):
    first, second = ({cell - {(key, label)}: value for cell, value in figures.items() if (key, label) in cell}
                     for label in ("v0", "v1"))
    return first != second


def swept_key(path):
    return ".".join(map(str, path[1:] if path[0] == "material" and path[1] != "notes" else
                        path[2:] if path[0] == "profiles" else path))


def groups_of_keys():
    """Every key that has two values, three at a time in a seeded order."""
    for name, experiment in EXPERIMENTS.items():
        paths = [path for path, value in walk(experiment) if isinstance(value, Two)]
        random.Random(name).shuffle(paths)
        for first in range(0, len(paths), 3):
            yield pytest.param(name, paths[first:first + 3], id="+".join(map(swept_key, paths[first:first + 3])))


def any_lists(draw, name, paths):
    """Two of each. Only a recipe has seeds, and only the flat lid has levels."""
    chains = ["box", "truth", "coverage", "toksvig"] + ["nested", "resolved"] * (name not in ("maps", "packed"))
    metrics = ["flicker_pct", "sparkles_per_cm2", "grain_error_pct", "pixel_error", "speckle_after", "twinkle"]
    lists = {"chains": draw.sample(chains, 2), "metrics": [draw.choice(metrics), "sparkle_pct", "mean_luminance"]}
    if name == "clamp":
        lists["chains"][0] = "fitted"
    if any(path[-1] in ("retention", "cap_mm") for path in paths):
        lists["chains"] = ["box", "nested"]
    if name in ("recipe", "maps"):
        lists["metrics"].append("stylised_accent_pct")
    if name == "motion":
        lists["metrics"].append("moving_sparkle_pct")
    if name not in ("maps", "packed") and all(path[-1] != "seed" for path in paths):
        lists["seeds"] = draw.sample([1, 2, 3, 9], 2)
    if name != "mesh":
        lists["framings"] = draw.sample([0.13, 0.17, 0.3], 2)
    if name == "regions":  # whose own chains count only where none is listed
        del lists["chains"]
        lists["material"] = [{**plain(REGIONS), "name": str(seed), "pigment": {"roughness": seed / 2}}
                             for seed in (1, 2)]
        lists["profiles"] = [{"name": base, "base": base} for base in ("engine", "fsr2")]
        lists["conditions"] = ["even", {"name": "own", "lights": FEW, "view": 20}]
    if name in ("recipe", "maps"):
        lists["levels"] = draw.sample([0, 1, 2], 2)
    return lists


@pytest.mark.parametrize("name, paths", groups_of_keys())
def test_alone_among_others_resumed_and_sharded(name, paths):
    draw = random.Random(str(paths))
    values = dict(walk(EXPERIMENTS[name]))
    lists = any_lists(draw, name, paths)
    base = {**plain(EXPERIMENTS[name]), "name": "study"}

    def study(order):
        sweep = {swept_key(path): order([{"label": f"v{i}", "value": one} for i, one in enumerate(values[path])])
                 for path in paths}
        return saved({**base, **{key: order(items) for key, items in lists.items()}, "sweep": sweep})

    whole = cells("run", study(list))
    keys = set(map(swept_key, paths))
    assert {key for key in keys if not has_an_effect(key, whole)} == keys & CHANGE_NO_FIGURE.get(name, set())
    assert cells("run", study(lambda items: items[::-1]), "--threads", 1) == whole

    # Each key has its second value in turn, written in place, and with one item of each list. Each run finds the
    # earlier ones' cells in the folder, and must recall none of them for its own.
    for changed in [None, *paths]:
        alone = {**base, **{key: [draw.choice(items[-2:])] for key, items in lists.items()}}
        if "material" in lists:
            alone["material"], = alone["material"]
        found = cells("run", saved(with_value(alone, changed, values[changed][1]) if changed else alone),
                      "--out", "resumed")
        labels = {(swept_key(path), f"v{int(path == changed)}") for path in paths}
        assert found and {cell | labels: value for cell, value in found.items()}.items() <= whole.items()
    assert cells("run", study(list), "--out", "resumed") == whole

    for index in (1, 2, 3):
        glintsim("run", "study.yaml", "--shard", f"{index}/3", "--out", f"part{index}")
    shutil.rmtree("other")
    assert "again" not in glintsim("merge", "part3", "part1", "part2", "--out", "merged").stderr
    assert cells("run", "merged") == whole


# With nothing after it, one of these has its defaults. Any other key needs a value.
MAY_BE_EMPTY = {
    "recipe": "material.pigment material.accent material.regions.0.flakes material.regions.2.grain lights",
    "maps": "material.pigment material.texture material.skin material.decal lights",
    "packed": "material.texture material.skin material.decal lights",
    "clamp": "profiles.0.rcas profiles.0.specular profiles.0.scatter profiles.0.temporal profiles.0.coat "
             "profiles.0.anti_firefly lights",
    "rig": "lights lid",
    "rig file": "lights lid",
    "probe": "lights",
    "motion": "lights motion",
    "regions": "material.regions.0.flakes material.regions.1.flakes",
    "lamps": "lights",
    "mesh": "lights lid camera",
    "checked": "material.pigment material.accent material.regions.0.flakes material.regions.2.grain lights plot expect "
               "sweep",
    "card": "expect conditions.conditions.0.lights conditions.conditions.0.motion",
}


@pytest.mark.parametrize("name", ALL)
def test_a_null_a_list_or_a_mapping_in_place_of_every_key(name):
    draw = random.Random(name)
    experiment = {**plain(ALL[name]), **({} if name in ("mesh", "checked", "card") else {"framings": [0.3]})}
    statuses = {}
    for path in (path for path, _ in walk(experiment) if "where" not in path):  # `check` judges those
        for value in (draw.choice([[None], [[None]], [{"zzz": None}, None]]), {"zzz": draw.choice([None, [], {}])}):
            refused("run", saved(with_value(experiment, path, value)))
        done = subprocess.run([GLINTSIM, "run", saved(with_value(experiment, path, None))], capture_output=True)
        statuses[".".join(map(str, path))] = done.returncode
    assert {key: status for key, status in statuses.items() if status != 2} == dict.fromkeys(
        MAY_BE_EMPTY[name].split(), 0)
