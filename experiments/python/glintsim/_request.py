"""From keywords to what the library takes."""
from __future__ import annotations

import json
import os
import sys
import time
from typing import TYPE_CHECKING, Any, Callable, Mapping, NamedTuple, Sequence, TypeAlias

from ._native import InputError

if TYPE_CHECKING:
    from numpy import float32
    from numpy.typing import NDArray

Array: TypeAlias = "NDArray[float32]"
Level = dict[str, Array]
MAPS = ("normal", "mask", "roughness", "metalness", "colour")
SINGULARS = {"chain": "chains", "profile": "profiles", "level": "levels", "framing": "framings", "metric": "metrics",
             "condition": "conditions"}


class Material(NamedTuple):
    source: str
    levels: Sequence[Any]


class Chain(NamedTuple):
    name: str
    build: Callable[[Level], Any] | None


class Request(NamedTuple):
    experiment: str
    materials: list[Material]
    chains: list[Chain]
    settings: dict[str, str]


class Limits(NamedTuple):
    threads: int
    memory_bytes: int
    progress: Callable[[float], object] | None


def to_plain(value: Any) -> Any:
    if isinstance(value, os.PathLike):
        return os.fspath(value)
    if hasattr(value, "tolist"):
        return value.tolist()
    if isinstance(value, range):
        return list(value)
    raise InputError(f"a setting cannot be a {type(value).__name__}; give text, numbers, lists or dicts")


def to_yaml(value: Any) -> str:
    if isinstance(value, (str, os.PathLike)):
        return str(os.fspath(value))
    return json.dumps(value, default=to_plain, ensure_ascii=False)


def is_array(value: Any) -> bool:
    return getattr(value, "ndim", 0) > 0 or hasattr(value, "__array_interface__") and not hasattr(value, "ndim")


def to_material(material: Any) -> Material:
    if isinstance(material, list):
        return Material("{name: maps}", material)
    if not isinstance(material, Mapping):
        return Material(to_yaml(material), [])
    settings = {key: value for key, value in material.items() if key not in (*MAPS, "color")}
    if not isinstance(settings.get("maps", {}), Mapping):
        return Material(to_yaml(settings), [])  # which the reader refuses by name
    maps = {**settings.pop("maps", {}), **{key: value for key, value in material.items() if key in (*MAPS, "color")}}
    arrays = {name: maps.pop(name) for name in list(maps) if is_array(maps[name])}
    if maps or "maps" in material:
        settings["maps"] = maps
    return Material(to_yaml(settings), [arrays] if arrays else [])


def is_level(value: Any) -> bool:
    return isinstance(value, Mapping) and bool(value) and all(map(is_array, value.values()))


def to_materials(materials: Any) -> list[Material]:
    """A list is several materials, each with a name. Dicts that hold nothing but arrays are the levels of one."""
    if not isinstance(materials, (list, tuple)):
        return [to_material(materials)]
    if materials and all(map(is_level, materials)):
        return [to_material(list(materials))]
    return [to_material(one) for one in materials]


def to_chain(chain: Any) -> Chain:
    if not callable(chain):
        return Chain(to_yaml(chain), None)
    name = getattr(chain, "__name__", None) or getattr(getattr(chain, "func", None), "__name__", type(chain).__name__)
    return Chain(str(name), chain)


def to_request(experiment: Any, materials: Any, keywords: Mapping[str, Any]) -> Request:
    settings = {SINGULARS.get(key, key): value for key, value in keywords.items() if value is not None}
    if len(settings) < sum(value is not None for value in keywords.values()):
        raise InputError("a keyword is given both in the singular and in the plural; remove one")
    materials = settings.pop("material", materials)
    chains = settings.pop("chains", [])
    if isinstance(chains, str):
        chains = [chains] if os.path.exists(chains) else chains.split(",")
    return Request("" if experiment is None else to_yaml(experiment),
                   [] if materials is None else to_materials(materials),
                   [to_chain(chain) for chain in (chains if isinstance(chains, (list, tuple)) else [chains])],
                   {key: to_yaml(value) for key, value in settings.items()})


def progress_line() -> Callable[[float], None] | None:
    """On a terminal or in a notebook, once a call has taken a second."""
    if not (sys.stderr and sys.stderr.isatty() or "ipykernel" in sys.modules):
        return None
    start = time.monotonic()

    def show(share: float) -> None:
        if time.monotonic() - start > 1:
            print(f"\rglintsim: {share:4.0%}" if share < 1 else f"\r{'':15}\r", end="", file=sys.stderr, flush=True)
    return show


def take_limits(keywords: dict[str, Any]) -> Limits:
    """Removes the keywords that are not an experiment's."""
    threads, memory_bytes = int(keywords.pop("threads", 0) or 0), int(keywords.pop("memory_bytes", 0) or 0)
    if threads < 0 or memory_bytes < 0:
        raise InputError("threads and memory_bytes cannot be negative")
    progress = keywords.pop("progress", True)
    return Limits(threads, memory_bytes, progress if callable(progress) else progress_line() if progress else None)
