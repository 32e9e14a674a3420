"""From arrays as users hold them to the form that the library takes."""
from __future__ import annotations

from typing import Any, Iterable, Mapping

import numpy as np

from ._native import InputError
from ._request import MAPS, Array, Level


def to_map(values: Any, name: str, place: str) -> Array:
    """Floats are linear values. Unsigned 8-bit and 16-bit integers are codes, as a PNG holds them."""
    array = np.asarray(values)
    is_coded = array.dtype.kind == "u" and array.dtype.itemsize <= 2
    if array.dtype.kind not in "biuf" or array.ndim not in (2, 3) or array.size == 0:
        raise InputError(f"{place}: the {name} map is {array.dtype} of shape {array.shape}; "
                         "give numbers of shape (height, width) or (height, width, channels)")
    if array.dtype.kind in "iu" and not is_coded and np.abs(array).max() > 1:
        raise InputError(f"{place}: the {name} map is {array.dtype}, whose range is unknown; "
                         "give uint8, uint16, or floats from 0 to 1")
    if name == "normal" and array.shape[2:] in ((3,), (4,)):
        array = array[..., :2]
    linear: Array = np.atleast_3d(array / np.iinfo(array.dtype.type).max if is_coded else array)
    if is_coded and name == "normal":
        linear = 2 * linear - 1
    if is_coded and name == "colour":
        srgb = linear[..., :3]
        srgb[:] = np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
    return np.ascontiguousarray(linear, dtype=np.float32)


def to_levels(levels: Any, owner: str) -> list[Level]:
    if isinstance(levels, (Mapping, str)) or not isinstance(levels, Iterable):
        raise InputError(f"{owner} gave a {type(levels).__name__}; give a list of levels, each a dict of maps")
    converted = []
    for number, level in enumerate(levels):
        place = f"{owner}, level {number}"
        if not isinstance(level, Mapping):
            raise InputError(f"{place} is a {type(level).__name__}; give a dict of maps")
        maps = {"colour" if name == "color" else name: values for name, values in level.items()}
        for name in maps.keys() - MAPS:
            raise InputError(f"{place}: unknown map {name!r}; choose from {', '.join(MAPS)}")
        converted.append({name: to_map(values, name, place) for name, values in maps.items()})
    return converted
