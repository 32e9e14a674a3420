"""Lists of rows that also know how to show themselves."""
from __future__ import annotations

import copy
from functools import cached_property
from typing import Any, Callable

from . import _native

Row = dict[str, Any]
FORMATS = _native.Format.__members__


class Table(list[Row]):
    def __init__(self, rows: list[Row], notes: list[str], text: Callable[[str], str]) -> None:
        super().__init__(rows)
        self.notes = notes
        self._text = text

    def text(self, format: str = "table") -> str:
        """What the command prints: a table, markdown, html, csv or json."""
        if format not in FORMATS:
            raise _native.InputError(f"unknown format {format!r}; choose from {', '.join(FORMATS)}")
        return self._text(format)

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.text("html")


class Results(Table):
    """One dict for each figure, with the CSV's columns. `notes` says what was assumed."""

    def __init__(self, native: _native.Results) -> None:
        super().__init__(native.rows(), native.notes(), lambda format: native.text(FORMATS[format]))
        self._native = native

    def __getstate__(self) -> dict[str, Any]:
        """A pickle or a copy holds plain values in place of the library's object."""
        texts = {name: self.text(name) for name in FORMATS}
        kept = ("notes", "thresholds", "means", "comparisons", "verdict")
        return {"_text": texts.__getitem__, **{name: getattr(self, name) for name in kept}}

    @cached_property
    def thresholds(self) -> list[Row]:
        """The luminance that a pixel must pass to sparkle, for each material and profile."""
        return self._native.thresholds()

    @cached_property
    def means(self) -> list[Row]:
        """Each figure's mean over the seeds, with its 95 % interval."""
        return self._native.means()

    @cached_property
    def comparisons(self) -> list[Row]:
        """Each chain against another on the same seeds, with 95 % intervals."""
        return self._native.comparisons()

    @cached_property
    def verdict(self) -> list[str]:
        """Of an inspection: what to read first."""
        return self._native.verdict()


class Checks(Table):
    """One dict for each check. It is true only if all of them passed, so `assert glintsim.check(...)` is a gate.

    It holds only plain values, so a pickle or a copy of it is the same gate.
    """

    def __init__(self, native: _native.Checks) -> None:
        texts = {name: native.text(format) for name, format in FORMATS.items()}
        super().__init__(native.all(), native.notes(), texts.__getitem__)
        self.passed = native.passed()

    def __bool__(self) -> bool:
        return self.passed

    def copy(self) -> Checks:
        return copy.copy(self)
