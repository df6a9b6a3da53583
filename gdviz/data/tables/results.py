"""What the reader returns or raises."""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np
from numpy.typing import NDArray

from gdviz.data.dataset import NamedInputs

Floats = NDArray[np.float64]
Integers = NDArray[np.intp]
Mask = NDArray[np.bool_]
Cells = NDArray[np.bytes_]  # part of a column, as UTF-8


@dataclass(frozen=True)
class ShownRow:
    line: int
    cells: list[str]
    is_point: bool  # it has an x and a y, so it can be used, even if it is not
    reason: str | None  # why it is left out, or in doubt


@dataclass
class Layout:
    """What a user needs to see of the file. Lines and columns count from 1."""

    columns: tuple[str, ...] = ()
    x_columns: tuple[int, ...] = ()  # 0 is the row number
    y_column: int | None = None
    header: int = 0
    rows: tuple[ShownRow, ...] = ()  # the first, the last, and some that are left out
    sheets: tuple[str, ...] = ()
    found: dict[str, str] = field(default_factory=dict)  # what the options turned out to be


@dataclass(frozen=True)
class LeftOut:
    """The rows that were left out for one reason."""

    reason: str
    count: int
    lines: tuple[int, ...]  # the first few

    @property
    def place(self) -> str:
        more = ", …" * (self.count > len(self.lines))
        return f"line{'s' * (self.count > 1)} {', '.join(map(str, self.lines))}{more}"


@dataclass(frozen=True)
class Table(NamedInputs):
    """At least one finite point, and an account of how the file was read."""

    x: Floats  # (m,) for one column, (m, k) for several
    y: Floats
    x_names: tuple[str, ...]
    y_name: str
    x_dates: tuple[bool, ...]
    classes: tuple[str, str] | None  # the words that y = 0 and y = 1 stand for
    layout: Layout
    left_out: tuple[LeftOut, ...]
    notes: tuple[str, ...]

    def report(self) -> list[str]:
        left_out = [f"{e.count:,} left out: {e.reason} ({e.place})" for e in self.left_out]
        return [*self.notes, *left_out]


class TableError(ValueError):
    """The table cannot be used. `layout` holds what is known of it."""

    layout: Layout


class AmbiguousTable(TableError):
    """The table can be read in several ways. `choices` labels each value of `option`."""

    def __init__(self, doubt: str, option: str, choices: dict[str, str], advice: str = "") -> None:
        super().__init__(f"{doubt} {advice or f'Choose {option}: ' + ' or '.join(choices) + '.'}")
        self.doubt, self.option, self.choices = doubt, option, choices


def quoted(text: str) -> str:
    """Fit a user's text into a one-line message."""
    text = " ".join(text.split())
    return f"“{text if len(text) <= 40 else text[:39] + '…'}”"


def listed(texts: Sequence[str]) -> str:
    return ", ".join(map(quoted, texts[:12])) + ", …" * (len(texts) > 12)
