"""Files as people type and save them."""
import pytest

from command import SMALL, bake, refused, rows, values, write


@pytest.mark.parametrize(
    "old, new, line, words",
    [
        ("      seed: 10", "      cover: 0.1", 8, ["twice", "line 7"]),
        ("      cover: 0.25", "      covr: 0.25", 7, ["covr", "did you mean 'cover'"]),
        ("      seed: 10", "      colour: #e8c46a", 8, ["quote"]),
        ('"#6d4a7e"', "#6d4a7e", 2, ["quote"]),
        ("0.25", "0,25", 7, ["comma", "0.25", "from 0 to 1"]),
        ("roughness: 0.5", "roughness: 0,5", 2, ["comma"]),
        ("0.25", "25", 7, ["from 0 to 1", "write 0.25"]),
        ("0.25", ".nan", 7, ["from 0 to 1"]),
        ("seed: 10", "seed: -1", 8, ["whole number"]),
        ("cover: 0.25", "cover:\u00a00.25", 7, ["no-break space"]),
        ("[0.2, 0.2, 0.8, 0.8]", "[0.2, 0.2, 0.2, 0.8]", 5, ["empty"]),
        ("[0.2, 0.2, 0.8, 0.8]", "[1.2, 0.2, 1.8, 0.8]", 5, ["outside"]),
        ("[256, 128]", "[16385, 128]", 1, ["16384"]),
        ("      seed: 10", "\tseed: 10", 8, ["spaces"]),
        ("      seed: 10", "      seed: 10\nskin: {normal: pores.png}", 9, ["no file", "pores.png"]),
        ("      seed: 10", "      seed: 10\nformat: 3", 9, ["upgrade"]),
    ],
)
def test_bad_input_names_the_file_the_line_and_the_cure(old, new, line, words):
    message = refused("measure", write("lid.yaml", SMALL.replace(old, new)))
    assert f"lid.yaml:{line}: " in message and all(word in message for word in words), message


def test_a_stray_comma_is_refused():
    assert "out of place" in refused("measure", write("table.yaml", ",width,cover\n0,0.2,0.15\n"))
    assert "out of place" in refused("measure", "lid", "--set", "view=[30, 0], 1")


@pytest.mark.parametrize(
    "text",
    [
        "\ufeff" + SMALL.replace("\n", "\r\n"),
        SMALL.replace("\n", "\r"),
        SMALL.upper(),
        SMALL.replace("colour", "color"),
        SMALL.replace("10", "010"),
        SMALL.encode("utf-16"),
        "---\n" + SMALL + "...\n",
        SMALL.replace("cover: 0.25", "<<: {cover: 0.25, seed: 3}"),
    ],
    ids=range(8),
)
def test_the_same_result_as_the_clean_file(text):
    clean = values("measure", write("clean.yaml", SMALL), "--levels", "1")
    assert values("measure", write("typed.yaml", text), "--levels", "1") == clean


@pytest.mark.parametrize("path", [r"my maps\normal.exr", r'"my maps\normal.exr"', "My Maps/NORMAL.EXR"])
def test_paths_as_windows_has_them(path):
    bake(write("lid.yaml", SMALL), "--chain", "resolved", "--out", "art/my maps")
    expected = values("measure", "--normal", "art/my maps/normal.exr", "--metalness", "1", "--levels", "0")
    assert (
        values("measure", write("art/m.yaml", f"maps:\n  normal: {path}\n  metalness: 1"), "--levels", "0") == expected
    )


def test_a_name_in_another_encoding():
    assert "lid.yaml:4: this text is not UTF-8" in refused(
        "measure", write("lid.yaml", SMALL.replace("lid", "paupière").encode("cp1252"))
    )


def test_names_in_another_case():
    write("lid.yaml", SMALL)
    found = rows(
        "measure", "lid.yaml", "--chains", "BOX", "--profiles", "Published", "--metrics", "Sparkle_Pct", "--levels", "0"
    )
    assert [(row["chain"], row["profile"], row["metric"]) for row in found] == [("box", "published", "sparkle_pct")]


def test_a_profile_file_mixes_stages():
    write("lid.yaml", SMALL)
    write("renderers/mine.yaml", "base: engine\ntemporal: {clamp: minmax}")
    after, before = values("measure", "lid.yaml", "--profiles", "renderers/mine.yaml", "--levels", "2")
    assert after == before > 0
    assert "its own base" in refused("measure", "lid.yaml", "--profiles", write("loop.yaml", "base: loop.yaml"))


@pytest.mark.parametrize(
    "words, cure",
    [
        (["measure", "missing.yaml"], "missing.yaml"),
        (["measure"], "MATERIAL"),
        ([], "--help"),
        (["run", "headline", "--fast"], "--fast"),
        (["measure", "lid", "--chains", "bx"], "'box'"),
        (["run", "headline", "--set", "lod_bais=1"], "'lod_bias'"),
        (["run", "headline", "--set", "regions.lip.chain=box"], "'lid'"),
        (["measure", "lid", "--format", "xml"], "csv"),
        (["measure", "lid", "--levels", "0", "--set", "lid=sphere"], "framings"),
    ],
)
def test_bad_usage(words, cure):
    assert cure in refused(*words)
