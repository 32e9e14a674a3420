"""The Python module gives the command's figures and messages."""
import copy
import os
import pickle
import signal
import threading

import numpy as np
import pandas
import pytest

import glintsim
from command import SMALL, refused, rows, values, write
from command import glintsim as command
from images import floats, pixels

QUICK = {"framings": [0.125], "lights": {"rings": [20], "per_ring": 4}}


@pytest.fixture(autouse=True)
def material(scratch_folder):
    write("lid.yaml", SMALL)


def halved(level0):
    levels = [level0]
    while levels[-1]["mask"].size > 1:
        rows = 2 if levels[-1]["mask"].shape[0] > 1 else 1
        levels.append({name: map.reshape(len(map) // rows, rows, -1, 2, *map.shape[2:]).mean((1, 3))
                       for name, map in levels[-1].items()})
    return levels


def figures(results):
    return [row["value"] for row in results]


def test_rows_are_the_commands_digit_for_digit():
    results = glintsim.measure("lid.yaml", chains=["nested", "box"], framings=np.array([0.1, 0.2]), seeds=3,
                               sweep={"lod_bias": [0, -1]})
    words = ["measure", "lid.yaml", "--chains", "nested,box", "--framings", "0.1,0.2", "--seeds", 3,
             "--set", "sweep={lod_bias: [0, -1]}"]
    assert figures(results) == values(*words)
    assert list(pandas.DataFrame(results).columns) == list(rows(*words)[0])
    assert repr(results) == command(*words).stdout and "<table" in results._repr_html_()
    assert results.thresholds[0]["luminance"] == pytest.approx(4.247, abs=1e-3)
    assert all(mean["mean_low"] <= mean["mean"] <= mean["mean_high"] for mean in results.means) and results.comparisons


def test_a_function_is_a_chain_and_is_called_for_each_seed():
    seen = []

    def mine(level0):
        seen.append(level0["normal"].sum())
        return halved(level0)

    results = glintsim.measure("lid.yaml", chains=["box", mine], seeds=3, metrics="mean_luminance", **QUICK)
    table = pandas.DataFrame(results).pivot(index="seed", columns="chain", values="value")
    assert len(set(seen)) == 3 and table["mine"].tolist() == pytest.approx(table["box"].tolist(), 0.01)
    assert {results.comparisons[0]["chain"], results.comparisons[0]["over"]} == {"box", "mine"}


@pytest.mark.parametrize("damage", [lambda map: map[1:], lambda map: map * np.nan, lambda map: map.ravel(),
                                    lambda map: map * 255])
def test_a_bad_level_is_named(damage):
    def mine(level0):
        levels = halved(level0)
        levels[2]["roughness"] = damage(levels[2]["roughness"])
        return levels

    with pytest.raises(glintsim.InputError, match="(?=.*level 2)(?=.*roughness)"):
        glintsim.measure("lid.yaml", chains=[mine], **QUICK)


def test_its_own_exceptions_pass_through():
    with pytest.raises(ZeroDivisionError):
        glintsim.measure("lid.yaml", chains=[lambda level0: 1 / 0], seeds=4, **QUICK)


def test_a_study_never_recalls_a_function():
    def dull(level0):
        return [{**level, "metalness": 0 * level["metalness"]} for level in halved(level0)]

    dull.__name__ = "halved"
    first, second = (glintsim.run({"material": "lid.yaml", **QUICK}, chains=[one], out="st") for one in (halved, dull))
    assert figures(first)[0] > figures(second)[0]


def test_arrays_of_any_type_and_stride():
    levels = glintsim.bake("lid.yaml", chain="nested")
    assert levels[1]["normal"].shape == (64, 128, 2) and levels[1]["mask"].dtype == np.float32
    scale = {"texture": {"width_mm": 16}, **QUICK}
    expected = figures(glintsim.measure(levels[0], **scale))
    assert expected[0] > 0
    assert figures(glintsim.measure({name: np.asfortranarray(map, ">f8") for name, map in levels[0].items()},
                                    **scale)) == expected
    coded = {**levels[0], "normal": np.round((levels[0]["normal"] + 1) * 32767.5).astype(np.uint16)}
    assert figures(glintsim.measure(coded, **scale)) == pytest.approx(expected, 0.01)
    assert glintsim.measure(levels, **scale)[0]["chain"] == "stored"


def test_render_inspect_and_check():
    picture = glintsim.render("lid.yaml", chain="truth", framing=0.333, light=(30, 0))
    command("render", "lid.yaml", "--chain", "truth", "--framing", 0.333, "--light", "30,0", "--out", "a.exr")
    assert picture == pytest.approx(floats("a.exr"), abs=1e-6)
    assert glintsim.inspect("lid.yaml").verdict
    gate = {"material": "lid.yaml", **QUICK}
    assert glintsim.check({**gate, "expect": [{"at_least": 0}]})
    assert not glintsim.check({**gate, "expect": [{"at_least": 90}]})


@pytest.mark.parametrize("least, passes", [(0, True), (90, False)])
def test_a_copy_of_a_gate_is_the_same_gate(least, passes):
    checks = glintsim.check({"material": "lid.yaml", "expect": [{"at_least": least}], **QUICK})
    for other in (pickle.loads(pickle.dumps(checks)), copy.deepcopy(checks), copy.copy(checks), checks.copy()):
        assert bool(other) is other.passed is passes
        assert other == checks and other.text("csv") == checks.text("csv")


def test_a_copy_of_results_is_whole():
    results = glintsim.measure("lid.yaml", seeds=2, **QUICK)
    for other in (pickle.loads(pickle.dumps(results)), copy.deepcopy(results)):
        assert other == results and other.means == results.means != [] and other.text() == results.text()


def test_a_map_is_in_every_level_or_none():
    levels = glintsim.bake("lid.yaml", chain="box")
    del levels[0]["mask"]
    with pytest.raises(glintsim.InputError, match="mask map of level 0 is missing"):
        glintsim.measure(levels, **QUICK)


def test_the_order_of_keys_does_not_tell_levels_from_materials():
    levels = glintsim.bake("lid.yaml", chain="box")
    small, large = {"name": "small", **levels[1]}, {"name": "large", **levels[0]}
    for order in (dict, lambda keys: dict(reversed(keys.items()))):
        results = glintsim.measure([order(large), order(small)], **QUICK)
        assert {row["material"] for row in results} == {"large", "small"}
        mixed = [order(levels[0]), *levels[1:]]
        assert glintsim.measure(mixed, **QUICK) == glintsim.measure(levels, **QUICK)
    same_count = [{"mask": levels[0]["mask"][:64, :64], "normal": levels[0]["normal"][:64, :64]},
                  {"normal": levels[1]["normal"][:32, :32], "mask": levels[1]["mask"][:32, :32]}]
    assert glintsim.measure(same_count, **QUICK)[0]["chain"] == "stored"


@pytest.mark.parametrize("name, value", [("mask", -1.0), ("mask", 2.0), ("roughness", -0.5), ("metalness", -1)])
def test_an_array_out_of_its_range_is_refused(name, value):
    with pytest.raises(glintsim.InputError, match=f"{name}.*from 0 to 1"):
        glintsim.measure({name: np.full((16, 16), value)}, **QUICK)


def test_arrays_of_codes_are_read_as_their_files_are_and_a_study_keeps_them():
    command("bake", "lid.yaml", "--chain", "nested", "--as", "png", "--out", "art")
    files = {name: f"art/{name}_L0.png" for name in ("normal", "mask", "roughness", "metalness", "colour")}
    study = {"material": {name: pixels(path) for name, path in files.items()}, "texture": {"width_mm": 16}, **QUICK}
    expected = figures(glintsim.measure({"maps": files}, texture={"width_mm": 16}, **QUICK))
    for index in (1, 2):
        glintsim.run({"name": "arrays"}, out=f"part{index}", shard=(index, 2), chains=["box", "truth"], **study)
    assert "again" not in command("merge", "part1", "part2", "--out", "whole").stderr
    assert values("run", "whole")[:2] == expected


@pytest.mark.parametrize("call", [lambda: glintsim.bake("lid.yaml", compress=True),
                                  lambda: glintsim.run("headline", force=True),
                                  lambda: glintsim.render("lid.yaml", zoom=2)])
def test_a_keyword_that_would_do_nothing_is_refused(call):
    with pytest.raises(glintsim.InputError, match="needs `out`|zoom"):
        call()


def test_bad_input_has_the_commands_message():
    with pytest.raises(glintsim.InputError) as error:
        glintsim.measure("lid.yml")
    assert str(error.value) in refused("measure", "lid.yml")


def test_other_threads_run_and_ctrl_c_stops_it():
    threading.Timer(0.3, os.kill, (os.getpid(), signal.SIGINT)).start()  # which needs the GIL
    with pytest.raises(KeyboardInterrupt):
        glintsim.measure("lid", seeds=100000, chains="fitted")


def test_progress_rises_to_one():
    shares = []
    glintsim.measure("lid.yaml", chains=[halved], seeds=4, progress=shares.append, **QUICK)
    assert shares == sorted(shares) and shares[0] < shares[-1] == 1


def test_conditions():
    mine = {"name": "aside", "view": 20, "lights": [[30, 10]]}
    results = glintsim.measure("lid.yaml", chains=[halved, "box"], conditions=["even", mine], framings=[0.333])
    assert {row["condition"] for row in pickle.loads(pickle.dumps(results))} == {"even", "aside"}
    assert [row["value"] for row in results if (row["chain"], row["condition"]) == ("box", "even")] == values(
        "measure", "lid.yaml", "--chains", "box", "--conditions", "even", "--framings", 0.333)
    assert (glintsim.render("lid.yaml", chain="box", conditions="even", framing=0.2) ==
            glintsim.render("lid.yaml", chain="box", lights="environment", framing=0.2)).all()


def test_a_setting_that_only_a_later_region_uses_is_taken():
    regions = [{"name": "a", "rect": [0, 0, 0.4, 1], "flakes": {}, "chain": "box"},
               {"name": "b", "rect": [0.6, 0, 1, 1], "flakes": {}}]
    recipe = {"texture": {"size": [64, 32], "window": [0, 0, 1, 1], "mm_per_uv": [4, 2]}, "regions": regions}
    quick, longer = (glintsim.bake(recipe, fit_effort=effort)[1]["normal"] for effort in (0.02, 0.05))
    assert (quick != longer).any()
    with pytest.raises(glintsim.InputError, match="no effect"):
        glintsim.bake(recipe, chain="box", fit_effort=0.02)
