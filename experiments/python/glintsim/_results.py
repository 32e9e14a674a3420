"""Lists of rows that also know how to show themselves."""
from __future__ import annotations

from typing import Any

from . import _native

Row = dict[str, Any]


class Table(list[Row]):
    def __init__(self, rows: list[Row], native: _native.Results | _native.Checks) -> None:
        super().__init__(rows)
        self._text = native.text
        self.notes = native.notes()

    def text(self, format: str = "table") -> str:
        """What the command prints: a table, markdown, html, csv or json."""
        formats = _native.Format.__members__
        if format not in formats:
            raise _native.InputError(f"unknown format {format!r}; choose from {', '.join(formats)}")
        return self._text(formats[format])

    def __repr__(self) -> str:
        return self.text()

    def _repr_html_(self) -> str:
        return self.text("html")

    def __reduce__(self) -> tuple[Any, ...]:
        """A pickle or a copy holds the rows."""
        return list, (list(self),)


class Results(Table):
    """One dict for each figure, with the CSV's columns. `notes` says what was assumed."""

    def __init__(self, native: _native.Results) -> None:
        super().__init__(native.rows(), native)
        self._native = native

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
    """One dict for each check. It is true only if all of them passed, so `assert glintsim.check(...)` is a gate."""

    def __init__(self, native: _native.Checks) -> None:
        super().__init__(native.all(), native)
        self.passed = native.passed()

    def __bool__(self) -> bool:
        return self.passed
