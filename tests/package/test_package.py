"""What is installed works from any folder, and another project can build against it."""
import os
import subprocess
import sys
from pathlib import Path

import pytest

from cli.test_docs import assert_links_hold
from command import ROOT

BUILD = os.environ.get("GLINTSIM_BUILD", str(ROOT / "build"))


def run(*words):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


def by_cmake():
    run("cmake", "--install", BUILD, "--prefix", Path("first").resolve())
    return Path("first").rename("moved").resolve()


def by_deb():
    run("cpack", "--config", f"{BUILD}/CPackConfig.cmake", "-B", Path.cwd())
    (package,) = Path().glob("*.deb")
    assert "libopenimageio" in run("dpkg-deb", "--field", package, "Depends")
    run("dpkg-deb", "--extract", package, "root")
    return Path("root/usr").resolve()


@pytest.mark.parametrize("install", [by_cmake, by_deb])
def test_installed(install):
    prefix = install()
    command = prefix / "bin/glintsim"
    assert str(ROOT) not in run("ldd", command) + run("ldd", next(prefix.rglob("libglintsim_images.so")))
    assert run(command, "--version").startswith("glintsim 1.")
    assert "50 of 50" in run(command, "check", "preset-a")
    run(command, "render", "lid", "--out", "picture.png")
    pages = list(prefix.glob("share/doc/glintsim/**/*.md"))
    assert len(pages) > 20
    for page in pages:
        assert_links_hold(page)
    module = "import glintsim; print(glintsim.__file__, bool(glintsim.check('preset-a')))"
    assert run("env", f"PYTHONPATH={prefix}/lib/python3/dist-packages", sys.executable, "-c", module).split() == [
        f"{prefix}/lib/python3/dist-packages/glintsim/__init__.py", "True"]
    run("cmake", "-S", ROOT / "tests/package", "-B", "outside", "-G", "Ninja", f"-DCMAKE_PREFIX_PATH={prefix}")
    run("cmake", "--build", "outside")
    assert "PASSED  ] 3 tests" in run("outside/sparkle_gate")
