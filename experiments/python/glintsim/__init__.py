"""Measures and bakes glitter that still sparkles on screen.

A material is a path, a built-in name, a dict of a material's keys, a dict of arrays, or a list of such dicts, one for
each mip level. The arrays are "normal" (height, width, 2), "mask", "roughness" and "metalness" (height, width), and
"colour" (height, width, 4). A chain is a name, a folder of levels, or a function from level 0 to every level.

Other keywords are the keys of an experiment, a material or a profile. Every function also takes `threads`,
`memory_bytes`, and `progress`, which is False or a function of the share that is done. Bad input raises InputError.
"""
from __future__ import annotations

import os
from typing import Any, Sequence, Union, overload

from . import _native
from ._native import InputError
from ._request import Array, Level, take_limits, to_request
from ._results import Checks, Results

__all__ = ["Checks", "InputError", "Results", "bake", "check", "inspect", "measure", "render", "run"]
__version__ = _native.version

Path = Union[str, "os.PathLike[str]"]


def _refuse_without_out(**given: bool) -> None:
    for name in filter(given.get, given):
        raise InputError(f"`{name}` is for the files that are written, so it needs `out`")


def measure(material: Any, **keywords: Any) -> Results:
    """Measures a material, or a list of them: measure("lid", chains=["nested", "box"], framings=[0.333], seeds=8)."""
    limits = take_limits(keywords)
    return Results(_native.measure([to_request(None, material, keywords)], limits))


def run(experiment: Any, *, out: Path | None = None, force: bool = False, shard: tuple[int, int] = (1, 1),
        **keywords: Any) -> Results:
    """Runs an experiment: a YAML file, a built-in name or a dict.

    With `out`, it keeps the results and a report in that folder, and goes on from the cells that are finished there.
    `shard` is (I, N), for part I of N. `force` replaces files that glintsim did not write.
    """
    limits = take_limits(keywords)
    requests = [to_request(experiment, None, keywords)]
    if out is None:
        _refuse_without_out(shard=tuple(shard) != (1, 1), force=force)
        return Results(_native.measure(requests, limits))
    return Results(_native.run_study(requests, limits, os.fspath(out), force, *shard))


def check(experiments: Any, *, update: bool = False, junit: Path = "", **keywords: Any) -> Checks:
    """Holds an experiment, or a list of them, against its expectations and baseline. `update` writes the baseline."""
    limits = take_limits(keywords)
    listed = experiments if isinstance(experiments, (list, tuple)) else [experiments]
    if not listed:
        raise InputError("there is no experiment to check")
    return Checks(_native.check([to_request(one, None, keywords) for one in listed], limits, update, os.fspath(junit)))


def inspect(material: Any, **keywords: Any) -> Results:
    """Measures a material's card, and says what to do about its worst. Read the result's `verdict` first."""
    limits = take_limits(keywords)
    return Results(_native.inspect([to_request(None, material, keywords)], limits))


@overload
def bake(material: Any, *, out: None = None, **keywords: Any) -> list[Level]: ...


@overload
def bake(material: Any, *, out: Path, format: str = ..., compress: bool = ..., force: bool = ...,
         **keywords: Any) -> list[str]: ...


def bake(material: Any, *, out: Path | None = None, format: str = "exr", compress: bool = False, force: bool = False,
         **keywords: Any) -> list[Level] | list[str]:
    """Returns every mip level of one `chain`, by default `fitted`, as dicts of linear float32 arrays.

    With `out`, it writes them to that folder as exr, dds or png, and returns the lines that the command prints.
    """
    limits = take_limits(keywords)
    requests = [to_request(None, material, keywords)]
    if out is None:
        _refuse_without_out(format=format != "exr", compress=compress, force=force)
        return _native.bake(requests, limits)
    return _native.bake_to_folder(requests, limits, os.fspath(out), force, format, compress)


@overload
def render(material: Any, *, out: None = None, stage: str = ..., light: Sequence[float] | None = ...,
           region: str = ..., crop_mm: Sequence[float] | None = ..., **keywords: Any) -> Array: ...


@overload
def render(material: Any, *, out: Path, stage: str | Sequence[str] = ..., light: Sequence[float] | None = ...,
           region: str = ..., crop_mm: Sequence[float] | None = ..., zoom: int = ..., tone: str = ...,
           **keywords: Any) -> None: ...


def render(material: Any, *, out: Path | None = None, stage: str | Sequence[str] = "after",
           light: Sequence[float] | None = None, region: str = "", crop_mm: Sequence[float] | None = None,
           zoom: int = 1, tone: str = "agx", **keywords: Any) -> Array | None:
    """Returns the picture of one `chain` at one `framing`, as linear RGB of shape (height, width, 3).

    `light` is (degrees off the normal, azimuth). With `out`, it writes a .png, .exr or .gif of each chain and stage.
    """
    limits = take_limits(keywords)
    requests = [to_request(None, material, keywords)]
    if any(pair is not None and len(pair) != 2 for pair in (light, crop_mm)):
        raise InputError("light and crop_mm are each a pair of numbers")
    options = _native.PictureOptions([stage] if isinstance(stage, str) else stage, light, region, crop_mm, zoom, tone)
    if out is None:
        return _native.render(requests, limits, options)
    _native.render_to_file(requests, limits, options, os.fspath(out))
    return None
