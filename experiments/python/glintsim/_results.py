"""Lists of rows that also know how to show themselves."""
from __future__ import annotations

import copy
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

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle or a copy holds the rows."""
        return list, (list(self),)

    @property
    def thresholds(self) -> list[Row]:
        """The luminance that a pixel must pass to sparkle, for each material and profile."""
        return self._native.thresholds()

    @property
    def means(self) -> list[Row]:
        """Each figure's mean over the seeds, with its 95 % interval."""
        return self._native.means()

    @property
    def comparisons(self) -> list[Row]:
        """Each chain against another on the same seeds, with 95 % intervals."""
        return self._native.comparisons()

    @property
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
